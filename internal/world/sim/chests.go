package sim

import (
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A chest is any block whose data is slots, which a player can open beside their inventory.

// OpenChest shows a block's data as slots, to the player who is using it.
func (tx *Tx) OpenChest(at terrain.BlockPos) error {
	w, e, data := tx.w, tx.record.By, tx.w.dataAt(at)
	if _, err := contents.DecodeChest(data.value); err != nil {
		return err
	}
	w.closeChest(e)
	w.hold(at.Cell(0))
	e.Player.chest = data
	data.viewers = append(data.viewers, e)
	w.emit(Event{Kind: BelongingsChanged, Entity: e})
	return nil
}

// SpillChest empties the slots in a block's data onto the ground.
func (tx *Tx) SpillChest(at terrain.BlockPos) error {
	slots, err := contents.DecodeChest(tx.Data(at))
	if err != nil {
		return err
	}
	tx.setChest(tx.w.dataAt(at), game.Chest{})
	tx.spill(protocol.Standing(at), slots[:])
	return nil
}

// Slots returns those in the data of the block whose hook is running.
func (tx *Tx) Slots(at terrain.BlockPos) (game.Chest, error) {
	return contents.DecodeChest(tx.Data(at))
}

// SetSlots replaces them with what the block itself has made of them. Nobody has taken anything, so a rollback takes
// the change back whole or, if another has changed the slots since, not at all.
func (tx *Tx) SetSlots(at terrain.BlockPos, slots game.Chest) {
	tx.SetData(at, contents.EncodeChest(slots))
}

// setChest changes the slots in some data, and notes the difference as what the author took.
func (tx *Tx) setChest(data *blockData, slots game.Chest) {
	before, _ := contents.DecodeChest(data.value)
	tx.setData(data, contents.EncodeChest(slots))
	entry := tx.trailOf(data)
	entry.Taken = entry.Taken.Plus(trail.In(before[:])...).Plus(trail.In(slots[:]).Reversed()...)
}

// PutBack returns a chest's saved data with the items that an entry took from it put back, as far as there is
// room, and those that it put in taken out. It also returns how much of that was done.
func PutBack(
	catalogue *game.Catalogue, block terrain.Block, value []byte, entry *trail.Entry,
) (restored []byte, done trail.Items) {
	slots, err := contents.DecodeChest(value)
	if err != nil || len(entry.Taken) == 0 {
		return value, nil
	}
	left, forAnything := entry.Taken.Reversed(), slots[:]
	if game.IsFurnace(block) {
		before, _ := contents.DecodeChest(entry.Before)
		for _, slot := range [...]int{game.ProductSlot, game.FuelSlot} {
			belongs := func(c trail.Count) bool { return c.Item == before[slot].Item || c.Item == slots[slot].Item }
			left = applyOnly(belongs, left, catalogue, slots[slot:slot+1])
		}
		forAnything = slots[:game.FuelSlot]
	}
	left = left.ApplyTo(catalogue, forAnything)
	return contents.EncodeChest(slots), entry.Taken.Plus(left...)
}

// applyOnly is [trail.Items.ApplyTo] for the items that pass a test. The others are left to do.
func applyOnly(
	passes func(trail.Count) bool, items trail.Items, catalogue *game.Catalogue, slots []game.Stack,
) (left trail.Items) {
	passing := slices.DeleteFunc(slices.Clone(items), func(c trail.Count) bool { return !passes(c) })
	others := slices.DeleteFunc(slices.Clone(items), passes)
	return others.Plus(passing.ApplyTo(catalogue, slots)...)
}

func (w *World) closeChest(e *Entity) {
	data := e.Player.chest
	if data == nil {
		return
	}
	e.Player.chest = nil
	data.viewers = slices.DeleteFunc(data.viewers, func(viewer *Entity) bool { return viewer == e })
	w.release(data.at.Cell(0))
	w.emit(Event{Kind: BelongingsChanged, Entity: e})
}

// checkChest closes a player's chest if it has gone, or is out of reach.
func (w *World) checkChest(e *Entity) {
	if data := e.Player.chest; data != nil && (w.dataKey(data.at) != data.key || !move.Reaches(e.Body.Pos, data.at)) {
		w.closeChest(e)
	}
}

func (w *World) showToViewers(data *blockData) {
	for _, e := range data.viewers {
		w.emit(Event{Kind: BelongingsChanged, Entity: e})
	}
}

// openChest returns the slots of the chest that the player has open, which was found whole when it was opened.
func (p *Player) openChest() game.Chest {
	slots, _ := contents.DecodeChest(p.chest.value)
	return slots
}
