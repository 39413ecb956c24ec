package mods

import "slices"

// Close starts the mods' last turns, when the server stops and the players have left. Timers, loads and
// commands are dropped. The events that wait, above all leave, are heard at once, even if the world is paused.
func (s *Set) Close() {
	const reason = "the server is stopping"
	s.closing = true
	for _, m := range s.mods {
		m.dropLoads(reason)
		// There is little time, and a long backlog must not take it from those who are leaving.
		others := 0
		m.jobs = slices.DeleteFunc(m.jobs, func(j job) bool {
			m.refuse(j.ticket, reason)
			if !j.leave {
				others++
			}
			return j.ticket != 0 || !j.leave && others > maxLastJobs
		})
	}
	s.tellOfShutdown()
}

// tellOfShutdown tells the mods that they are about to end, at a stop or a reload. They hear of it only once.
func (s *Set) tellOfShutdown() {
	if !s.shutDown {
		s.shutDown = true
		s.After(Happening{Kind: Shutdown})
	}
}

// Idle reports whether no call and no effect is waiting, timers aside.
func (s *Set) Idle() bool {
	return !slices.ContainsFunc(s.mods, func(m *mod) bool { return len(m.jobs)+len(m.loads)+len(m.queued) > 0 })
}

// paused reports whether mods are to keep still.
func (s *Set) paused() bool { return s.world.Paused() && !s.closing }
