package sim

import (
	"cmp"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A chest is any block whose data is slots, which a player can open beside their inventory.

// maxViewers bounds the players who have one chest open, as each is sent every change to it.
const maxViewers = 64

// openableSlots returns how many of a block's slots players and mods can get at. While its mod is away that is none,
// as its rules cannot be asked.
func (w *World) openableSlots(block terrain.Block) int {
	if block.Info().Unknown {
		return 0
	}
	return w.behaviours.slotCount(block)
}

// OpenChest shows a block's data as slots, to the player who is using it.
func (tx *Tx) OpenChest(at terrain.BlockPos) error {
	return refusal(tx.w.openChest(tx.record.By, at, nil))
}

// loanOfSlots is how a mod has shown a player some slots, which then stay open at any distance.
type loanOfSlots struct {
	// offer is its [protocol.Belongings.ChestOffer].
	offer uint32
}

// showSlots gives a player a block's slots, for a form to show. It may call mods' vetoes.
func (w *World) showSlots(e *Entity, at terrain.BlockPos) { w.lendSlots(e, at, false) }

// lendSlots opens a block's slots for a mod, perhaps on a screen of their own, or tells the player why it cannot.
func (w *World) lendSlots(e *Entity, at terrain.BlockPos, withScreen bool) {
	var loan loanOfSlots
	if withScreen {
		w.upkeep.offers++
		loan.offer = w.upkeep.offers
	}
	if reason := w.openChest(e, at, &loan); reason != "" {
		w.tell(e, reason)
	}
}

// openChest returns why it cannot be opened, or nothing. The loan is nil if the player opens it themselves.
func (w *World) openChest(e *Entity, at terrain.BlockPos, loan *loanOfSlots) string {
	if reason := w.withholdsSlots(e, at, loan != nil); reason != "" {
		return reason
	}
	if block, _ := w.block(at); w.openableSlots(block) == 0 {
		return "there is no chest there"
	}
	if w.lacksData(at) {
		return notLoaded
	}
	data, news := w.dataAt(at), w.blockNews(mods.Open, e, at)
	if _, err := contents.DecodeChest(data.value); err != nil {
		return err.Error()
	}
	if len(data.viewers) >= maxViewers && e.Player.chest != data {
		return "too many players have that open; try again"
	}
	if reason := w.mods.Before(news); reason != "" {
		return reason
	}
	w.hold(at.Cell(0))
	w.closeChest(e)
	e.Player.chest = data
	data.viewers = append(data.viewers, e)
	if loan != nil {
		w.upkeep.lent[e.ID] = *loan
	}
	w.emit(Event{Kind: BelongingsChanged, Entity: e})
	w.mods.After(news)
	return ""
}

// withholdsSlots returns why a player may not get at the slots at a place just now, or nothing. Mods are not asked.
func (w *World) withholdsSlots(e *Entity, at terrain.BlockPos, lent bool) string {
	reason := w.halted(e)
	if block, _ := w.block(at); !w.behaviours.has(block, hasPublicSlots) {
		reason = w.forbids(e, terrain.BoxOf(at, at))
	}
	if lent {
		return cmp.Or(reason, w.unusable(at))
	}
	return cmp.Or(reason, w.unreachable(e, at))
}

func (w *World) isLent(e *Entity) bool {
	_, lent := w.upkeep.lent[e.ID]
	return lent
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
// room, and those that it put in taken out. It also returns how much of that was done. Any goroutine may call it.
func (w *World) PutBack(block terrain.Block, value []byte, entry *trail.Entry) (restored []byte, done trail.Items) {
	slots, err := contents.DecodeChest(value)
	if err != nil || len(entry.Taken) == 0 {
		return value, nil
	}
	catalogue, left, forAnything := w.Catalogue(), entry.Taken.Reversed(), slots[:]
	if behaviour := w.behaviours.slotsOf(block); behaviour != nil && behaviour.Slots > 0 {
		before, _ := contents.DecodeChest(entry.Before)
		forAnything = slots[:behaviour.Slots-behaviour.OwnSlots]
		for slot := behaviour.Slots - 1; slot >= len(forAnything); slot-- {
			belongs := func(c trail.Count) bool { return c.Item == before[slot].Item || c.Item == slots[slot].Item }
			left = applyOnly(belongs, left, catalogue, slots[slot:slot+1])
		}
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
	delete(w.upkeep.lent, e.ID)
	data.viewers = slices.DeleteFunc(data.viewers, func(viewer *Entity) bool { return viewer == e })
	w.release(data.at.Cell(0))
	w.emit(Event{Kind: BelongingsChanged, Entity: e})
}

// checkChest closes a player's chest if it has gone, or is out of reach.
func (w *World) checkChest(e *Entity) {
	data := e.Player.chest
	if data == nil {
		return
	}
	block, _ := w.block(data.at)
	if w.openableSlots(block) == 0 || !move.Reaches(e.Body.Pos, data.at) && !w.isLent(e) {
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
