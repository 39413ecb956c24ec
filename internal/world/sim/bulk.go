package sim

import (
	"cmp"
	"slices"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Reserve keeps everything else from changing some blocks while a bulk edit of them is prepared and saved.
// It replaces the last reservation, so the zero Reserve ends that.
type Reserve struct {
	// The blocks are those of the Box, if there is one, and of the Cells, which are in [CompareCells] order.
	Box   *terrain.Box
	Cells []terrain.CellPos
	// Author, if set, is a player's name. It is refused while the world is paused, in others' areas, and if a mod
	// objects to a fill of the Box or, if that is set, of the part of it that the player Edits.
	Author string
	Edits  *terrain.Box
	// Halts is the authors who are being rolled back. Their deeds are refused everywhere, and nature does
	// nothing for them.
	Halts []string
}

// CompareCells orders the cells of a [Reserve].
func CompareCells(a, b terrain.CellPos) int {
	return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z), cmp.Compare(a.Y, b.Y))
}

func (c *Reserve) contains(at terrain.BlockPos) bool {
	_, inCells := slices.BinarySearchFunc(c.Cells, at.Cell(0), CompareCells)
	return inCells || c.Box != nil && c.Box.Contains(at)
}

func (c *Reserve) halts(author string) bool {
	return len(c.Halts) > 0 && slices.Contains(c.Halts, names.Account(author))
}

func (c Reserve) apply(w *World) {
	if c.Box != nil {
		reason := w.CheckEdit(c.Author, *c.Box)
		if reason == "" {
			reason = w.askToFill(c.Author, *cmp.Or(c.Edits, c.Box))
		}
		if reason != "" {
			w.refuse(nil, 0, reason)
			return
		}
	}
	w.reserved = c
}

// Bulk records a prepared edit of the reserved blocks. They show, all at once, when it is saved.
type Bulk struct {
	Author  string
	Changes []terrain.Change
	// Digest is digest.Of the changes, which is too slow to work out here.
	Digest uint64
	// Data is the blocks' own data that changes with them, and Trail what history is to keep of that.
	Data  []PlacedDatum
	Trail []trail.Entry
	// Stirs, if set, is a box. The blocks on and around its faces are then told that a neighbour has changed.
	Stirs *terrain.Box
	// Rollback is set if the edit is one.
	Rollback *Rollback
	// Undoable is set if a player can undo it.
	Undoable *Undoable
}

// PlacedDatum is the own data of the block at a place.
type PlacedDatum struct {
	At terrain.BlockPos
	Datum
}

// Rollback is what taking an author's deeds back does, besides changing blocks and their data.
type Rollback struct {
	// Of is the author. The ticks that they have caused since the revision From are cancelled.
	Of   string
	From protocol.Revision
	// Debtor has to give back what is Owed.
	Debtor string
	Owed   trail.Items
	// Ticks is places where nature has moved for others, and may have been resting on what is taken back.
	Ticks []terrain.BlockPos
	// Restored is the blocks that come back, and that have a [Behaviour.RestoredDelay].
	Restored []Placement
}

func (c Bulk) apply(w *World) {
	tx := w.begin(nil, 0)
	tx.record = Record{Author: c.Author, Changes: c.Changes, Trail: c.Trail, Data: make([]Datum, 0, len(c.Data))}
	tx.record.onSaved = func() { c.show(w, tx.record.Revision) }
	for _, datum := range c.Data {
		tx.save(datum.Key, datum.Value)
	}
	if c.Rollback != nil {
		c.Rollback.applyTo(tx)
	}
	tx.noteBulkBuilt(&c)
	tx.saveTicks()
	w.enter(&tx.record, c.Digest)
}

func (r *Rollback) applyTo(tx *Tx) {
	ofAuthor := map[string]bool{} // which spellings are the author's
	for _, t := range tx.w.schedule.Plain() {
		if _, known := ofAuthor[t.Cause.author]; !known {
			ofAuthor[t.Cause.author] = names.Account(t.Cause.author) == r.Of
		}
		if t.Revision >= r.From && ofAuthor[t.Cause.author] {
			tx.cancel(t)
		}
	}
	for _, at := range r.Ticks {
		tx.Schedule(at, 1)
	}
	for _, p := range r.Restored {
		tx.Schedule(p.At, tx.w.RestoredDelay(p.Block))
	}
	tx.charge(r.Debtor, r.Owed)
}

// show brings what is in memory up to date with the saved edit, whose blocks have been swapped in.
func (c Bulk) show(w *World, revision protocol.Revision) {
	w.showData(c.Data)
	if c.Rollback != nil {
		w.forgetRolledBack(c.Rollback)
	}
	if r := &w.reserved; r.Box != nil {
		w.tellOfFill(r.Author, *cmp.Or(r.Edits, r.Box))
	}
	because := cause{c.Author, w.remember(&c, revision)}
	if c.Stirs != nil {
		w.stirAround(*c.Stirs, because)
	}
}

func (w *World) swapIn(change *terrain.Change) {
	switch c := w.cell(change.At.Cell(0)); {
	case c == nil:
	case c.ground == nil: // what is on its way is from before
		w.emit(Event{Kind: Unwanted, Cell: c.pos})
		w.emit(Event{Kind: Wanted, Cell: c.pos})
	default:
		if err := change.Apply(c.ground.Cell()); err != nil {
			panic(err) // this process packed it
		}
		c.ground = move.NewGround(c.ground.Cell())
		w.wakeCell(c)
	}
}
