package mods

import (
	"math"
	"slices"
	"sort"

	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/protocol"
)

func timerAPI() subject {
	return subject{
		title: "Time",
		text:  "Timers stop while the world is paused, and are not saved.",
		functions: []function{
			{
				name: "after", takes: "seconds: number, f: fun()", gives: "integer", run: (*mod).addDelay,
				does: "Calls `f` once, and gives the timer's number.",
			},
			{
				name: "every", takes: "seconds: number, f: fun()", gives: "integer", run: (*mod).addRepeater,
				does: "Calls `f` at that interval, and gives the timer's number.",
			},
			{name: "cancel", takes: "timer: integer", run: (*mod).cancelTimer, does: "Stops a timer."},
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
}

// keep makes the changes of the call under way final.
func (t *timers) keep() {
	t.lastKept = t.lastID
	t.cancelled = nil
}

// undo takes them back. Numbers are not used again, as the script may still hold them.
func (t *timers) undo() {
	if t.lastID > t.lastKept {
		t.waiting = slices.DeleteFunc(t.waiting, func(started timer) bool { return started.id > t.lastKept })
	}
	for _, cancelled := range t.cancelled {
		t.add(cancelled)
	}
	t.keep()
}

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
	seconds, run := a.Number(1), a.Function(2)
	if !(seconds >= 0) {
		a.Refuse(1, "seconds cannot be negative")
	}
	if len(m.timers.waiting) == maxTimers {
		m.box.Fail("a mod may have at most %d timers; cancel some", maxTimers)
	}
	m.box.Charge(m.timers.cost())
	m.timers.lastID++
	ticks := protocol.Tick(max(math.Round(min(seconds, maxSeconds)*protocol.TicksPerSecond), 1))
	t := timer{id: m.timers.lastID, due: m.set.tick + ticks, run: run, provoked: m.effects.provoked}
	t.streak.influence = m.influence
	if repeats {
		t.period = ticks
	}
	m.timers.add(t)
	return a.Return(lua.Number(t.id))
}

func (m *mod) cancelTimer(a lua.Args) int {
	id := a.Integer(1, 0)
	m.box.Charge(m.timers.cost())
	if t, i := &m.timers, m.timers.find(id); i >= 0 {
		if id <= t.lastKept {
			t.cancelled = append(t.cancelled, t.waiting[i])
		}
		t.waiting = slices.Delete(t.waiting, i, i+1)
	}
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
	out := m.call(job{run: t.run, provoked: t.provoked}, callBudget)
	if i := m.timers.find(t.id); i >= 0 {
		m.judge(&m.timers.waiting[i], out.err)
	}
	return out.used + m.timers.cost()
}

func (m *mod) time(a lua.Args) int { return a.Return(lua.Number(m.set.tick) / protocol.TicksPerSecond) }
