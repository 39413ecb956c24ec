package server

import (
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"terrace.example/terrace/internal/net/snapshot"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

const (
	// maxQueued is how many of one stream's messages may wait for the lane, and how many datagrams.
	// So a client that floods takes its turn among the others, and no more.
	maxQueued = 4
	// maxInputs is how many Input messages are read in a tick. A key changing at every step needs 7.
	maxInputs = 16
)

// session is one connected player.
type session struct {
	server        *Server
	name, account string
	ticket        uint64
	control       *transport.Stream
	route         *transport.Route // nil if the server takes no datagrams
	feed          feed

	queued     chan struct{} // a place for each waiting message
	datagrams  atomic.Int32  // how many wait
	inputs     atomic.Int32  // how many came this tick
	byUDP      atomic.Bool   // its latest input did
	busy       atomic.Bool   // a command of its own runs aside
	reason     atomic.Pointer[string]
	privileges atomic.Uint32
	rates      rates

	// The lane owns these.
	entity *sim.Entity
	place  spot
	ack    protocol.Tick
	heard  protocol.Tick // the beat at which ack last went up
	// unflushed is set while changes wait in its stream.
	unflushed bool

	// The broadcast owns these while it is busy.
	viewer   snapshot.Viewer
	snapshot protocol.Snapshot
	frame    []byte
}

func newSession(s *Server, control *transport.Stream, name string, ticket uint64) *session {
	p := &session{server: s, name: name, account: protocol.Account(name), ticket: ticket, control: control, queued: make(chan struct{}, maxQueued)}
	p.feed.init(s.atlas)
	p.rates = newRates()
	return p
}

func (p *session) notePlace() {
	p.place = spot{Pos: p.entity.Body.Pos, Look: p.entity.Look, Flying: p.entity.Body.Stance&protocol.Flying != 0}
}

// drop ends the session from any goroutine. The first reason is the one that the player is told.
func (p *session) drop(reason string) { p.dismiss(reason, false) }

// dismiss is drop, and may ask the client to rejoin.
func (p *session) dismiss(reason string, rejoin bool) {
	if p.reason.CompareAndSwap(nil, &reason) {
		p.control.Send(protocol.Encode(nil, &protocol.Goodbye{Reason: protocol.Printable(reason), Rejoin: rejoin}))
		p.control.Close()
		p.feed.close()
	}
}

const notReading = "the client stopped reading what the server sends"

func (p *session) send(frame []byte) {
	if !p.control.Send(frame) {
		p.drop(notReading)
	}
}

// sendLossy answers by the way that the client's input comes.
func (p *session) sendLossy(frame []byte) {
	if !p.byUDP.Load() || !p.route.Send(frame) {
		p.send(frame)
	}
}

// read passes a stream's messages to handle until either fails, and then drops the session.
func (p *session) read(stream *transport.Stream, handle func(protocol.Message) error) {
	for {
		message, err := receive(stream)
		if err == nil {
			err = handle(message)
			if err == nil {
				continue
			}
		} else if !errors.Is(err, transport.ErrOversized) && !errors.Is(err, protocol.ErrMalformed) {
			err = io.EOF
		}
		if errors.Is(err, io.EOF) {
			p.dismiss("the connection closed", true) // the other stream may still carry this
		} else {
			p.drop(err.Error())
		}
		return
	}
}

// inTurn runs a stream's message on the lane. It blocks the stream while too many wait.
func (p *session) inTurn(name string, run func()) error {
	select {
	case p.queued <- struct{}{}:
	case <-p.server.stopping.Done():
		return errStopping
	}
	p.server.onLane(name, tierInput, func() {
		<-p.queued
		if p.reason.Load() == nil {
			run()
		}
	})
	return nil
}

// act applies what a player asks for, within the rate of edits. The command is made on the lane.
func (p *session) act(id protocol.RequestID, cost int, command func() sim.Command) error {
	return p.inTurn("apply an edit", func() {
		if p.allowed(p.rates.edits, cost) {
			p.server.apply(command())
		} else {
			p.server.answer(p.entity, id, "you are editing too fast; wait a moment")
		}
	})
}

func (p *session) receiveControl(message protocol.Message) error {
	switch m := message.(type) {
	case *protocol.Input:
		if p.inputs.Add(1) > maxInputs {
			return nil
		}
		return p.inTurn("apply input", func() { p.applyInput(m, false) })
	case *protocol.Edit:
		return p.act(m.ID, 1, func() sim.Command { return sim.Edit{By: p.entity.ID, Edit: *m} })
	case *protocol.Act:
		return p.act(m.ID, costOf(m), func() sim.Command { return sim.Act{By: p.entity.ID, Act: *m} })
	case *protocol.Say:
		return p.inTurn("pass on chat", func() { p.say(m) })
	}
	return fmt.Errorf("%T does not belong on the control stream", message)
}

func (p *session) receiveDatagram(payload []byte) {
	if p.inputs.Add(1) > maxInputs || p.datagrams.Load() >= maxQueued {
		return
	}
	message, _ := protocol.Decode(payload)
	if input, ok := message.(*protocol.Input); ok {
		p.datagrams.Add(1)
		p.server.onLane("apply input", tierInput, func() {
			p.datagrams.Add(-1)
			p.applyInput(input, true)
		})
	}
}

func (p *session) applyInput(input *protocol.Input, byUDP bool) {
	s := p.server
	if p.entity == nil {
		return
	}
	p.byUDP.Store(byUDP)
	if input.Ack > p.ack && input.Ack <= s.ticking.beat {
		p.ack, p.heard = input.Ack, s.ticking.beat
	}
	s.apply(&sim.Steer{ID: p.entity.ID, Input: input})
}

func (p *session) receiveTerrain(message protocol.Message) error {
	want, ok := message.(*protocol.Want)
	if !ok {
		return fmt.Errorf("%T does not belong on the terrain stream", message)
	}
	// Cells past the rate are only late, as a client cannot do without them.
	if p.rates.cells.WaitN(p.server.stopping, max(len(want.Add), 1)) != nil {
		return errStopping
	}
	return p.inTurn("queue cell requests", func() {
		if err := p.feed.want(want, p.entity.Body.Pos.Block().Cell(0)); err != nil {
			p.drop(err.Error())
		}
	})
}
