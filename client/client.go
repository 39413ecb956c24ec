package client

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/names"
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

// handle acts on a message from the control stream or a datagram.
func (c *Client) handle(from *link, message protocol.Message) {
	if from.lost() != nil {
		return
	}
	var answered func(error)
	var refused error
	var halted []waiter
	c.mu.Lock()
	c.silent = 0
	switch m := message.(type) {
	case *protocol.State:
		c.takeState(m)
	case *protocol.Snapshot:
		if m.State != nil {
			c.takeState(m.State)
		} else if m.Epoch == c.self.epoch {
			c.self.missing = missing{}
		}
		c.self.agree(m.Epoch, m.Agreed)
		c.others.apply(m, &c.self, c.rt.Now())
	case *protocol.BlockChanged:
		c.land.change(m)
	case *protocol.Clock:
		c.advance(c.rt.Now())
		c.notices.clock = *m
		if c.config.Spectate { // it has no snapshots to keep time by
			c.others.synchronise(m.Beat, c.rt.Now())
		}
		c.self.nextStep = min(c.self.nextStep, c.rt.After(protocol.StepPeriod))
		if m.Paused {
			halted = c.self.waiters
			c.self.waiters = nil
		}
	case *protocol.Belongings:
		c.play.belongings = *m
	case *protocol.Journal:
		c.play.journal = printableJournal(m)
	case *protocol.Vitals:
		c.advance(c.rt.Now())
		c.play.vitals = *m
		c.play.vitals.Death = names.Printable(m.Death)
	case *protocol.Rights:
		c.notices.rights = *m
	case *protocol.Terms:
		c.advance(c.rt.Now())
		c.play.mode = m.Mode
		c.self.mover.Border = m.Border
	case *protocol.Areas:
		c.notices.showAreas(m.Near)
	case *protocol.Marks:
		c.notices.showMarks(m.Friends)
	case *protocol.Display:
		c.notices.displayed.change(m)
	case *protocol.Cues:
		c.notices.displayed.cue(m)
	case *protocol.SoundData:
		c.notices.sounds.receive(m)
	case *protocol.Form:
		c.play.form = printableForm(m)
	case *protocol.FormClosed:
		c.play.form = nil
	case *protocol.Signs:
		c.signsRead = *m
	case *protocol.SignsChanged:
		c.nearSigns.doubt(func(cell terrain.CellPos) bool { return cell == m.Cell })
	case *protocol.Ping:
		c.send(from, from.control, m)
	case *protocol.Roster:
		c.notices.update(m)
	case *protocol.Whereabouts:
		c.notices.whereabouts = *m
	case *protocol.Answer:
		c.land.answered(m.ID)
		answered = c.requests[m.ID]
		if m.Refusal != "" {
			refused = errors.New(names.Printable(m.Refusal))
		}
		delete(c.requests, m.ID)
	case *protocol.Goodbye:
		if err := fmt.Errorf("disconnected: %s", names.Printable(m.Reason)); m.Rejoin {
			from.lose(err)
		} else {
			c.end(refusal{err})
		}
	}
	confirmed := c.self.takeConfirmed()
	c.mu.Unlock()
	for _, w := range confirmed {
		w.done(nil)
	}
	for _, w := range halted {
		w.done(ErrPaused)
	}
	if answered != nil {
		answered(refused)
	}
	if line, ok := message.(*protocol.Chat); ok {
		c.chat(*line)
	}
}

func (c *Client) takeState(state *protocol.State) {
	if state.Hurried {
		c.self.nextStep = c.self.nextStep.Add(c.notices.stepPeriod())
	}
	c.self.correct(state, &c.cells)
	c.land.follow(&c.self.body)
}

func (c *Client) chat(line protocol.Chat) {
	if c.config.OnChat != nil {
		safe := names.Printable
		c.config.OnChat(protocol.Chat{
			From: safe(line.From), Text: safe(line.Text), Prefix: safe(line.Prefix), To: safe(line.To),
		})
	}
}

// maxRequests bounds the edits and lines of chat that wait for an answer.
const maxRequests = 4096

// request sends the message that build returns. Build is called with mu held.
func (c *Client) request(text string, build func(protocol.RequestID) protocol.Message, done func(error)) {
	c.mu.Lock()
	err := c.unreachable()
	switch {
	case c.config.Spectate:
		err = ErrSpectating
	case err != nil:
	case len(text) > protocol.MaxText:
		err = fmt.Errorf("the text is longer than the limit of %d bytes", protocol.MaxText)
	case len(c.requests) >= maxRequests:
		err = fmt.Errorf("%d requests are already waiting for the server", maxRequests)
	default:
		// The server judges a request by where the player is, so it gets the latest steps first.
		c.advance(c.rt.Now())
		if c.self.body != c.self.sentBody {
			c.sendInput(true)
		}
		c.requestID++
		c.requests[c.requestID] = done
		c.send(c.link, c.link.control, build(c.requestID))
	}
	c.mu.Unlock()
	if err != nil && done != nil {
		done(err)
	}
}

// Edit places a block, or digs by placing "air". Done, if set, is told when the edit is on the
// server's disk, or why it was refused or is in doubt; it is not called if the client ends first.
// If the edit looks possible, the client shows the block at once, and takes it back before done is told of
// a refusal. For a dig in survival, which takes time, [Client.Dig] does that.
func (c *Client) Edit(at terrain.BlockPos, block string, done func(error)) {
	c.request(block, func(id protocol.RequestID) protocol.Message {
		known, err := c.play.catalogue.BlockNamed(block)
		takesTime := known == terrain.Air && c.play.mode == game.Survival
		if err == nil && !takesTime {
			c.guess(id, at, known)
		}
		return &protocol.Edit{ID: id, At: at, Block: names.Printable(block)}
	}, done)
}

// Say sends a line of chat, or a command after a slash. Done is as for [Client.Edit].
func (c *Client) Say(text string, done func(error)) {
	c.request(text, func(id protocol.RequestID) protocol.Message {
		return &protocol.Say{ID: id, Text: names.Printable(text)}
	}, done)
}

// Stats is a client's counters.
type Stats struct {
	// Tick is the world's at the newest snapshot.
	Tick protocol.Tick
	// TickRate is how many pass in a second, unless the world is paused.
	TickRate int
	// PendingCells is how many are wanted and have not arrived.
	PendingCells int
	// BytesIn counts every message received, and SnapshotBytes the snapshots alone. Datagrams count
	// with their encryption.
	BytesIn, SnapshotBytes int64
	// Mismatches counts predictions that the server contradicted, teleports aside.
	Mismatches int
	// Datagrams is set while input and snapshots travel by UDP.
	Datagrams bool
	// Path is the way that they take: "direct", "relayed" or "forwarded", and then "UDP" or "TLS".
	Path string
}

// Stats returns the counters.
func (c *Client) Stats() Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	return Stats{
		Tick:          c.notices.clock.TickAt(c.others.mirror.Tick),
		TickRate:      int(c.notices.clock.Rate),
		PendingCells:  c.land.pending(),
		Mismatches:    c.self.mismatches,
		BytesIn:       c.link.bytes.Load(),
		SnapshotBytes: c.link.snapshotBytes.Load(),
		Datagrams:     c.link.usingDatagrams(),
		Path:          c.link.path(),
	}
}
