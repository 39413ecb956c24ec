package server

import (
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// groundLoad is a placeholder's cell on its way. The lane owns it.
type groundLoad struct {
	ticket *cells.Ticket
	failed bool
}

func (s *Server) loadGround(pos terrain.CellPos) {
	load := new(groundLoad)
	s.loads[pos] = load
	load.ticket = s.atlas.Want(pos, cells.Ground, func(data *protocol.CellData) {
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
	load.failed = arrival == nil
	if !load.failed {
		delete(s.loads, pos)
		s.apply(*arrival)
	}
	if len(s.setting.queue) > 0 {
		s.scheduleSetting()
	}
}

func (s *Server) cancelGround(pos terrain.CellPos) {
	s.loads[pos].ticket.Cancel()
	delete(s.loads, pos)
}

// loading reports whether a held cell is still on its way.
func (s *Server) loading(pos terrain.CellPos) bool {
	load := s.loads[pos]
	return load != nil && !load.failed
}
