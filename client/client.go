package client

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// Client is one player's connection to a server.
type Client struct {
	config Config
	rt     *runtime.Runtime
	lane   *runtime.Lane // keeps messages in order
	link   link
	cells  cells
	land   land
	life   context.Context
	end    context.CancelCauseFunc
	joined sync.WaitGroup

	// mu guards the rest. A window steers from its own thread within a frame, so a lane will not do.
	mu        sync.Mutex
	self      self
	others    others
	dayOffset protocol.Tick
	requests  map[protocol.RequestID]func(error)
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
	c := &Client{config: config, rt: config.Runtime, lane: config.Runtime.NewLane(), requests: map[protocol.RequestID]func(error){}}
	c.life, c.end = context.WithCancelCause(context.Background())
	welcome, err := c.link.connect(ctx, config)
	if err != nil {
		c.link.close()
		c.link.wait()
		c.end(err)
		return nil, fmt.Errorf("cannot join %s: %w", config.Address, err)
	}
	c.self.start(welcome, c.rt.Now())
	c.others.mirror.Tick, c.dayOffset = welcome.Tick, welcome.Clock.DayOffset
	c.others.synchronise(welcome.Tick, c.rt.Now())
	c.land.start(c, welcome.Body.Pos.Block())
	if welcome.MOTD != "" {
		c.chat(protocol.Chat{Text: welcome.MOTD})
	}
	c.listen()
	c.rt.Every(protocol.TickPeriod, runtime.Task{Name: "send input", Tier: tierInput, Lane: c.lane, Run: c.turn})
	return c, nil
}

// Done is closed when the connection has ended.
func (c *Client) Done() <-chan struct{} { return c.life.Done() }

// Err returns why the connection ended, or nil if it has not.
func (c *Client) Err() error { return context.Cause(c.life) }

// Close leaves the server, and returns when everything has ended. No task may call it.
func (c *Client) Close() {
	c.mu.Lock()
	if c.Err() == nil { // the server keeps the very place that we stopped at
		c.advance(c.rt.Now())
		c.link.control.Send(protocol.Encode(nil, c.self.input(c.others.ack)))
	}
	c.mu.Unlock()
	c.end(ErrClosed)
	for _, lane := range []*runtime.Lane{c.lane, c.land.lane} {
		lane.Close()
		lane.Wait()
	}
	c.link.close()
	c.joined.Wait()
	c.link.wait()
}

// timeoutTurns is how long the server may be silent. It is counted in turns, so that stopping this
// process does not end the connection.
const timeoutTurns = 20 * protocol.TicksPerSecond

func (c *Client) turn(*runtime.Turn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.Err() != nil {
		return
	}
	if c.silent++; c.silent > timeoutTurns {
		c.end(errors.New("the server has stopped answering"))
	}
	c.advance(c.rt.Now())
	c.sendInput()
	c.tendDatagrams()
	c.land.follow(c.self.body.Pos.Block())
}

// handle acts on a message from the control stream or a datagram.
func (c *Client) handle(message protocol.Message) {
	var answered func(error)
	var refusal error
	c.mu.Lock()
	c.silent = 0
	switch m := message.(type) {
	case *protocol.State:
		c.self.correct(m, &c.cells)
		c.land.follow(c.self.body.Pos.Block())
	case *protocol.Snapshot:
		c.self.agree(m.Epoch, m.Agreed)
		c.others.apply(m, &c.self, c.rt.Now())
	case *protocol.BlockChanged:
		c.land.change(m)
	case *protocol.Clock:
		c.dayOffset = m.DayOffset
	case *protocol.Answer:
		if answered = c.requests[m.ID]; m.Refusal != "" {
			refusal = errors.New(protocol.Printable(m.Refusal))
		}
		delete(c.requests, m.ID)
	case *protocol.Goodbye:
		c.end(fmt.Errorf("disconnected: %s", protocol.Printable(m.Reason)))
	}
	confirmed := c.self.takeConfirmed()
	c.mu.Unlock()
	for _, w := range confirmed {
		w.done()
	}
	if answered != nil {
		answered(refusal)
	}
	if line, ok := message.(*protocol.Chat); ok {
		c.chat(*line)
	}
}

func (c *Client) chat(line protocol.Chat) {
	if c.config.OnChat != nil {
		c.config.OnChat(protocol.Chat{From: protocol.Printable(line.From), Text: protocol.Printable(line.Text)})
	}
}

// maxRequests bounds the edits and lines of chat that wait for an answer.
const maxRequests = 4096

func (c *Client) request(text string, build func(protocol.RequestID) protocol.Message, done func(error)) {
	c.mu.Lock()
	err := c.Err()
	switch {
	case err != nil:
	case len(text) > protocol.MaxText:
		err = fmt.Errorf("the text is longer than the limit of %d bytes", protocol.MaxText)
	case len(c.requests) >= maxRequests:
		err = fmt.Errorf("%d requests are already waiting for the server", maxRequests)
	default:
		c.requestID++
		c.requests[c.requestID] = done
		c.send(c.link.control, build(c.requestID))
	}
	c.mu.Unlock()
	if err != nil && done != nil {
		done(err)
	}
}

// Edit places a block, or digs by placing "air". Done, if set, is told when the edit is on the
// server's disk, or why it was refused; it is not called if the connection ends first.
func (c *Client) Edit(at terrain.BlockPos, block string, done func(error)) {
	c.request(block, func(id protocol.RequestID) protocol.Message {
		return &protocol.Edit{ID: id, At: at, Block: protocol.Printable(block)}
	}, done)
}

// Say sends a line of chat, or a command after a slash. Done is as for [Client.Edit].
func (c *Client) Say(text string, done func(error)) {
	c.request(text, func(id protocol.RequestID) protocol.Message {
		return &protocol.Say{ID: id, Text: protocol.Printable(text)}
	}, done)
}

// Stats is a client's counters.
type Stats struct {
	// Tick is that of the newest snapshot.
	Tick protocol.Tick
	// PendingCells is how many are wanted and have not arrived.
	PendingCells int
	// BytesIn counts every message received, and SnapshotBytes the snapshots alone. Datagrams count
	// with their encryption.
	BytesIn, SnapshotBytes int64
	// Mismatches counts predictions that the server contradicted, teleports aside.
	Mismatches int
	// Datagrams is set while input and snapshots travel by UDP.
	Datagrams bool
}

// Stats returns the counters.
func (c *Client) Stats() Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	return Stats{
		Tick: c.others.mirror.Tick, PendingCells: c.land.pending(), Mismatches: c.self.mismatches,
		BytesIn: c.link.bytes.Load(), SnapshotBytes: c.link.snapshotBytes.Load(), Datagrams: c.link.usingDatagrams(),
	}
}

// TimeOfDay returns the part of the day that has passed since midnight, from 0 to 1.
func (c *Client) TimeOfDay() float64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	days := (c.others.serverTime(c.rt.Now()) + float64(c.dayOffset)) / protocol.DayTicks
	return days - float64(int64(days))
}
