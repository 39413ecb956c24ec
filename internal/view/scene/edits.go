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

// noteEdits finds them by their palette indices, which an edit leaves as they were elsewhere.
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
			select {
			case b.edits <- Edit{terrain.BlockPos{X: origin.X + int32(x), Y: origin.Y + int32(y), Z: origin.Z + int32(z)}, from.At(x, y, z), to.At(x, y, z)}:
			default:
				return
			}
		}
	}
}
