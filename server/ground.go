package server

import (
	"terrace.example/terrace/internal/atlas"
	"terrace.example/terrace/internal/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// groundLoad is a placeholder's cell on its way. The lane owns it.
type groundLoad struct {
	ticket *atlas.Ticket
	failed bool
	// then is the console's edit, if that waits for the cell.
	then func()
}

func (s *Server) loadGround(pos terrain.CellPos) {
	load := new(groundLoad)
	s.loads[pos] = load
	load.ticket = s.atlas.Want(pos, atlas.Ground, func(data *protocol.CellData) {
		var arrival *sim.Arrive
		if data != nil {
			if unpacked, err := (sim.Arrive{Cell: pos, Blocks: data.Cell}).Unpacked(); err == nil {
				arrival = &unpacked
			}
		}
		// What is left takes a microsecond, so it need not wait behind terrain.
		s.onLane("place ground", tierWorld, func() { s.placeGround(pos, load, arrival) })
	})
}

func (s *Server) placeGround(pos terrain.CellPos, load *groundLoad, arrival *sim.Arrive) {
	if s.loads[pos] != load {
		return
	}
	if load.failed = arrival == nil; !load.failed {
		delete(s.loads, pos)
		s.apply(*arrival)
	}
	if load.then != nil {
		load.then()
	}
}

func (s *Server) cancelGround(pos terrain.CellPos) {
	s.loads[pos].ticket.Cancel()
	delete(s.loads, pos)
}

// whenLoaded calls then once a held cell has arrived, or has failed to.
func (s *Server) whenLoaded(pos terrain.CellPos, then func()) {
	if load := s.loads[pos]; load != nil && !load.failed {
		load.then = then
	} else {
		then()
	}
}
