package mods

import (
	"slices"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Deed is all that one call into a mod did. A mod's deeds are done in order, each whole or not at all.
type Deed struct {
	// Author is the mod's name in the world's history. No player's can be the same.
	Author   string
	Blocks   []Placement
	Data     []Datum
	Gifts    []Gift
	Moves    []Move
	Messages []Message

	mod    *mod
	placed map[terrain.BlockPos]int // the place of each in Blocks
	cells  cellList
	before []Datum // for each of Data, what it replaced
	stacks int     // how many Gifts may fill
	cost   int

	// A deed answers the command with ticket, if that is not zero, unless it passes that on to its heir.
	ticket uint64
	reply  Report
	heir   *load
}

func (m *mod) newDeed() *Deed { return &Deed{Author: "mod:" + m.source.Name, mod: m} }

// pay charges the call under way for work that its deed will take.
func (m *mod) pay(cost int) {
	m.box.Charge(cost)
	m.deed.cost += cost
}

// limit throws an error if the call under way has already done as many of something as it may.
func (m *mod) limit(done, most int, what string) {
	if done >= most {
		m.box.Fail("one call may make at most %d %s; spread the work over timers", most, what)
	}
}

func (d *Deed) changesWorld() bool { return len(d.Blocks)+len(d.Gifts)+len(d.Moves) > 0 }

func (m *mod) keepDeed() {
	if d := m.deed; d.changesWorld() || len(d.Data)+len(d.Messages) > 0 || d.ticket != 0 {
		m.deeds = append(m.deeds, d)
	}
	m.deed = nil
}

// pending returns the deeds that the world has not done yet, oldest first, at the expense of the call under way.
func (m *mod) pending() []*Deed {
	m.box.Charge(lookupCost + 2*len(m.deeds))
	return append(m.deeds, m.deed)
}

func (m *mod) deedIsDue() bool {
	if len(m.deeds) == 0 {
		return false
	}
	d, world := m.deeds[0], m.set.world
	return (!world.Paused() || !d.changesWorld()) && d.cells.settled(m.set) && world.Admits(d)
}

// doDeed carries out the first deed, and returns what that cost.
func (m *mod) doDeed() int {
	d := m.deeds[0]
	if reason := m.obstacle(d); reason != "" {
		m.abandon(reason)
		return turnLength
	}
	m.deeds[0], m.deeds = nil, m.deeds[1:]
	m.set.world.Do(d)
	d.cells.release(m.set.world)
	if d.ticket != 0 {
		m.report(d.reply.Kind, d.reply.Text, d.ticket)
	}
	return d.cost + callCost
}

// obstacle returns what has come between a call and its deed, or nothing.
func (m *mod) obstacle(d *Deed) string {
	if !d.cells.arrived() {
		return notArrived
	}
	for _, gift := range d.Gifts {
		if !m.set.players.has(gift.Player) {
			return "a player left before their items could be changed"
		}
		if m.set.world.Count(gift.Player, gift.Item)+gift.Count < 0 {
			return "a player no longer had the " + gift.Item + " that was to be taken"
		}
	}
	return ""
}

// abandon drops all the deeds that wait, newest first, as each may rest on the one before.
func (m *mod) abandon(reason string) {
	if len(m.deeds) > 0 {
		m.report(Abandoned, reason, 0)
	}
	for _, d := range slices.Backward(m.deeds) {
		d.revert()
		d.cells.release(m.set.world)
		m.refuse(d.ticket, reason)
	}
	m.deeds = nil
}

func (d *Deed) revert() {
	for _, datum := range slices.Backward(d.before) {
		d.mod.data.set(datum)
	}
}

// Undo takes back the mod's view of its data, when the deed could not be saved. The world calls it for
// the newest deed first.
func (d *Deed) Undo() {
	d.mod.abandon("an earlier change could not be saved")
	d.revert()
}

const notArrived = "that part of the world did not load; it may be damaged"

// cellList is cells that a mod waits for. Only the first of a mod's lists of each kind holds its cells,
// which bounds what mods keep loaded.
type cellList struct {
	cells []terrain.CellPos
	held  bool
	// loaded counts those at the start that have arrived.
	loaded int
	giveUp protocol.Tick
}

// settled asks for the cells, and reports whether the wait for them is over.
func (l *cellList) settled(s *Set) bool {
	if !l.held {
		l.held, l.giveUp = true, s.tick+patience
		for _, cell := range l.cells {
			s.world.Hold(cell)
		}
	}
	for !l.arrived() {
		if _, ok := s.world.Block(l.cells[l.loaded].Origin()); !ok {
			return s.tick >= l.giveUp
		}
		l.loaded++
	}
	return true
}

func (l *cellList) arrived() bool { return l.loaded == len(l.cells) }

func (l *cellList) release(world World) {
	if l.held {
		for _, cell := range l.cells {
			world.Release(cell)
		}
	}
	l.held = false
}
