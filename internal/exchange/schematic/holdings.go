package schematic

import (
	"cmp"
	"slices"

	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/terrain"
)

// holding is a chest or a sign, and what it holds as package contents encodes it.
type holding struct {
	at    terrain.BlockPos
	block terrain.Block
	saved []byte
}

// holdings is a file's chests and signs that hold something.
type holdings struct {
	held      []holding
	heldBytes int
	// leftEmpty counts those that were past the limits of what one edit may set.
	leftEmpty int
}

func (h *holdings) hold(at terrain.BlockPos, block terrain.Block, saved []byte) {
	switch {
	case saved == nil:
	case len(h.held) == clip.MaxValues || h.heldBytes+len(saved) > clip.MaxValueBytes:
		h.leftEmpty++
	default:
		h.held = append(h.held, holding{at, block, saved})
		h.heldBytes += len(saved)
	}
}

// fill gives the build's chests and signs what they hold, unless another region has put a block over them.
func (b *Build) fill(h holdings, placeOf func(terrain.BlockPos) terrain.BlockPos) {
	b.Data, b.LeftEmpty = map[terrain.BlockPos][]byte{}, h.leftEmpty
	for i := range h.held {
		h.held[i].at = placeOf(h.held[i].at)
	}
	slices.SortStableFunc(h.held, func(p, q holding) int { return compareCells(p.at.Cell(0), q.at.Cell(0)) })
	placed := newLookup(b)
	for _, holder := range h.held {
		if placed.at(holder.at) == holder.block {
			b.Data[holder.at] = holder.saved
		}
	}
}

// compareCells orders cells a column at a time, from the top down.
func compareCells(p, q terrain.CellPos) int {
	return cmp.Or(cmp.Compare(p.Z, q.Z), cmp.Compare(p.X, q.X), cmp.Compare(q.Y, p.Y))
}
