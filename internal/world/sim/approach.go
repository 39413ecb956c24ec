package sim

import (
	"math/bits"
	"slices"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Every approachTicks, a player in survival approaches up to maxApproached blocks within approachBlocks of them.
const approachTicks, approachBlocks, maxApproached = protocol.TicksPerSecond, 7, 4

func (t *behaviourTable) awaitsApproach(block terrain.Block) bool {
	return slices.ContainsFunc(t.of(block), func(b *Behaviour) bool { return b.Approached != nil })
}

// approach runs the Approached hooks of the blocks around a player. A cell that has none costs a look at its palette.
func (w *World) approach(e *Entity) {
	if p := e.Player; p.lived%approachTicks != 0 || !p.survival() || w.halted(e) != "" || !w.maySave() {
		return
	}
	const r = approachBlocks
	feet, near := e.Body.Pos.Block(), footing{w, &e.recent}
	box := terrain.BoxOf(feet.Offset(-r, -r, -r), feet.Offset(r, r, r))
	var found []terrain.BlockPos
	for pos := range box.Cells() {
		ground := near.Ground(pos)
		if ground != nil && slices.ContainsFunc(ground.Cell().Palette(), w.behaviours.awaitsApproach) {
			found = w.appendAwaiting(found, ground.Cell(), pos, box)
		}
	}
	for _, at := range found {
		tx := w.beginNatural(noCause) // so no rollback takes it back, and lets it happen twice
		tx.origin, tx.heeds = at, e.Name
		for _, behaviour := range w.behaviours.of(tx.Block(at)) {
			if behaviour.Approached != nil && tx.Check(at) == nil {
				behaviour.Approached(tx, at)
			}
		}
		tx.finish()
	}
}

// appendAwaiting adds the blocks of a cell that are in a box and have an Approached hook, up to maxApproached in all.
func (w *World) appendAwaiting(
	found []terrain.BlockPos, blocks *terrain.Cell, pos terrain.CellPos, box terrain.Box,
) []terrain.BlockPos {
	var awaiting, inBox terrain.Mask
	blocks.Select(&awaiting, w.behaviours.awaitsApproach)
	box.Mask(&inBox, pos)
	awaiting.And(&inBox)
	for i, column := range &awaiting {
		for ; column != 0 && len(found) < maxApproached; column &= column - 1 {
			x, y, z := i%terrain.CellSize, bits.TrailingZeros32(column), i/terrain.CellSize
			found = append(found, pos.Origin().Offset(int32(x), int32(y), int32(z)))
		}
	}
	return found
}
