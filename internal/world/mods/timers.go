package mods

import (
	"math"
	"slices"
	"sort"

	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/protocol"
)

// maxSeconds is longer than any server runs.
const maxSeconds = 1e9

type timer struct {
	id          int
	due, period protocol.Tick // the period is zero if it fires once
	run         *lua.Function
}

// timers is a mod's, in the order that they will fire.
type timers struct {
	waiting []timer
	lastID  int
}

func (t *timers) add(next timer) {
	after := sort.Search(len(t.waiting), func(i int) bool { return t.waiting[i].due > next.due })
	t.waiting = slices.Insert(t.waiting, after, next)
}

func (t *timers) cost() int { return lookupCost + len(t.waiting)/8 }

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
	t := timer{id: m.timers.lastID, due: m.set.tick + ticks, run: run}
	if repeats {
		t.period = ticks
	}
	m.timers.add(t)
	return a.Return(lua.Number(t.id))
}

func (m *mod) cancelTimer(a lua.Args) int {
	id := a.Integer(1, 0)
	m.box.Charge(m.timers.cost())
	m.timers.waiting = slices.DeleteFunc(m.timers.waiting, func(t timer) bool { return t.id == id })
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
	_, used := m.call(job{run: t.run}, callBudget)
	return used
}

func (m *mod) time(a lua.Args) int { return a.Return(lua.Number(m.set.tick) / protocol.TicksPerSecond) }
