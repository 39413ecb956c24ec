package mods

import "terrace.example/terrace/terrain"

const (
	// A mod does up to choresPerTick, and starts none once all mods have used half of the tick's allowance. The rest
	// is kept for what players cause.
	choresPerTick = 128
	// While maxChores wait, timers are put off and other chores are dropped. Random ticks are dropped much sooner.
	maxChores, maxChoresForRandom = 1 << 17, 2 * choresPerTick
)

// chores is a mod's callbacks that no player waits for. They join its jobs one at a time, so a player's call waits
// behind at most one of them.
type chores struct {
	waiting []*callback
	// byPlace has the same ones, so that a hook waits at most once for each place.
	byPlace map[choreKey]*callback
	// started is the one among the jobs, if any, and cell is the cell of that one or else of the next.
	started *callback
	cell    cellList
	// count is how many have started in this tick.
	count int
}

type choreKey struct {
	hooks *Hooks
	hook  Hook
	at    terrain.BlockPos
}

func (c *callback) key() choreKey { return choreKey{c.Hooks, c.hook, c.at} }

func (m *mod) chores() *chores { return &m.set.hooks.chores[m.index] }

func (m *mod) addChore(c *callback) {
	q := m.chores()
	m.used += lookupCost // one change may cause seven
	m.set.turnsLeft -= lookupCost
	switch same := q.byPlace[c.key()]; {
	case m.box == nil, c.hook == OnRandom && len(q.waiting) >= maxChoresForRandom:
	case same != nil && c.hook != OnDig:
		same.timer, same.undone = c.timer, false
	case len(q.waiting) >= maxChores && c.timer != nil:
		c.timer.Snooze(longSnooze)
	case len(q.waiting) >= maxChores:
		m.complain(Report{Kind: Abandoned, Text: "too many of its blocks wait for a call, so one got none"})
	default:
		if q.byPlace == nil {
			q.byPlace = map[choreKey]*callback{}
		}
		q.byPlace[c.key()] = c
		q.waiting = append(q.waiting, c)
		m.startChore()
	}
}

// startChore has the oldest chore called, if its cell is loaded and there is time for it.
func (m *mod) startChore() {
	s, q := m.set, m.chores()
	hasTime := q.count < choresPerTick && s.turnsLeft > turnAllowance/2
	if len(q.waiting) == 0 || q.started != nil || !hasTime || s.closing || s.world.Strained() {
		return
	}
	c := q.waiting[0]
	if !q.cell.held {
		q.cell = cellList{cells: []terrain.CellPos{c.at.Cell(0)}}
		m.spend(loadingCells, m.unloaded(q.cell.cells...))
	}
	if !q.cell.poll(s) || !m.enqueue(c.job()) {
		return
	}
	delete(q.byPlace, c.key())
	q.waiting[0], q.waiting = nil, q.waiting[1:]
	q.started = c
	q.count++
}

// finishChore goes on to the next chore, if a callback that is over was one.
func (m *mod) finishChore(c *callback) {
	q := m.chores()
	if q.started != c {
		return
	}
	// The call's effects and the next chore take hold of their cells first, so that none is loaded twice.
	last := q.cell
	q.started, q.cell = nil, cellList{}
	m.effectsAreDue()
	m.startChore()
	last.release(m.set.world)
}

func (m *mod) tickChores() {
	q := m.chores()
	q.count = 0
	switch c := q.started; {
	case m.box == nil: // its timers stay with the world, and ring again once it is mended
		q.cell.release(m.set.world)
		*q = chores{}
	case c != nil && len(m.jobs) == 0: // its job was dropped
		if c.timer != nil {
			c.timer.Snooze(shortSnooze)
		}
		m.finishChore(c)
	default:
		m.startChore()
	}
}
