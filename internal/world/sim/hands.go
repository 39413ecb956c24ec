package sim

import (
	"cmp"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/move"
)

// hands is a copy of all the slots that a player can reach, to try a change on.
type hands struct {
	catalogue *game.Catalogue
	slots     [game.HeadSlot + game.OutfitSlots]game.Stack
	by        *Entity
	// chest is what gives the open chest its slots, or nil if none is open.
	chest *Behaviour
	// data is that chest's. A mod that stops while it is asked about a slot may close the chest meanwhile.
	data *blockData
	// verdicts is what MayPut has said so far, and objection the last reason that it gave.
	verdicts  map[placedItem]error
	objection string
}

type placedItem struct {
	slot int
	item string
}

// handsOf returns a player's hands, or else why they cannot take from a slot.
func (w *World) handsOf(e *Entity, from game.Slot) (*hands, string) {
	w.checkChest(e)
	h, p := &hands{catalogue: w.catalogue, by: e}, e.Player
	copy(h.slots[:], p.kit.Inventory[:])
	copy(h.slots[game.HeadSlot:], p.kit.Outfit[:])
	if p.chest != nil {
		if reason := w.withholdsSlots(e, p.chest.at, w.isLent(e)); reason != "" {
			return nil, reason
		}
		block, _ := w.block(p.chest.at)
		h.chest, h.data, h.verdicts = w.behaviours.slotsOf(block), p.chest, map[placedItem]error{}
		chest := p.openChest()
		copy(h.slots[game.FirstChestSlot:], chest[:])
	}
	if !h.has(from) || h.slots[from].Count == 0 {
		return nil, "there is nothing in that slot"
	}
	return h, ""
}

func inChest(slot game.Slot) bool { return slot >= game.FirstChestSlot && slot < game.HeadSlot }

func (h *hands) has(slot game.Slot) bool {
	return int(slot) < len(h.slots) && (h.chest != nil || !inChest(slot))
}

// takes reports whether an item may be put in a slot.
func (h *hands) takes(slot game.Slot, name string) bool {
	if slot >= game.HeadSlot {
		item, _ := h.catalogue.Item(name)
		return item.Worn == slot
	}
	return !inChest(slot) || h.chestTakes(placedItem{int(slot - game.FirstChestSlot), name})
}

func (h *hands) chestTakes(put placedItem) bool {
	switch b := h.chest; {
	case b.Slots > 0 && put.slot >= b.Slots, b.Takes != nil && !b.Takes(h.catalogue, put.slot, put.item):
		return false
	case b.MayPut == nil:
		return true
	}
	verdict, asked := h.verdicts[put]
	if !asked {
		verdict = h.chest.MayPut(h.by, h.data.at, put.slot, put.item)
		h.verdicts[put] = verdict
	}
	if verdict != nil {
		h.objection = verdict.Error()
	}
	return verdict == nil
}

// barsChange returns why mods refuse what has been tried on the open chest, or nothing.
func (w *World) barsChange(h *hands) string {
	if h.chest == nil {
		return ""
	}
	if h.by.Player.chest != h.data {
		return "that chest has closed"
	}
	at, before := h.data.at, h.by.Player.openChest()
	after := game.Chest(h.slots[game.FirstChestSlot:game.HeadSlot])
	if before == after {
		return ""
	}
	// The land may have been claimed since it was opened.
	if reason := w.mods.Before(w.blockNews(mods.Open, h.by, at)); reason != "" || h.chest.MayTake == nil {
		return reason
	}
	for slot, was := range before {
		if was.Count > after[slot].Count || was.Count > 0 && differ(after[slot], was) {
			if err := h.chest.MayTake(h.by, at, slot, was.Item); err != nil {
				return err.Error()
			}
		}
	}
	return ""
}

// keepHands makes a change that was tried on a player's hands real.
func (tx *Tx) keepHands(h *hands) {
	by := tx.record.By
	has := tx.possessions(by)
	has.Inventory = game.Inventory(h.slots[:game.InventorySlots])
	has.Outfit = game.Outfit(h.slots[game.HeadSlot:])
	chest := game.Chest(h.slots[game.FirstChestSlot:game.HeadSlot])
	if h.chest == nil || chest == by.Player.openChest() {
		return
	}
	tx.setChest(by.Player.chest, chest)
	tx.origin = by.Player.chest.at
	tx.runHooks(stockedHook, tx.origin, tx.Block(tx.origin))
}

// across returns the first slot on the other side from one, and the one after the last. What can be worn is put on, if
// no chest is open and its slot is free.
func (h *hands) across(from game.Slot, name string) (first, end game.Slot) {
	item, _ := h.catalogue.Item(name)
	switch {
	case from >= game.FirstChestSlot:
		return 0, game.InventorySlots
	case h.chest != nil:
		return game.FirstChestSlot, game.HeadSlot
	case item.Worn != 0 && h.slots[item.Worn].Count == 0:
		return item.Worn, item.Worn + 1
	case from < game.HotbarSlots:
		return game.HotbarSlots, game.InventorySlots
	}
	return 0, game.HotbarSlots
}

// takesAcross reports whether any slot on the other side from one takes an item.
func (h *hands) takesAcross(from game.Slot, name string) bool {
	first, end := h.across(from, name)
	for to := first; to < end; to++ {
		if h.takes(to, name) {
			return true
		}
	}
	return false
}

// moveAcross adds a stack to the slots that take it on the other side from one, and returns what is left.
func (h *hands) moveAcross(from game.Slot, stack game.Stack) game.Stack {
	first, end := h.across(from, stack.Item)
	for _, empty := range []bool{false, true} {
		for to := first; to < end && stack.Count > 0; to++ {
			if empty == (h.slots[to].Count == 0) && h.takes(to, stack.Item) {
				h.catalogue.Merge(&h.slots[to], &stack)
			}
		}
	}
	return stack
}

func (h *hands) misplaced(item string) string {
	return cmp.Or(h.objection, "that is no place for "+words.One(item))
}

// move takes up to count items from one slot to another, or returns why it cannot.
func (h *hands) move(from, to game.Slot, count int) string {
	before, source := h.slots, &h.slots[from]
	part := source.Split(count)
	switch {
	case to == game.Across && !h.takesAcross(from, part.Item):
		return h.misplaced(part.Item)
	case to == game.Across:
		part = h.moveAcross(from, part)
	case !h.takes(to, part.Item):
		return h.misplaced(part.Item)
	case source.Count > 0 || !differ(h.slots[to], part) && to < game.HeadSlot || h.slots[to].Count == 0:
		h.catalogue.Merge(&h.slots[to], &part)
	case !h.takes(from, h.slots[to].Item):
		return h.misplaced(h.slots[to].Item)
	default:
		part, h.slots[to] = h.slots[to], part
	}
	if part.Count > 0 {
		part.Count += source.Count
		*source = part
	}
	if h.slots == before && (to == game.Across || to < game.HeadSlot) {
		return game.ErrFull.Error()
	}
	return ""
}

// withHands does a deed once mods' changes to the player's open chest, if they have one, are applied.
func (w *World) withHands(e *Entity, c Act, deed func(*Entity, Act) string) string {
	if e.Player.chest == nil {
		return deed(e, c)
	}
	return w.afterMods(e, c.ID, e.Player.chest.at, func() string { return deed(e, c) })
}

func (w *World) moveStack(e *Entity, c Act) string { return w.withHands(e, c, w.moveStackNow) }
func (w *World) throw(e *Entity, c Act) string     { return w.withHands(e, c, w.throwNow) }

func (w *World) moveStackNow(e *Entity, c Act) string {
	h, reason := w.handsOf(e, c.From)
	switch {
	case reason != "":
		return reason
	case c.To != game.Across && !h.has(c.To):
		return "there is no such slot"
	case c.To == c.From || c.Number == 0:
		return w.done(e, c)
	}
	moved, outfit := h.slots[c.From].Item, e.Player.kit.Outfit
	if reason := h.move(c.From, c.To, int(c.Number)); reason != "" {
		return reason
	}
	if reason := w.barsChange(h); reason != "" {
		return reason
	}
	tx := w.begin(e, c.ID)
	tx.keepHands(h)
	if inChest(c.From) && !inChest(c.To) {
		tx.Achieve(e, h.takingFrom(c.From)+moved)
	}
	if c.From < game.HeadSlot && outfit != e.Player.kit.Outfit {
		tx.Achieve(e, "wear "+moved)
	}
	tx.finish()
	return ""
}

// takingFrom returns the start of the feat of taking an item from a slot of the open chest.
func (h *hands) takingFrom(slot game.Slot) string {
	if h.chest.Makes != nil && h.chest.Makes(int(slot-game.FirstChestSlot)) {
		return "make "
	}
	return finding
}

func (w *World) throwNow(e *Entity, c Act) string {
	h, reason := w.handsOf(e, c.From)
	if reason != "" {
		return reason
	} else if c.Number == 0 {
		return w.done(e, c)
	}
	thrown := h.slots[c.From].Split(int(c.Number))
	if reason := w.barsChange(h); reason != "" {
		return reason
	}
	from := e.Body.Pos
	from[1] += move.EyeHeight * 3 / 4
	tx := w.begin(e, c.ID)
	tx.toss(tx.pileOf(from, thrown), headingOf(e.Look.Yaw).hop(throwSpeed), thrownTicks)
	tx.keepHands(h)
	tx.finish()
	return ""
}

// differ reports whether a slot holds something that a stack cannot be merged with.
func differ(slot, stack game.Stack) bool {
	return slot.Count > 0 && (slot.Item != stack.Item || slot.Wear != stack.Wear)
}
