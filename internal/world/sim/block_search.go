package sim

import (
	"math/bits"
	"slices"

	"terrace.example/terrace/terrain"
)

// Peek returns the block at a place, and whether that is loaded.
func (tx *Tx) Peek(at terrain.BlockPos) (terrain.Block, bool) { return tx.Block(at), tx.Loaded(at) }

// Find returns the places in a small box whose blocks match, as far as they are loaded. It reads whole columns, so it
// is far quicker than asking for each block, and a cell that has no such block costs only a look at its palette.
func (tx *Tx) Find(box terrain.Box, match func(terrain.Block) bool) (found []terrain.BlockPos) {
	for pos := range box.Cells() {
		if !tx.Loaded(pos.Origin()) {
			continue
		}
		cell := tx.w.cell(pos).ground.Cell()
		if !slices.ContainsFunc(cell.Palette(), match) {
			continue
		}
		var matching, inside terrain.Mask
		cell.Select(&matching, match)
		box.Mask(&inside, pos)
		matching.And(&inside)
		found = appendPlaces(found, pos, &matching)
	}
	return found
}

// appendPlaces appends those of a set of a cell's blocks.
func appendPlaces(places []terrain.BlockPos, pos terrain.CellPos, set *terrain.Mask) []terrain.BlockPos {
	origin := pos.Origin()
	for i, column := range set {
		for ; column != 0; column &= column - 1 {
			x, y, z := i%terrain.CellSize, bits.TrailingZeros32(column), i/terrain.CellSize
			places = append(places, origin.Offset(int32(x), int32(y), int32(z)))
		}
	}
	return places
}
