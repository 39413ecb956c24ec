package sim

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/terrain"
)

// hands is a copy of all the slots that a player can reach, to try a change on.
type hands struct {
	slots [game.InventorySlots + game.ChestSlots]game.Stack
	count game.Slot
}

// handsOf returns a player's hands, or else why they cannot take from a slot.
func (w *World) handsOf(e *Entity, from game.Slot) (*hands, string) {
	w.checkChest(e)
	h := &hands{count: game.InventorySlots}
	copy(h.slots[:], e.Player.kit.Inventory[:])
	if e.Player.chest != nil {
		if reason := w.untouchable(e, e.Player.chest.at); reason != "" {
			return nil, reason
		}
		chest := e.Player.openChest()
		copy(h.slots[game.FirstChestSlot:], chest[:])
		h.count += game.ChestSlots
	}
	if from >= h.count || h.slots[from].Count == 0 {
		return nil, "there is nothing in that slot"
	}
	return h, ""
}

// keepHands makes a change that was tried on a player's hands real.
func (tx *Tx) keepHands(h *hands) {
	by := tx.record.By
	*tx.inventory(by) = game.Inventory(h.slots[:game.InventorySlots])
	if chest := game.Chest(h.slots[game.FirstChestSlot:]); by.Player.chest != nil && chest != by.Player.openChest() {
		tx.setChest(by.Player.chest, chest)
	}
}

// across returns the slots on the other side from one.
func (h *hands) across(from game.Slot) []game.Stack {
	switch {
	case from >= game.FirstChestSlot:
		return h.slots[:game.InventorySlots]
	case h.count > game.FirstChestSlot:
		return h.slots[game.FirstChestSlot:]
	case from < game.HotbarSlots:
		return h.slots[game.HotbarSlots:game.InventorySlots]
	}
	return h.slots[:game.HotbarSlots]
}

func (w *World) moveStack(e *Entity, c Act) string {
	h, reason := w.handsOf(e, c.From)
	switch {
	case reason != "":
		return reason
	case c.To != game.Across && c.To >= h.count:
		return "there is no such slot"
	case c.To == c.From || c.Number == 0:
		return w.done(e, c)
	}
	before, from := *h, &h.slots[c.From]
	part := from.Split(int(c.Number))
	if c.To == game.Across {
		part = w.catalogue.Add(h.across(c.From), part)
	} else if to := &h.slots[c.To]; from.Count == 0 && differ(*to, part) {
		part, *to = *to, part
	} else {
		w.catalogue.Merge(to, &part)
	}
	if part.Count > 0 {
		part.Count += from.Count
		*from = part
	}
	if *h == before {
		return game.ErrFull.Error()
	}
	tx := w.begin(e, c.ID)
	tx.keepHands(h)
	tx.finish()
	return ""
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

func (w *World) craft(e *Entity, c Act) string {
	trial := e.Player.kit.Inventory
	stations := w.catalogue.Stations(e.Body.Pos.Block(), func(at terrain.BlockPos) terrain.Block {
		block, _ := w.block(at)
		return block
	})
	if err := w.catalogue.Craft(&trial, int(c.Number), stations); err != nil {
		return err.Error()
	}
	tx := w.begin(e, c.ID)
	*tx.inventory(e) = trial
	tx.finish()
	return ""
}

// differ reports whether a slot holds something that a stack cannot be merged with.
func differ(slot, stack game.Stack) bool {
	return slot.Count > 0 && (slot.Item != stack.Item || slot.Wear != stack.Wear)
}
