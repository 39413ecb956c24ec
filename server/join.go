package server

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"net"

	"terrace.example/terrace/internal/sim"
	"terrace.example/terrace/internal/store"
	"terrace.example/terrace/internal/transport"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// greet serves one connection from its first byte to its last.
func (s *Server) greet(conn net.Conn) {
	defer s.guests.introduce(conn)
	stream, err := transport.Accept(conn, s.identity, protocol.Version)
	if err == nil {
		defer stream.Wait()
		defer stream.Close()
		if err = s.serveStream(stream, func() { s.guests.introduce(conn); stream.Established() }); err != nil {
			stream.Send(protocol.Encode(nil, &protocol.Goodbye{Reason: protocol.Printable(err.Error())}))
		}
	}
	if err != nil {
		s.log.Debug("turned a connection away", "address", conn.RemoteAddr().String(), "reason", err.Error())
	}
}

func receive(stream *transport.Stream) (protocol.Message, error) {
	frame, err := stream.Receive(protocol.MaxClientMessage)
	if err != nil {
		return nil, err
	}
	return protocol.Decode(frame)
}

// serveStream returns an error only if the stream was never let in.
func (s *Server) serveStream(stream *transport.Stream, admitted func()) error {
	first, err := receive(stream)
	switch first := first.(type) {
	case *protocol.Hello:
		return s.serveControl(stream, first, admitted)
	case *protocol.Attach:
		p := s.guests.session(first.Ticket)
		if p == nil || !p.control.Peer.Equal(stream.Peer) || !p.feed.attach(stream) {
			return errors.New("the ticket is not for a player with this key")
		}
		admitted()
		p.read(stream, p.receiveTerrain)
		return nil
	case nil:
		return err
	}
	return errors.New("a stream must start with Hello or Attach")
}

func (s *Server) serveControl(stream *transport.Stream, hello *protocol.Hello, admitted func()) error {
	name, err := protocol.CheckName(hello.Name)
	if err != nil {
		return err
	}
	var ticket [8]byte
	_, _ = rand.Read(ticket[:])
	p := newSession(s, stream, name, binary.LittleEndian.Uint64(ticket[:]))
	// The unsaved place is read first: if it is saved meanwhile, the store has it.
	place := s.saver.unsaved(p.account)
	saved, err := s.store.Claim(name, stream.Peer)
	switch {
	case errors.Is(err, store.ErrNameTaken):
		return err
	case err != nil:
		return fmt.Errorf("the server cannot record your name: %w", err)
	case hello.Place && !hello.At.InWorld():
		return errors.New("that place is outside the world")
	case hello.Place:
		place = &store.Place{Pos: hello.At, Flying: true}
	case place == nil:
		place = saved
	}
	if place != nil && !hello.Place {
		place = s.unbury(place)
	}
	sealer, err := stream.Sealer(true)
	if err != nil {
		return err
	}
	if s.hub != nil {
		p.route = s.hub.Open(sealer, p.receiveDatagram)
		defer p.route.Close()
	}
	defer s.guests.register(p)()
	refusal, err := ask(s, "accept a player", func(answer func(error)) { answer(s.join(p, place, hello.Place)) })
	if err = errors.Join(err, refusal); err != nil {
		return err
	}
	admitted()
	p.read(stream, p.receiveControl)
	s.onLane("remove a player", tierInput, func() { s.leave(p) })
	return nil
}

// unbury returns a place as it is, unless it has become solid. It is then the open ground above, or
// nil if that is under water.
func (s *Server) unbury(place *store.Place) *store.Place {
	feet := place.Pos.Block()
	if block, _ := s.atlas.Block(feet); !block.Solid() || block.Shape() == terrain.ShapeSlab {
		return place
	}
	y, err := s.atlas.Surface(feet.X, feet.Z)
	if top, _ := s.atlas.Block(terrain.BlockPos{X: feet.X, Y: y, Z: feet.Z}); err != nil || top.Shape() == terrain.ShapeLiquid {
		return nil
	}
	above := *place
	above.Pos[1] = protocol.Length(y+1) * protocol.Metre
	return &above
}

// announceUpTo is the most players for whom comings and goings are news.
const announceUpTo = 32

func (s *Server) join(p *session, place *store.Place, chosen bool) error {
	switch old := s.accounts[p.account]; {
	case old != nil:
		old.drop("you have joined from somewhere else")
		if s.leave(old); !chosen {
			place = &old.place
		}
	case len(s.sessions) >= s.config.MaxPlayers:
		return fmt.Errorf("the server is full, with %d players; try again later", len(s.sessions))
	case s.ticking.load.refusing():
		return errors.New("the server is overloaded; try again later")
	}
	if place == nil {
		place = &s.spawn
	}
	body := protocol.Body{Pos: place.Pos}
	if place.Flying {
		body.Stance = protocol.Flying
	}
	s.apply(sim.Join{Name: p.name, Body: body, Look: place.Look})
	entities := s.world.Entities()
	p.entity, p.heard = entities[len(entities)-1], s.world.Tick()
	p.viewer.Self, p.viewer.Radius = p.entity.ID, s.config.EntityRadius
	p.notePlace()
	welcome := &protocol.Welcome{
		ID: p.entity.ID, Ticket: p.ticket, Tick: s.world.Tick(), Clock: protocol.Clock{DayOffset: s.dayOffset},
		Body: body, Look: place.Look, MOTD: protocol.Printable(s.config.MOTD),
	}
	if p.route != nil {
		welcome.Route = p.route.ID
	}
	s.tell(p, welcome)
	s.announce(p.name + " has joined")
	s.sessions[p.entity.ID], s.accounts[p.account] = p, p
	s.gauges.setPlayers(s.sessions)
	s.log.Info("a player joined", "event", "joined", "name", p.name, "address", p.control.RemoteAddr().String())
	return nil
}

func (s *Server) leave(p *session) {
	if s.accounts[p.account] != p {
		return
	}
	p.notePlace()
	s.saver.keep(p.account, p.place)
	s.saver.soon()
	delete(s.sessions, p.entity.ID)
	delete(s.accounts, p.account)
	s.gauges.setPlayers(s.sessions)
	s.apply(sim.Remove{ID: p.entity.ID})
	s.announce(p.name + " has left")
	s.log.Info("a player left", "event", "left", "name", p.name, "reason", *p.reason.Load())
}

func (s *Server) announce(text string) {
	if len(s.sessions) < announceUpTo {
		s.tellAll(&protocol.Chat{Text: text})
	}
}
