package mods

import (
	"slices"

	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/protocol"
)

// To mods, a reload is a restart through which the players stay. The old set goes through [Set.Drain], [Set.Retire] and
// [Set.Halt], with its turns in between. Then a new one takes over from it, or else it resumes.

const reloading = "the mods are being reloaded; try again"

// Resident is a player who stays through a reload.
type Resident struct {
	ID   protocol.EntityID
	Name string
}

// Now returns the ticks that terrace.time counts.
func (s *Set) Now() protocol.Tick { return s.tick }

// Refresh gives a set that has had no turn the data of some sources, which are its own as they are saved now. It then is
// as if it had loaded with those. If a script has looked at data that differs, it reports false and changes nothing.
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

// Retire gives up what still waits, and queues the last calls, as for a stop: leave for each player, and then shutdown.
// The mods are called for nothing else, and refuse whatever they have vetoes for.
func (s *Set) Retire() {
	s.Halt()
	leaving := s.players.list
	s.players = roster{}
	for _, p := range leaving {
		s.After(Happening{Kind: Leave, Name: p.name})
	}
	s.Shutdown()
	for _, m := range s.mods {
		for i := range m.jobs {
			j := &m.jobs[i]
			j.last, j.filter = true, allowLoads
			if j.leave {
				j.filter = leaveQuietly
			}
		}
	}
}

// allowLoads has the loads that a last call has started go through.
func allowLoads(e *Effects) {
	for _, maker := range e.makers {
		for _, l := range maker.loads {
			l.then.last = true
		}
	}
}

// leaveQuietly takes the chat out of what a mod does for a player who has not really left.
func leaveQuietly(e *Effects) {
	allowLoads(e)
	e.Messages = nil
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
	s.closing, s.retired, s.events.shutDown = false, false, false
	s.greet(residents)
}

// TakeOver puts a set that has had no turn in the place of one that has halted, and in that one's world.
func (s *Set) TakeOver(old *Set, residents []Resident) {
	old.players = roster{}
	for _, p := range residents {
		old.players.add(p.ID, p.Name)
	}
	s.world, s.tick = old.world, old.tick
	s.Succeed(old)
	old.HandOverForms(s)
	s.greet(residents)
}

// greet has the mods hear join for those who are here already, with true as a last argument.
func (s *Set) greet(residents []Resident) {
	earlier := make([]int, len(s.mods))
	for i, m := range s.mods {
		earlier[i] = len(m.jobs)
	}
	s.players = roster{}
	for _, p := range residents {
		s.Joined(p.ID, p.Name)
	}
	for i, m := range s.mods {
		for n := earlier[i]; n < len(m.jobs); n++ {
			j := &m.jobs[n]
			args := j.args
			j.args = func() []lua.Value { return append(args(), lua.Bool(true)) }
			j.filter = greetAgain
		}
	}
}

// Greeting reports whether any mod has yet to hear of a player who stayed through a reload.
func (s *Set) Greeting() bool {
	isGreeting := func(j job) bool { return j.filter != nil }
	return slices.ContainsFunc(s.mods, func(m *mod) bool { return slices.ContainsFunc(m.jobs, isGreeting) })
}

// greetAgain keeps only what a reload has wiped: timers, boxes and what is on screens. What the call puts off until
// later is treated in the same way, so that a gift is not given twice for being a little late.
func greetAgain(e *Effects) {
	for _, maker := range e.makers {
		for i := range maker.timers.waiting {
			if t := &maker.timers.waiting[i]; t.id > maker.timers.lastKept && t.period == 0 {
				t.filter = keepWiped
			}
		}
		for _, l := range maker.loads[len(maker.loads)-maker.newLoads:] {
			l.then.filter = keepWiped
		}
	}
	keepWiped(e)
}

// keepWiped undoes all of a call's effects, but for its boxes and what it has put on screens.
func keepWiped(e *Effects) {
	e.keepBoxes()
	e.revert()
	lasting := slices.DeleteFunc(e.Display, func(order DisplayOrder) bool { return order.change == nil })
	*e = Effects{
		Author: e.Author, mod: e.mod, makers: e.makers, provoked: e.provoked,
		Display: lasting, cost: e.cost, price: e.price,
	}
}
