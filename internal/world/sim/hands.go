package sim

import (
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/terrain"
)

// hands is a copy of all the slots that a player can reach, to try a change on.
type hands struct {
	catalogue *game.Catalogue
	slots     [game.HeadSlot + game.OutfitSlots]game.Stack
	// hasChest is set if one is open. The others are then its block, and what that does.
	hasChest   bool
	block      terrain.Block
	behaviours []*Behaviour
}

// handsOf returns a player's hands, or else why they cannot take from a slot.
func (w *World) handsOf(e *Entity, from game.Slot) (*hands, string) {
	w.checkChest(e)
	h, p := &hands{catalogue: w.catalogue}, e.Player
	copy(h.slots[:], p.kit.Inventory[:])
	copy(h.slots[game.HeadSlot:], p.kit.Outfit[:])
	if p.chest != nil {
		if reason := w.untouchable(e, p.chest.at); reason != "" {
			return nil, reason
		}
		h.hasChest = true
		h.block, _ = w.block(p.chest.at)
		h.behaviours = w.behaviours.of(h.block)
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
	return int(slot) < len(h.slots) && (h.hasChest || !inChest(slot))
}

// takes reports whether an item may be put in a slot.
func (h *hands) takes(slot game.Slot, name string) bool {
	if slot >= game.HeadSlot {
		item, _ := h.catalogue.Item(name)
		return item.Worn == slot
	}
	refuses := func(b *Behaviour) bool {
		return b.Takes != nil && !b.Takes(h.catalogue, int(slot-game.FirstChestSlot), name)
	}
	return !inChest(slot) || !slices.ContainsFunc(h.behaviours, refuses)
}

// keepHands makes a change that was tried on a player's hands real.
func (tx *Tx) keepHands(h *hands) {
	by := tx.record.By
	has := tx.possessions(by)
	has.Inventory = game.Inventory(h.slots[:game.InventorySlots])
	has.Outfit = game.Outfit(h.slots[game.HeadSlot:])
	chest := game.Chest(h.slots[game.FirstChestSlot:game.HeadSlot])
	if !h.hasChest || chest == by.Player.openChest() {
		return
	}
	tx.setChest(by.Player.chest, chest)
	tx.origin = by.Player.chest.at
	for _, behaviour := range h.behaviours {
		if behaviour.Stocked != nil {
			behaviour.Stocked(tx, tx.origin)
		}
	}
}

// across returns the first slot on the other side from one, and the one after the last. What can be worn is put on, if
// no chest is open and its slot is free.
func (h *hands) across(from game.Slot, name string) (first, end game.Slot) {
	item, _ := h.catalogue.Item(name)
	switch {
	case from >= game.FirstChestSlot:
		return 0, game.InventorySlots
	case h.hasChest:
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

func misplaced(item string) string { return "that is no place for " + words.One(item) }

// move takes up to count items from one slot to another, or returns why it cannot.
func (h *hands) move(from, to game.Slot, count int) string {
	before, source := h.slots, &h.slots[from]
	part := source.Split(count)
	switch {
	case to == game.Across && !h.takesAcross(from, part.Item):
		return misplaced(part.Item)
	case to == game.Across:
		part = h.moveAcross(from, part)
	case !h.takes(to, part.Item):
		return misplaced(part.Item)
	case source.Count > 0 || !differ(h.slots[to], part) && to < game.HeadSlot || h.slots[to].Count == 0:
		h.catalogue.Merge(&h.slots[to], &part)
	case !h.takes(from, h.slots[to].Item):
		return misplaced(h.slots[to].Item)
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

func (w *World) moveStack(e *Entity, c Act) string {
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
	if game.IsFurnace(h.block) && slot == game.FirstChestSlot+game.ProductSlot {
		return "make "
	}
	return finding
}

func (w *World) throw(e *Entity, c Act) string {
	h, reason := w.handsOf(e, c.From)
	if reason != "" {
		return reason
	} else if c.Number == 0 {
		return w.done(e, c)
	}
	thrown := h.slots[c.From].Split(int(c.Number))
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
