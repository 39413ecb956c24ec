package server

import (
	"slices"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// apply passes a command to the simulation, and acts on what it did. It returns the reason if the
// console's command was refused. No reaction may apply another command.
func (s *Server) apply(command sim.Command) (refusal string) {
	clear(s.followers)
	for _, event := range s.enter(command) {
		switch event.Kind {
		case sim.Corrected:
			s.sendState(event.Entity)
		case sim.Wanted:
			s.loadGround(event.Cell)
		case sim.Unwanted:
			s.cancelGround(event.Cell)
		case sim.Refused, sim.Done:
			if event.Entity == nil {
				refusal = event.Reason
			}
			s.answer(event.Entity, event.Request, event.Reason)
		case sim.Recorded:
			s.record(event.Record)
		case sim.Changed:
			s.showChange(event.Change, event.Revision)
		case sim.Confirmed:
			s.answer(event.Record.By, event.Record.Request, event.Reason)
		case sim.Retimed:
			s.retime()
		case sim.Said:
			s.showChat(event.Entity.Name, event.Text)
			s.shareChat(event.Entity.Name, event.Text)
		case sim.Told:
			s.notify(event.Entity, event.Text)
		case sim.BelongingsChanged:
			s.tellPlayer(event.Entity, new(event.Entity.Player.Belongings()))
		case sim.VitalsChanged:
			s.tellPlayer(event.Entity, new(event.Entity.Player.Vitals()))
		case sim.Died:
			s.announce(event.Entity.Name + " " + event.Text)
		case sim.DataNeeded:
			s.supply(event.Supply)
		case sim.ModDue:
			s.scheduleMod(event.Due)
		case sim.Reported:
			s.hearMod(event.Report)
		case sim.Added, sim.Removed, sim.Teleported, sim.Ticked: // snapshots tell of these
		}
	}
	return refusal
}

func (s *Server) encode(m protocol.Message) []byte {
	s.frame = protocol.Encode(s.frame[:0], m)
	return s.frame
}

func (s *Server) tell(p *session, m protocol.Message) { p.send(s.encode(m)) }

func (s *Server) tellAll(m protocol.Message) {
	frame := s.encode(m)
	for _, p := range s.sessions {
		p.send(frame)
	}
}

func (s *Server) sendState(player *sim.Entity) {
	if p := s.sessions[player.ID]; p != nil {
		p.sendLossy(s.encode(new(player.State())))
	}
}

// tellPlayer does nothing if there is none, or it has left.
func (s *Server) tellPlayer(player *sim.Entity, m protocol.Message) {
	if player != nil && s.sessions[player.ID] != nil {
		s.tell(s.sessions[player.ID], m)
	}
}

func (s *Server) answer(player *sim.Entity, request protocol.RequestID, refusal string) {
	s.tellPlayer(player, &protocol.Answer{ID: request, Refusal: protocol.Printable(refusal)})
}

// showChange looks for each cell's followers once in a command, which may change thousands of blocks.
func (s *Server) showChange(change *terrain.Change, revision protocol.Revision) {
	cell := change.At.Cell(0)
	followers, known := s.followers[cell]
	if !known {
		for _, p := range s.sessions {
			if p.feed.alters(cell) {
				followers = append(followers, p)
			}
		}
		s.followers[cell] = followers
	}
	frame := s.encode(&protocol.BlockChanged{Revision: revision, At: change.At, Block: change.After})
	for _, p := range followers {
		// In a stream of edits, a write for each would cost more than the edits do.
		if len(s.commits.waiting) < busyBatch || !p.control.Queue(frame) {
			p.send(frame)
		} else if !p.unflushed {
			p.unflushed, s.unflushed = true, append(s.unflushed, p)
		}
	}
}

// flushChanges sends what showChange has held back, before the edits are confirmed or the beat ends.
func (s *Server) flushChanges() {
	for _, p := range s.unflushed {
		p.unflushed = false
		p.control.Flush()
	}
	s.unflushed = slices.Delete(s.unflushed, 0, len(s.unflushed))
}
