package scene

import (
	"math"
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

// part is some of a cell's columns: a bit for each of their coordinates on each axis. It has all heights, as
// an edit shades what is below it.
type part struct{ x, z uint32 }

var wholeCell = part{math.MaxUint32, math.MaxUint32}

// affects reports whether light from the part can reach the cell at a place in a neighbourhood.
func (p part) affects(i int) bool {
	near := [3]uint32{0x0000ffff, math.MaxUint32, 0xffff0000}
	return p.x&near[i%3] != 0 && p.z&near[i/9] != 0
}

// noteEdits queues the blocks that differ between two versions of a cell. It compares their palette indices, so it
// gives up if the old palette is not the start of the new one. It returns the part of the cell that they are in.
func (b *Builder) noteEdits(pos terrain.CellPos, from, to *terrain.Cell) (changedPart part) {
	if old, now := from.Palette(), to.Palette(); len(now) < len(old) || !slices.Equal(old, now[:len(old)]) {
		return wholeCell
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
			changedPart = part{changedPart.x | 1<<x, changedPart.z | 1<<z}
			select {
			case b.edits <- edit:
			default:
				return wholeCell
			}
		}
	}
	return changedPart
}
