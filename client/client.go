package client

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// Client is one player's connection to a server.
type Client struct {
	config    Config
	rt        *runtime.Runtime
	lane      *runtime.Lane // keeps messages in order
	cells     cells
	land      land
	nearSigns nearSigns
	life      context.Context
	end       context.CancelCauseFunc
	joined    sync.WaitGroup

	// mu guards the rest. A window steers from its own thread within a frame, so a lane will not do.
	mu        sync.Mutex
	self      self
	camera    camera
	others    others
	play      play
	link      *link // replaced on rejoining
	notices   notices
	displayed displayed
	sounds    sounds
	requests  map[protocol.RequestID]func(error)
	shipments map[protocol.RequestID]shipment
	signsRead protocol.Signs // the latest, whose answer comes next
	requestID protocol.RequestID
	silent    int // turns of the input loop since the server last spoke
}

// ErrClosed is why a client ended if its owner closed it.
var ErrClosed = errors.New("the client was closed")

// Join connects to a server, and returns once the player is in its world.
func Join(ctx context.Context, config Config) (*Client, error) {
	config, err := config.resolve()
	if err != nil {
		return nil, err
	}
	c := &Client{
		config: config, rt: config.Runtime, lane: config.Runtime.NewLane(),
		requests: map[protocol.RequestID]func(error){}, shipments: map[protocol.RequestID]shipment{},
	}
	c.life, c.end = context.WithCancelCause(context.Background())
	l, welcome, err := connect(ctx, config)
	if err != nil {
		c.end(err)
		verb := "join"
		if config.Spectate {
			verb = "watch"
		}
		return nil, fmt.Errorf("cannot %s %s: %w", verb, config.Address, err)
	}
	c.land.start(c)
	c.enter(l, welcome)
	c.joined.Go(c.stayJoined)
	c.rt.Every(protocol.TickPeriod, runtime.Task{
		Name: "send input", Tier: tierInput, Lane: c.lane, Run: c.turn,
		NotBefore: (c.rt.Now() + turnGrid - 1) / turnGrid * turnGrid,
	})
	return c, nil
}

// turnGrid has the clients that share a runtime take their turns in a few groups, each of which wakes it once.
const turnGrid = runtime.Time(5 * time.Millisecond)

// enter starts afresh on a link that has been welcomed.
func (c *Client) enter(l *link, welcome *protocol.Welcome) {
	c.mu.Lock()
	now := c.rt.Now()
	if c.config.Spectate {
		c.placeCamera(welcome)
	}
	if c.link != nil {
		l.bytes.Add(c.link.bytes.Load())
		l.snapshotBytes.Add(c.link.snapshotBytes.Load())
	}
	c.link = l
	c.silent = 0
	c.notices = notices{
		clock: welcome.Clock, rights: protocol.Rights{Privileges: welcome.Privileges}, locatable: welcome.Locatable,
	}
	c.displayed, c.sounds = displayed{}, sounds{}
	before := c.self
	c.self = self{mismatches: before.mismatches}
	c.self.start(welcome, now)
	if c.config.Spectate { // nobody else knows how the camera was moving
		c.self.controls, c.self.mover.Border = before.controls, before.mover.Border
	}
	c.play = play{mode: welcome.Mode, catalogue: l.content.Catalogue, vitals: unharmed}
	c.others = others{}
	c.others.mirror.Tick = welcome.Beat
	c.others.synchronise(welcome.Beat, now)
	c.land.restart(l, welcome)
	c.nearSigns.doubt(func(terrain.CellPos) bool { return true })
	c.mu.Unlock()
	if welcome.MOTD != "" {
		c.chat(protocol.Chat{Text: welcome.MOTD})
	}
	c.listen(l)
}

// Done is closed when the connection has ended for good.
func (c *Client) Done() <-chan struct{} { return c.life.Done() }

// Err returns why the connection ended, or nil if it has not.
func (c *Client) Err() error { return context.Cause(c.life) }

// Close leaves the server, and returns when everything has ended. No task may call it.
func (c *Client) Close() {
	c.mu.Lock()
	if c.unreachable() == nil && !c.config.Spectate { // the server keeps the very place that we stopped at
		c.advance(c.rt.Now())
		c.link.control.Send(protocol.Encode(nil, c.self.input(&c.others.mirror)))
	}
	c.mu.Unlock()
	c.end(ErrClosed)
	for _, lane := range []*runtime.Lane{c.lane, c.land.lane} {
		lane.Close()
		lane.Wait()
	}
	c.joined.Wait()
	c.link.close()
	c.link.wait()
}

// timeoutTurns is how long the server may be silent. It is counted in turns, so that stopping this
// process does not end the connection.
const timeoutTurns = 20 * protocol.TicksPerSecond

// standbyTurns takes its place while there is a standby, which will have taken over by then.
const standbyTurns = 7 * protocol.TicksPerSecond

func (c *Client) turn(*runtime.Turn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.Err() != nil || c.link.lost() != nil {
		return
	}
	c.silent++
	if c.silent > timeoutTurns || c.silent > standbyTurns && len(c.notices.whereabouts.Addresses) > 0 {
		c.link.lose(errors.New("the server has stopped answering"))
	}
	c.advance(c.rt.Now())
	switch {
	case c.config.Spectate:
		c.soundHeight()
	case c.self.foreseen():
		c.self.skipped = true
	default:
		c.sendInput(false)
	}
	c.tendDatagrams()
	c.land.follow(&c.self.body)
}
