package sim

import (
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// draft is a record being made. Whatever lasts is changed through one, so that it is saved with the
// rest of its command, or undone with it. Its changes take effect at once, so check first.
type draft struct {
	Record
	w      *World
	kits   []*Entity
	chests []*chest
}

func (w *World) draft(by *Entity, request protocol.RequestID) *draft {
	return &draft{Record: Record{By: by, Request: request}, w: w}
}

// set changes a block whose cell has arrived.
func (d *draft) set(at terrain.BlockPos, block terrain.Block) {
	c := d.w.cell(at.Cell(0))
	if before := c.ground.Cell().At(at.Local(0)); before != block {
		c.owners++ // so that it can be undone, and is never reloaded without it
		c.ground.Set(at, block)
		d.Changes = append(d.Changes, terrain.Change{At: at, Before: before, After: block})
	}
}

// inventory returns a player's, to be changed. The rest of their kit is saved with it.
func (d *draft) inventory(e *Entity) *game.Inventory {
	if w, p := d.w, e.Player; !slices.Contains(d.kits, e) {
		before := p.kit.Inventory
		d.kits, d.undo = append(d.kits, e), append(d.undo, func() {
			p.kit.Inventory = before
			w.equip(e)
		})
	}
	return &e.Player.kit.Inventory
}

// contents returns a chest's, to be changed.
func (d *draft) contents(c *chest) *game.Chest {
	if w := d.w; !slices.Contains(d.chests, c) {
		before := c.slots
		w.hold(c.at.Cell(0))
		d.chests, d.held, d.undo = append(d.chests, c), append(d.held, c.at.Cell(0)), append(d.undo, func() {
			c.slots = before
			w.showChest(c)
		})
	}
	return &c.slots
}

func (d *draft) commit() {
	w := d.w
	for _, e := range d.kits {
		d.Data = append(d.Data, Datum{KitKey(e.Name), w.equip(e)})
	}
	for _, c := range d.chests {
		d.Data = append(d.Data, Datum{chestKey(c.at), c.encode()})
		w.showChest(c)
	}
	w.record(&d.Record)
	for i := range d.Changes {
		w.emit(Event{Kind: Changed, Change: &d.Changes[i], Revision: w.revision})
		w.stir(d.Changes[i].At)
	}
}
