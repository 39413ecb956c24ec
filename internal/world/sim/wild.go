package sim

import (
	"slices"

	"terrace.example/terrace/terrain"
)

// A block is wild if nature put it where it is: the generator, or a sapling. Only wild blocks change by themselves.
//
// The block alone cannot tell, as a hedge is made of the same leaves as a tree. So each cell arrives with what its
// generator makes, and a block is wild if it is still that. Whatever was placed, pasted or converted differs from it,
// however long ago that was. The two exceptions are marked: a tree that has grown since, and a block that a builder has
// put just where the generator had the same.

// wildBlocks is a cell's [Arrive.Wild], which is unpacked only if it is asked about.
type wildBlocks struct {
	packed   terrain.Packed
	unpacked *terrain.Cell
}

// has reports whether the generator has a block at a place in the cell.
func (b *wildBlocks) has(at terrain.BlockPos, block terrain.Block) bool {
	if !slices.Contains(b.packed.Palette, block) {
		return false
	}
	if b.unpacked == nil {
		b.unpacked = new(terrain.Cell)
		_ = b.packed.Unpack(b.unpacked) // a damaged one is air
	}
	return b.unpacked.At(at.Local(0)) == block
}

// IsWild reports whether nature put the block at a place there. Unless the block is [Behaviour.Traced], one that was
// placed where the generator has the same counts too.
func (tx *Tx) IsWild(at terrain.BlockPos) bool {
	if !tx.Loaded(at) {
		return false
	}
	w, block := tx.w, tx.Block(at)
	if m := w.growth.markAt(at); m != unmarked && w.behaviours.isTraced(block) {
		return m == grown
	}
	return w.cell(at.Cell(0)).wild.has(at, block)
}

// Grow is [Tx.Set] for a block that is to be wild.
func (tx *Tx) Grow(at terrain.BlockPos, block terrain.Block) {
	tx.Set(at, block)
	if tx.w.behaviours.isTraced(block) {
		tx.mark(at, grown)
	}
}

// noteBuilt notes that the block at a place is not wild.
func (tx *Tx) noteBuilt(at terrain.BlockPos) {
	if tx.w.behaviours.isTraced(tx.Block(at)) && tx.IsWild(at) {
		tx.mark(at, built)
	}
}

// maxBlindCells is how many cells of a bulk edit are marked without knowing whether they need it.
const maxBlindCells = 16

// noteBulkBuilt does the same for a bulk edit, unless that only takes another back. The generator's blocks are not
// known in a cell that has not arrived, so all that is traced there is marked, in a few such cells.
func (tx *Tx) noteBulkBuilt(c *Bulk) {
	if c.Rollback != nil || c.Undoable != nil && c.Undoable.Reverses != 0 {
		return
	}
	w, blind := tx.w, 0
	for _, change := range c.Changes {
		if change.Bulk == nil || !slices.ContainsFunc(change.Bulk.After.Palette, w.behaviours.isTraced) {
			continue
		}
		pos := change.At.Cell(0)
		switch {
		case !w.lacksCell(pos):
			tx.markBuiltIn(pos, change.Bulk.After, w.cell(pos).wild.has)
		case blind < maxBlindCells:
			blind++
			tx.markBuiltIn(pos, change.Bulk.After, func(terrain.BlockPos, terrain.Block) bool { return true })
		case w.growth.hasMarksIn(pos):
			tx.markBuiltIn(pos, change.Bulk.After, func(terrain.BlockPos, terrain.Block) bool { return false })
		}
	}
}

// markBuiltIn marks the traced blocks of a cell's patch that would otherwise be wild.
func (tx *Tx) markBuiltIn(
	pos terrain.CellPos, packed terrain.Packed, isGenerated func(terrain.BlockPos, terrain.Block) bool,
) {
	var patch terrain.Cell
	var traced terrain.Mask
	_ = packed.Unpack(&patch) // this process packed it
	patch.Select(&traced, tx.w.behaviours.isTraced)
	for _, at := range appendPlaces(nil, pos, &traced) {
		if tx.w.growth.markAt(at) == grown || isGenerated(at, patch.At(at.Local(0))) {
			tx.mark(at, built)
		}
	}
}

// UpholdsBuilding reports whether anything that is not wild is fixed to the block at a place.
func (tx *Tx) UpholdsBuilding(at terrain.BlockPos) bool {
	for _, other := range neighbourhood(at) {
		block := tx.Block(other)
		isFixed := func(b *Behaviour) bool { return b.Support != nil && slices.Contains(b.Support(other, block), at) }
		if slices.ContainsFunc(tx.w.behaviours.of(block), isFixed) && !tx.IsWild(other) {
			return true
		}
	}
	return false
}
