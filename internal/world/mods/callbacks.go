package mods

import (
	"slices"

	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Actor is the player whose deed a hook hears of. The zero Actor is nobody.
type Actor struct {
	ID   protocol.EntityID
	Name string
	// Admin is set if they have that privilege. A mod that has stopped refuses them nothing.
	Admin bool
}

// callback is a call of a hook that has yet to be made.
type callback struct {
	*Hooks
	hook   Hook
	player string
	at     terrain.BlockPos
	// ofItem is set if the hook is an item's, and nowhere if it has no place.
	ofItem, nowhere bool

	data   []byte  // what a dug block kept
	timer  Alarm   // the one that has run out
	caller *Caller // whom a use answers
	// undone is set if the deed that it is about could not be saved.
	undone bool
	// effects is the call's, once it has begun.
	effects *Effects
}

// needsBlock reports whether the call is to be made only while its block is there.
func (c *callback) needsBlock() bool { return !c.ofItem && c.hook != OnDig }

func (c *callback) job() job {
	return job{run: c.run[c.hook], args: c.begin, provoked: true, moot: c.isMoot, ended: c.end}
}

// isMoot ends the callback without a call, and reports that, if its block, its timer or its deed has gone.
func (c *callback) isMoot() bool {
	m := c.mod
	block, known := m.blockAfter(m.queued, c.at)
	gone := c.undone || c.needsBlock() && known && block.Item() != c.name
	if !gone && (c.timer == nil || c.timer.Ringing() && !m.setsTimer(c.at)) {
		return false
	}
	if c.timer != nil {
		c.timer.Snooze(shortSnooze) // in case the change that is on its way is never made
	}
	if c.caller != nil {
		c.caller.answer("the " + words.Name(c.name) + " has gone")
	}
	m.finishChore(c)
	return true
}

// begin prepares the call's effects, and returns its arguments.
func (c *callback) begin() []lua.Value {
	m := c.mod
	c.effects = m.effects
	m.box.Charge(callbackCost)
	if c.needsBlock() {
		m.requireIfSet(c.at, c.name)
	}
	if c.hook == OnDig || c.player != "" && c.caller == nil {
		m.effects.require(c.requireDeed)
	}
	var args []lua.Value
	if c.player != "" {
		args = append(args, lua.String(c.player))
	} else if c.hook == OnDig || c.hook == OnSlots {
		args = append(args, lua.Nil)
	}
	if !c.nowhere {
		args = append(args, placeValues(c.at)...)
	}
	switch {
	case c.hook == OnDig:
		m.set.hooks.dug = c
		args = append(args, m.decoded(c.data))
	case c.timer != nil:
		m.orderTimer(BlockOrder{Kind: EndTimer, At: c.at, Alarm: c.timer})
		args = append(args, lua.Number(c.timer.Elapsed())/protocol.TicksPerSecond)
	case c.caller != nil:
		c.caller.begin()
	}
	return args
}

const deedNotSaved = "what a call was told of could not be saved"

func (c *callback) requireDeed() string {
	if c.undone {
		return deedNotSaved
	}
	return ""
}

// undo drops the call, or its effects if it has been made. Effects that have been applied are undone with the deed.
func (c *callback) undo() { c.undone = true }

func placeValues(at terrain.BlockPos) []lua.Value {
	return []lua.Value{lua.Number(at.X), lua.Number(at.Y), lua.Number(at.Z)}
}

// end acts on the outcome of the call, whose effects have yet to be applied.
func (c *callback) end(out outcome) {
	m := c.mod
	m.set.hooks.dug = nil
	switch {
	case c.timer != nil && out.err != nil && m.set.retired: // it was not called
		c.timer.Snooze(shortSnooze)
	case c.timer != nil && out.err != nil:
		c.timer.Snooze(longSnooze)
	case c.timer != nil: // begin gave the first order
		c.effects.Upkeep[0].Repeats = len(out.results) > 0 && out.results[0] == lua.Bool(true)
		c.effects.onRevert(func() { c.timer.Snooze(shortSnooze) })
	case c.caller != nil:
		c.caller.end(c.effects, out)
	}
	m.finishChore(c)
}

// Bars returns why a player may not do a deed that a hook would hear of, or nothing.
func (h *Hooks) Bars(hook Hook, by Actor) string {
	switch m := h.mod; {
	case !h.Has(hook), m.box == nil && by.Admin:
		return ""
	case m.box == nil:
		return m.stopped()
	case m.swamped() || m.restsUntil > m.set.tick+maxDelay:
		return Busy
	}
	return ""
}

// Tell has a block's hook called in a later turn, if it has that hook. What no player has caused is a chore.
func (h *Hooks) Tell(hook Hook, by Actor, at terrain.BlockPos) {
	if h.Has(hook) {
		h.tell(hook, by, at)
	}
}

// TellOfDeed is [Hooks.Tell] for a deed that a mod may reward. The world calls undo if that cannot be saved.
func (h *Hooks) TellOfDeed(hook Hook, by Actor, at terrain.BlockPos) (undo func()) {
	if !h.Has(hook) {
		return func() {}
	}
	return h.tell(hook, by, at).undo
}

func (h *Hooks) tell(hook Hook, by Actor, at terrain.BlockPos) *callback {
	c := &callback{Hooks: h, hook: hook, player: by.Name, at: at}
	if hook == OnDig {
		c.data = h.mod.set.world.Memo(h.mod.savedName(), at).Value
	}
	if by.ID == 0 || !h.mod.enqueue(c.job()) {
		h.mod.addChore(c)
	}
	return c
}

// TellOfMeal has an item's on_eat called in a later turn, as [Hooks.TellOfDeed] does.
func (h *Hooks) TellOfMeal(by Actor) (undo func()) {
	c := &callback{Hooks: h, hook: OnEat, player: by.Name, ofItem: true, nowhere: true}
	h.mod.enqueue(c.job()) // Bars has seen that there is room
	return c.undo
}

// IsAuthor reports whether an author in the world's history is the mod that has these hooks.
func (h *Hooks) IsAuthor(author string) bool { return author == "mod:"+h.mod.source.Name }

// step is the last block with an on_step that a player stood on, and when.
type step struct {
	at   terrain.BlockPos
	tick protocol.Tick
}

// Stands notes that a player stands on the block at a place, and reports whether they did not in the last tick.
func (h *Hooks) Stands(player protocol.EntityID, at terrain.BlockPos) bool {
	s := h.mod.set
	last, stood := s.hooks.steps[player]
	s.hooks.steps[player] = step{at, s.tick}
	return !stood || last.at != at || last.tick+1 < s.tick
}

// AskToDig returns why a player may not dig a block, or nothing.
func (h *Hooks) AskToDig(by Actor, at terrain.BlockPos) string {
	if reason := h.Bars(OnDig, by); reason != "" {
		return reason
	}
	return h.ask(CanDig, by, at)
}

// AskOfSlot returns why CanPut or CanTake refuses an item in a slot, which counts from 0, or nothing.
func (h *Hooks) AskOfSlot(hook Hook, by Actor, at terrain.BlockPos, slot int, item string) string {
	if reason := h.Bars(OnSlots, by); reason != "" {
		return reason
	}
	return h.ask(hook, by, at, lua.Number(slot+1), lua.String(h.mod.set.catalogue.ShortName(item)))
}

func (h *Hooks) ask(hook Hook, by Actor, at terrain.BlockPos, more ...lua.Value) string {
	if !h.Has(hook) || h.mod.box == nil && by.Admin {
		return ""
	}
	args := func() []lua.Value { return slices.Concat([]lua.Value{lua.String(by.Name)}, placeValues(at), more) }
	_, refusal := h.mod.consult(h.run[hook], args)
	return refusal
}

// UseBlock has a block's on_use called in a later turn, and then answers the request. Otherwise it returns why not.
func (h *Hooks) UseBlock(by Actor, request protocol.RequestID, at terrain.BlockPos) string {
	return h.use(by, request, &callback{at: at})
}

// UseItem is the same for an item. The place is nil in the air.
func (h *Hooks) UseItem(by Actor, request protocol.RequestID, at *terrain.BlockPos) string {
	c := &callback{ofItem: true, nowhere: at == nil}
	if at != nil {
		c.at = *at
	}
	return h.use(by, request, c)
}

func (h *Hooks) use(by Actor, request protocol.RequestID, c *callback) string {
	c.Hooks, c.hook, c.player = h, OnUse, by.Name
	if reason := h.Bars(OnUse, Actor{}); reason != "" {
		return reason
	}
	if queued := h.mod.enqueue(c.job()); !queued {
		return Busy
	}
	c.caller = h.mod.owe(by.ID, request)
	return ""
}
