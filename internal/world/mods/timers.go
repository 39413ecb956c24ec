package mods

import (
	"slices"
	"sort"

	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/protocol"
)

func timerAPI() subject {
	return subject{
		title: "Time",
		text: "Timers and jobs stop while the world is paused, and are not saved.\n\n" +
			"A job is a function that may run for as long as it likes. It is paused after about 50,000 " +
			"instructions, even in a `table.sort`, and goes on in the next tick. Other calls run in between, and " +
			"each stretch is saved as a call is. So make changes that belong together just after `terrace.rest()`. " +
			"A job is not paused inside a `pcall`, a metamethod or a call to another mod. An error ends it.",
		functions: []function{
			{
				name: "after", takes: "seconds: number, f: fun()", gives: "integer", run: (*mod).addDelay,
				does: "Calls `f` once, and gives the timer's number.",
			},
			{
				name: "every", takes: "seconds: number, f: fun()", gives: "integer", run: (*mod).addRepeater,
				does: "Calls `f` at that interval, and gives the timer's number.",
			},
			{
				name: "job", takes: "f: fun()", gives: "integer", run: (*mod).addJob,
				does: "Starts `f` as a job in the next tick, and gives its number. A mod may have 8 at once.",
			},
			{
				name: "rest", takes: "seconds?: number", run: (*mod).rest,
				does: "Pauses the job that calls it, until the next tick or for that long.",
			},
			{name: "cancel", takes: "number: integer?", run: (*mod).cancelTimer, does: "Stops a timer or a job."},
			{
				name: "time", gives: "number", run: (*mod).time,
				does: "Gives the seconds that the world has run since the server started.",
			},
		},
		held: (*mod).heldByTimers,
	}
}

func (m *mod) heldByTimers() (values []lua.Value) {
	for _, t := range slices.Concat(m.timers.waiting, m.timers.cancelled) {
		values = append(values, t.run)
	}
	return values
}

// maxSeconds is longer than any server runs.
const maxSeconds = 1e9

type timer struct {
	id          int
	due, period protocol.Tick // the period is zero if it fires once
	run         *lua.Function
	// job is set if it runs a long job.
	job *lua.Job
	// provoked is set if a call that a player caused has started it.
	provoked bool
	streak   streak
}

// timers is a mod's, in the order that they will fire.
type timers struct {
	waiting []timer
	lastID  int
	// The call under way has started those after lastKept, and has stopped those in cancelled.
	lastKept  int
	cancelled []timer
	// rest is how long the job that is running has asked to pause for.
	rest protocol.Tick
}

// keepTimers makes the changes of the call under way final.
func (m *mod) keepTimers() {
	t := &m.timers
	m.dropJobs(t.cancelled)
	t.lastKept = t.lastID
	t.cancelled = nil
}

// undoTimers takes them back. Numbers are not used again, as the script may still hold them.
func (m *mod) undoTimers() {
	t := &m.timers
	if t.lastID == t.lastKept && len(t.cancelled) == 0 {
		return
	}
	for _, cancelled := range t.cancelled {
		t.add(cancelled)
	}
	t.cancelled = nil
	isNew := func(started timer) bool { return started.id > t.lastKept }
	for _, waiting := range t.waiting {
		if isNew(waiting) {
			t.cancelled = append(t.cancelled, waiting)
		}
	}
	t.waiting = slices.DeleteFunc(t.waiting, isNew)
	m.keepTimers()
}

func (m *mod) dropJobs(ended []timer) {
	for _, t := range ended {
		if t.job != nil {
			m.box.Drop(t.job)
		}
	}
}

func (t *timers) remove(i int) { t.waiting = slices.Delete(t.waiting, i, i+1) }

func (t *timers) find(id int) int {
	return slices.IndexFunc(t.waiting, func(waiting timer) bool { return waiting.id == id })
}

func (t *timers) add(next timer) {
	after := sort.Search(len(t.waiting), func(i int) bool { return t.waiting[i].due > next.due })
	t.waiting = slices.Insert(t.waiting, after, next)
}

func (t *timers) cost() int { return lookupCost + len(t.waiting)/8 }

func (m *mod) addDelay(a lua.Args) int    { return m.addTimer(a, false) }
func (m *mod) addRepeater(a lua.Args) int { return m.addTimer(a, true) }

func (m *mod) addTimer(a lua.Args, repeats bool) int {
	ticks := m.ticksOf(a, 1)
	t := m.newTimer(ticks, a.Function(2))
	if repeats {
		t.period = ticks
	}
	m.timers.add(t)
	return a.Return(lua.Number(t.id))
}

// ticksOf reads an argument in seconds. The least is one tick.
func (m *mod) ticksOf(a lua.Args, i int) protocol.Tick {
	seconds := a.Number(i)
	if !(seconds >= 0) {
		a.Refuse(i, "seconds cannot be negative")
	}
	return ticksOf(seconds)
}

// newTimer pays for one that is due after a delay. The caller adds it.
func (m *mod) newTimer(delay protocol.Tick, run *lua.Function) timer {
	if len(m.timers.waiting) == maxTimers {
		m.box.Fail("a mod may have at most %d timers; cancel some", maxTimers)
	}
	m.box.Charge(m.timers.cost())
	m.timers.lastID++
	t := timer{id: m.timers.lastID, due: m.set.tick + delay, run: run, provoked: m.effects.provoked}
	t.streak.influence = m.influence
	return t
}

func (m *mod) cancelTimer(a lua.Args) int {
	id := a.Integer(1, 0)
	m.box.Charge(m.timers.cost())
	t := &m.timers
	i := t.find(id)
	if i < 0 {
		return 0
	}
	if t.waiting[i].job != nil {
		m.box.PauseSoon() // it may be the one that is running
	}
	if id <= t.lastKept || t.waiting[i].job != nil {
		t.cancelled = append(t.cancelled, t.waiting[i])
	}
	t.remove(i)
	return 0
}

func (m *mod) fireTimer() int {
	t := m.timers.waiting[0]
	m.timers.waiting[0], m.timers.waiting = timer{}, m.timers.waiting[1:]
	if t.period > 0 {
		// One that is late keeps to its schedule, and skips the firings that it has missed.
		t.due += (m.set.tick-t.due)/t.period*t.period + t.period
		m.timers.add(t)
	}
	if t.job != nil {
		return m.resume(t) + m.timers.cost()
	}
	out := m.call(job{run: t.run, provoked: t.provoked}, callBudget)
	if i := m.timers.find(t.id); i >= 0 {
		m.judge(&m.timers.waiting[i], out.err)
	}
	return out.used + m.timers.cost()
}

func (m *mod) time(a lua.Args) int { return a.Return(lua.Number(m.set.tick) / protocol.TicksPerSecond) }
