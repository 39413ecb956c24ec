package mods

import "terrace.example/terrace/internal/world/lua"

// A long job is a timer that runs a stretch of it in each tick.

func (m *mod) addJob(a lua.Args) int {
	run := a.Function(1)
	if m.box.Jobs() >= maxLongJobs {
		m.box.Fail("a mod may have at most %d jobs at once; start the next when one is done", maxLongJobs)
	}
	m.box.Charge(longJobCost)
	t := m.newTimer(1, run)
	t.job = m.box.NewJob(run)
	t.period = 1
	m.timers.add(t)
	return a.Return(lua.Number(t.id))
}

func (m *mod) rest(a lua.Args) int {
	if !m.box.CanPause() {
		m.box.Fail("only a job can rest, and not inside a pcall, a metamethod or a comparison")
	}
	if a.Get(1) != lua.Nil {
		m.timers.rest = m.ticksOf(a, 1)
	}
	m.box.PauseSoon()
	return 0
}

// resume runs the next stretch of the job whose timer has fired, and returns the instructions that it used.
func (m *mod) resume(t timer) int {
	m.timers.rest = 1
	m.begin(job{provoked: t.provoked})
	ended, err := m.box.Resume(t.job, callBudget)
	out := m.end(job{}, nil, err)
	m.usedBefore += out.used // a job is meant to take long, so it does not make its mod slow
	if i := m.timers.find(t.id); i >= 0 {
		m.timers.remove(i)
		if !ended {
			t.due = m.set.tick + m.timers.rest
			m.timers.add(t)
		}
	}
	return out.used
}
