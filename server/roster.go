package server

import (
	"slices"

	"terrace.example/terrace/protocol"
)

// startRoster tells a newcomer who is online. The others hear of it with the next update.
func (s *Server) startRoster(p *session) {
	s.comings[p.name] = true
	names := make([]string, 0, len(s.sessions))
	for _, other := range s.sessions {
		names = append(names, other.name)
	}
	for names := range slices.Chunk(names, protocol.MaxRoster) {
		s.tell(p, &protocol.Roster{Joined: names})
	}
}

// updateRosters sends one message's worth of the comings and goings.
func (s *Server) updateRosters() {
	if len(s.comings) == 0 {
		return
	}
	var update protocol.Roster
	for name := range s.comings {
		list := &update.Left
		if p := s.accounts[protocol.Account(name)]; p != nil && p.name == name {
			list = &update.Joined
		}
		if len(*list) < protocol.MaxRoster {
			*list = append(*list, name)
			delete(s.comings, name)
		}
	}
	s.tellAll(&update)
}
