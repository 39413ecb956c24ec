package server

import (
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"net"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// passing is a reason for turning a player away that may soon be gone.
type passing struct{ error }

// greet serves one connection from its first byte to its last.
func (s *Server) greet(conn net.Conn) {
	defer s.guests.introduce(conn)
	stream, err := transport.Accept(conn, s.identity, protocol.Version)
	if err == nil {
		defer stream.Wait()
		defer stream.Close()
		err = s.serveStream(stream, func() { s.guests.introduce(conn); stream.Established() })
		if err != nil {
			stream.Send(protocol.Encode(nil, &protocol.Goodbye{Reason: protocol.Printable(err.Error()), Rejoin: errors.As(err, new(passing))}))
		}
	}
	if err != nil {
		s.log.Debug("turned a connection away", "address", conn.RemoteAddr().String(), "reason", err.Error())
	}
}

func receive(stream *transport.Stream) (protocol.Message, error) {
	for {
		frame, err := stream.Receive(protocol.MaxClientMessage)
		if err != nil {
			return nil, err
		}
		// A kind of message that a later version added is skipped.
		if message, err := protocol.Decode(frame); !errors.Is(err, protocol.ErrUnknownKind) {
			return message, err
		}
	}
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
	sealer, err := stream.Sealer(true)
	if err != nil {
		return err
	}
	if s.hub != nil {
		p.route = s.hub.Open(sealer, p.receiveDatagram)
		defer p.route.Close()
	}
	defer s.guests.register(p)()
	if err := s.admit(p, hello); err != nil {
		return err
	}
	admitted()
	s.joined.Go(func() { s.deliverParcels(p.name) })
	p.read(stream, p.receiveControl)
	s.onLane("remove a player", tierInput, func() { s.leave(p) })
	return nil
}

// admit checks a player's account, and puts it in the world.
func (s *Server) admit(p *session, hello *protocol.Hello) error {
	s.admission.RLock()
	defer s.admission.RUnlock()
	account, err := s.store.Account(p.name)
	if err != nil {
		return passing{fmt.Errorf("the server cannot read its accounts: %w", err)}
	}
	// This comes before the claim, so that someone who is kept out cannot take names.
	privileges, err := s.standing(p.control.Peer, account)
	p.privileges.Store(uint32(privileges))
	switch {
	case err != nil:
		return err
	case hello.Place && !hello.At.InWorld():
		return errors.New("that place is outside the world")
	case hello.Place && privileges&(protocol.MayFly|protocol.MayTeleport) == 0:
		return errors.New("choosing where to start needs the fly or the teleport privilege; join without --at")
	}
	switch err := s.store.Claim(p.name, p.control.Peer); {
	case errors.Is(err, store.ErrNameTaken):
		return err
	case err != nil:
		return passing{fmt.Errorf("the server cannot record your name: %w", err)}
	}
	// Until the name's last player has gone and all that it did is saved, the store is behind.
	refusal, err := ask(s, "accept a player", func(answer func(error)) { s.makeWay(p, answer) })
	err = cmp.Or(err, refusal)
	if err != nil {
		return err
	}
	place, kit, err := s.lastSeen(p)
	if err != nil {
		s.onLane("accept a player", tierInput, func() { delete(s.arriving, p.account) })
		return passing{fmt.Errorf("the server cannot read your place and things: %w", err)}
	}
	if hello.Place {
		place = &spot{Pos: hello.At, Flying: true}
	} else if place != nil {
		place = s.unbury(place)
	}
	refusal, err = ask(s, "accept a player", func(answer func(error)) { answer(s.join(p, hello, cmp.Or(place, &s.spawn), kit)) })
	return cmp.Or(err, refusal)
}

// makeWay lets one connection at a time go on with a name, once any older one has been dropped.
func (s *Server) makeWay(p *session, ready func(error)) {
	switch old := s.accounts[p.account]; {
	case s.arriving[p.account]:
		ready(passing{errors.New("another connection is joining with your name; try again")})
		return
	case old != nil:
		s.expel(old, "you have joined from somewhere else")
	case len(s.sessions)+len(s.arriving) >= s.config.MaxPlayers:
		ready(passing{fmt.Errorf("the server is full, with %d players; try again later", s.config.MaxPlayers)})
		return
	case s.ticking.load.refusing():
		ready(passing{errors.New("the server is overloaded; try again later")})
		return
	}
	s.arriving[p.account] = true
	s.whenSaved(func(error) { ready(nil) }) // what could not be saved has been undone
}

func (s *Server) lastSeen(p *session) (place *spot, kit []byte, err error) {
	// The unsaved place is read first: if it is saved meanwhile, the store has it.
	place = s.saver.unsaved(p.account)
	if place == nil {
		saved, err := s.store.Place(p.name)
		if err != nil {
			return nil, nil, err
		}
		place = spotOf(saved)
	}
	kit, err = s.store.Datum(sim.KitKey(p.name))
	return place, kit, err
}

// unbury returns a place as it is, unless it has become solid. It is then the open ground above, or
// nil if that is under water.
func (s *Server) unbury(place *spot) *spot {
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

func (s *Server) join(p *session, hello *protocol.Hello, place *spot, kit []byte) error {
	delete(s.arriving, p.account)
	body, privileges := protocol.Body{Pos: place.Pos}, protocol.Privileges(p.privileges.Load())
	if place.Flying && privileges.Has(protocol.MayFly) {
		body.Stance = protocol.Flying
	}
	if refusal := s.apply(sim.Join{Name: p.name, Body: body, Look: place.Look, Privileges: privileges, Kit: kit}); refusal != "" {
		return errors.New(refusal)
	}
	entities := s.world.Entities()
	p.entity, p.heard = entities[len(entities)-1], s.ticking.beat
	p.viewer.Self, p.viewer.Radius = p.entity.ID, s.config.EntityRadius
	p.notePlace()
	welcome := &protocol.Welcome{
		ID: p.entity.ID, Ticket: p.ticket, Beat: s.ticking.beat, Clock: s.ticking.clock, Mode: s.config.Mode, Privileges: privileges,
		Body: p.entity.Body, Look: place.Look, MOTD: protocol.Printable(s.config.MOTD), Additions: s.offer.Additions(hello),
	}
	if p.route != nil {
		welcome.Route = p.route.ID
	}
	p.control.QueueAll(s.offer.Frames(hello))
	s.tell(p, welcome)
	s.announce(p.name + " has joined")
	s.sessions[p.entity.ID], s.accounts[p.account] = p, p
	s.tell(p, new(p.entity.Player.Belongings()))
	s.tell(p, new(p.entity.Player.Vitals()))
	s.tellRights(p)
	if len(s.standbys) > 0 {
		s.tell(p, &protocol.Whereabouts{Addresses: s.standbys})
	}
	s.startRoster(p)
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
	s.comings[p.name] = true
	s.gauges.setPlayers(s.sessions)
	s.apply(sim.Remove{ID: p.entity.ID})
	s.announce(p.name + " has left")
	s.log.Info("a player left", "event", "left", "name", p.name, "reason", *p.reason.Load())
}
