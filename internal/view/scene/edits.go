package scene

import (
	"math/bits"
	"slices"

	"terrace.example/terrace/terrain"
)

// maxEdits bounds the edits that wait to be seen and heard. More would be a din.
const maxEdits = 32

// Edit is a block that has just changed.
type Edit struct {
	At       terrain.BlockPos
	From, To terrain.Block
}

// Edits gives the single edits near the player, for their sound and dust. Those not taken in time
// are left out.
func (b *Builder) Edits() <-chan Edit { return b.edits }

// noteEdits queues the blocks that differ between two versions of a cell. It compares their palette indices, so it
// gives up if the old palette is not the start of the new one.
func (b *Builder) noteEdits(pos terrain.CellPos, from, to *terrain.Cell) {
	if old, now := from.Palette(), to.Palette(); len(now) < len(old) || !slices.Equal(old, now[:len(old)]) {
		return
	}
	origin, before, after := pos.Origin(), from.Planes(), to.Planes()
	for column := range terrain.Columns {
		var changed uint32
		for p := range after {
			differs := after[p][column]
			if p < len(before) {
				differs ^= before[p][column]
			}
			changed |= differs
		}
		for ; changed != 0; changed &= changed - 1 {
			x, y, z := column%terrain.CellSize, bits.TrailingZeros32(changed), column/terrain.CellSize
			edit := Edit{At: origin.Offset(int32(x), int32(y), int32(z)), From: from.At(x, y, z), To: to.At(x, y, z)}
			select {
			case b.edits <- edit:
			default:
				return
			}
		}
	}
}
