package mods

import (
	"slices"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Effects is all that one call into a mod did. The world applies them in the order of the calls, and
// applies each call's effects whole or not at all.
type Effects struct {
	// Author is the mod's name in the world's history. No player's can be the same.
	Author   string
	Blocks   []Placement
	Data     []Datum
	Gifts    []Gift
	Moves    []Move
	Messages []Message

	Upkeep    []BlockOrder
	Creatures []CreatureOrder
	Players   []PlayerOrder
	Forms     []FormOrder
	Display   []DisplayOrder
	Bulk      []BulkOrder

	// mod is the one that was called, which pays. makers is that one, and those that it has called in turn.
	mod    *mod
	makers []*mod

	placed map[terrain.BlockPos]int // the place of each in Blocks
	cells  cellList
	// reverts take back what the call changed in the mods' own view. conditions say why it can no longer be applied.
	reverts    []func()
	conditions []func() string

	stacks int // how many Gifts may fill
	cost   int
	price  price
	// notBefore is when the mod's earlier calls are paid for.
	notBefore protocol.Tick
	// provoked is set if a player caused the call, directly or through timers and loads.
	provoked bool
	// quiet is that of the call's [job].
	quiet bool

	// If ticket is not zero, that command is answered with reply once the effects are applied. A command
	// that starts a load and returns nothing passes its ticket on to that load, its heir.
	ticket uint64
	reply  Report
	heir   *load
}

// pay charges the call under way for the work of applying its effects.
func (m *mod) pay(cost int) {
	m.box.Charge(cost)
	m.effects.cost += cost
}

// limit throws an error if the call under way has already done as many of something as it may.
func (m *mod) limit(done, most int, what string) {
	if done >= most {
		m.box.Fail("one call may have at most %d %s; do less at once, or use terrace.job", most, what)
	}
	if 2*done >= most {
		m.payer().box.PauseSoon()
	}
}

// onRevert adds a step to what is done if the call fails, or its effects are abandoned or cannot be saved. The last
// step runs first.
func (e *Effects) onRevert(step func()) { e.reverts = append(e.reverts, step) }

// require adds a condition, which is asked just before the effects are applied. If it gives a reason, they are
// abandoned.
func (e *Effects) require(condition func() string) { e.conditions = append(e.conditions, condition) }

// touch has the effects wait for a cell of level 0, which they will change.
func (m *mod) touch(cell terrain.CellPos) {
	if e := m.effects; !slices.Contains(e.cells.cells, cell) {
		m.limit(len(e.cells.cells), maxCells, "changed cells of 32³")
		m.pay(cellCost)
		e.cells.cells = append(e.cells.cells, cell)
	}
}

// changesWorld reports whether the effects have to wait while the world is paused.
func (e *Effects) changesWorld() bool {
	return len(e.Blocks)+len(e.Gifts)+len(e.Moves)+len(e.Upkeep)+len(e.Creatures)+len(e.Players)+len(e.Bulk) > 0
}

func (e *Effects) isEmpty() bool {
	return !e.changesWorld() && len(e.Data)+len(e.Messages)+len(e.Forms)+len(e.Display) == 0 && e.ticket == 0
}

// queueEffects ends a call that has worked.
func (m *mod) queueEffects() {
	m.bill(m.effects)
	for _, maker := range m.effects.makers {
		maker.keepTimers()
		maker.newLoads = 0
	}
	if e := m.effects; !e.isEmpty() {
		m.queued = append(m.queued, e)
	}
	m.effects = nil
}

// pending returns the effects that the world has not applied yet, oldest first and ending with those of
// the call under way, which pays for the look.
func (m *mod) pending() []*Effects {
	m.box.Charge(lookupCost + 2*len(m.queued))
	return append(m.queued, m.effects)
}

func (m *mod) effectsAreDue() bool {
	if len(m.queued) == 0 {
		return false
	}
	e, s := m.queued[0], m.set
	waits := s.paused() && e.changesWorld() || s.tick < e.notBefore && !s.closing
	return !waits && e.cells.poll(s) && s.world.Admits(e)
}

// applyEffects applies those of the oldest call in the queue, and returns what that cost.
func (m *mod) applyEffects() int {
	e := m.queued[0]
	if reason := m.obstacle(e); reason != "" {
		m.abandon(reason)
		return turnLength
	}
	m.queued[0], m.queued = nil, m.queued[1:]
	changed := m.set.world.Do(e)
	e.mod.spend(changingBlocks, changed-len(e.Blocks))
	shown := e.mod.billOnlookers(e, changed)
	e.cells.release(m.set.world)
	if e.ticket != 0 {
		e.mod.report(e.reply.Kind, e.reply.Text, e.ticket)
	}
	return e.cost + shown + callCost
}

// obstacle returns why a call's effects can no longer be applied, or nothing if they can.
func (m *mod) obstacle(e *Effects) string {
	if !e.cells.arrived() {
		return notArrived
	}
	for _, condition := range e.conditions {
		if reason := condition(); reason != "" {
			return reason
		}
	}
	for _, gift := range e.Gifts {
		if !m.set.players.has(gift.Player) {
			return "a player left before their items could be changed"
		}
		if m.set.world.Count(gift.Player, gift.Item)+gift.Count < 0 {
			return "a player no longer had the " + gift.Item + " that was to be taken"
		}
	}
	return ""
}

// abandon drops all the queued effects, newest first, as each call may rely on the one before.
func (m *mod) abandon(reason string) {
	if len(m.queued) > 0 {
		m.queued[0].mod.complain(Report{Kind: Abandoned, Text: reason})
	}
	for _, e := range slices.Backward(m.queued) {
		e.revert()
		e.cells.release(m.set.world)
		e.mod.refuse(e.ticket, reason)
	}
	m.queued = nil
}

func (e *Effects) revert() {
	for _, step := range slices.Backward(e.reverts) {
		step()
	}
}

// Undo takes back the mod's view of its data, when the effects could not be saved. The world calls it
// for the newest first.
func (e *Effects) Undo() {
	e.mod.abandon("an earlier change could not be saved")
	e.revert()
}
