package mods

import (
	"slices"

	"terrace.example/terrace/protocol"
)

// To mods, a reload is a restart through which the players stay. The old set goes through [Set.Drain], [Set.Retire]
// and [Set.Halt], with its turns in between. Then a new one takes over from it, or else it resumes.

const reloading = "the mods are being reloaded; try again"

// Resident is a player who stays through a reload.
type Resident struct {
	ID   protocol.EntityID
	Name string
}

// Now returns the ticks that terrace.time counts.
func (s *Set) Now() protocol.Tick { return s.tick }

// Refresh gives a set that has had no turn the data that is saved now, as if it had loaded with that. The sources are
// its own, in order. If a script has already looked at data that differs, it reports false and changes nothing.
func (s *Set) Refresh(sources []Source) bool {
	for i, m := range s.mods {
		same := slices.EqualFunc(m.source.Data, sources[i].Data, func(a, b Datum) bool {
			return a.Key == b.Key && slices.Equal(a.Value, b.Value)
		})
		if m.data.consulted && !same {
			return false
		}
	}
	for i, m := range s.mods {
		if !m.data.consulted {
			m.source.Data = sources[i].Data
			m.data = newData(m.source.Data)
		}
	}
	return true
}

// Drain has the mods do all that waits without regard to their rates, even if the world is paused. No timer fires.
func (s *Set) Drain() { s.closing = true }

// Retire gives up what still waits, and queues the last calls: leave for each player, and then shutdown. The mods are
// called for nothing else, and refuse whatever they have vetoes for.
func (s *Set) Retire() {
	s.Halt()
	leaving := s.players.list
	s.players = roster{}
	for _, p := range leaving {
		s.After(Happening{Kind: Leave, Name: p.name, stays: true})
	}
	s.tellOfShutdown()
	for _, m := range s.mods {
		for i := range m.jobs {
			m.jobs[i].last = true
		}
	}
}

// Halt gives up every call and effect that waits, and lets no more calls be made.
func (s *Set) Halt() {
	wasRetired := s.retired
	s.retired = true
	for _, m := range s.mods {
		if slices.ContainsFunc(m.jobs, func(j job) bool { return j.last || !wasRetired }) {
			m.complain(Report{Kind: Abandoned, Text: "some calls were still waiting when the mods were reloaded"})
		}
		for len(m.jobs) > 0 {
			m.jobs[0].last = false
			m.runJob() // which calls no Lua now, and tells whoever waits
		}
		m.dropLoads(reloading)
		m.abandon(reloading)
	}
}

// Resume takes back [Set.Retire], when the reload has failed. The mods hear of the players as a new set would.
func (s *Set) Resume(residents []Resident) {
	s.closing, s.retired, s.shutDown = false, false, false
	s.greet(residents)
}

// TakeOver puts a set that has had no turn in the place of one that has halted, and in that one's world. The date
// outlasts the old set, and so do the fills and copies that it has ordered.
func (s *Set) TakeOver(old *Set, residents []Resident) {
	s.world, s.tick, s.date = old.world, old.tick, old.date
	s.inheritBulk(old)
	s.greet(residents)
	old.players = s.players // whose forms it is to close
	old.handOverForms(s)
	old.handOverHooks(s)
}

// greet has the mods hear join for those who are here already.
func (s *Set) greet(residents []Resident) {
	s.players = rosterOf(residents)
	for _, p := range residents {
		s.After(Happening{Kind: Join, Name: p.Name, stays: true})
	}
}

// Greeting reports whether any mod has yet to hear of a player who stayed through a reload.
func (s *Set) Greeting() bool {
	isGreeting := func(j job) bool { return j.quiet }
	return slices.ContainsFunc(s.mods, func(m *mod) bool { return slices.ContainsFunc(m.jobs, isGreeting) })
}
