package terrain

import (
	"iter"
	"math"
)

// Box is a range of blocks that includes both corners.
type Box struct{ Min, Max BlockPos }

// BoxOf returns the box with two opposite corners, given in any order.
func BoxOf(a, b BlockPos) Box {
	return Box{
		BlockPos{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)},
		BlockPos{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)},
	}
}

// Contains reports whether the block is in the box.
func (b Box) Contains(p BlockPos) bool {
	return p.X >= b.Min.X && p.X <= b.Max.X && p.Y >= b.Min.Y && p.Y <= b.Max.Y && p.Z >= b.Min.Z && p.Z <= b.Max.Z
}

// Volume returns the number of blocks, or the largest int64 if there are more.
func (b Box) Volume() int64 { return volume(b.Min, b.Max) }

// CellCount returns how many cells [Box.Cells] yields, or the largest int64 if there are more.
func (b Box) CellCount() int64 {
	low, high := b.Min.Cell(0), b.Max.Cell(0)
	return volume(BlockPos{low.X, low.Y, low.Z}, BlockPos{high.X, high.Y, high.Z})
}

func volume(low, high BlockPos) int64 {
	area := (int64(high.X) - int64(low.X) + 1) * (int64(high.Z) - int64(low.Z) + 1)
	if height := int64(high.Y) - int64(low.Y) + 1; area <= math.MaxInt64/height {
		return area * height
	}
	return math.MaxInt64
}

// Cells yields the level-0 cells that the box touches, a column at a time, each from the top.
func (b Box) Cells() iter.Seq[CellPos] {
	low, high := b.Min.Cell(0), b.Max.Cell(0)
	return func(yield func(CellPos) bool) {
		for z := low.Z; z <= high.Z; z++ {
			for x := low.X; x <= high.X; x++ {
				for y := high.Y; y >= low.Y; y-- {
					if !yield(CellPos{X: x, Y: y, Z: z}) {
						return
					}
				}
			}
		}
	}
}

// Mask sets dst to the blocks of a level-0 cell that are in the box.
func (b Box) Mask(dst *Mask, cell CellPos) {
	o := cell.Origin()
	*dst = Mask{}
	bits := span(b.Min.Y-o.Y, b.Max.Y-o.Y+1)
	for z := max(b.Min.Z-o.Z, 0); z <= min(b.Max.Z-o.Z, CellSize-1); z++ {
		for x := max(b.Min.X-o.X, 0); x <= min(b.Max.X-o.X, CellSize-1); x++ {
			dst[z*CellSize+x] = bits
		}
	}
}
