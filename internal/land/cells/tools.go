package cells

import (
	"context"
	"slices"

	"terrace.example/terrace/terrain"
)

// Replace returns the edit that changes each block of a box to what a function makes of it. The function returns
// [terrain.Keep] for a block that is to stay. The caller bounds the box.
func Replace(author string, box terrain.Box, with func(terrain.Block) terrain.Block) Bulk {
	paint := func(pos terrain.CellPos, now, patch *terrain.Cell) error {
		var inside, found terrain.Mask
		box.Mask(&inside, pos)
		for _, old := range now.Palette() {
			if block := with(old); block != terrain.Keep {
				now.Find(&found, old)
				found.And(&inside)
				patch.Fill(&found, block)
			}
		}
		return nil
	}
	return Bulk{Author: author, Cells: slices.Collect(box.Cells()), Box: &box, Paint: paint}
}

// Hollow returns the edit that empties what is solid in a box, and leaves it a skin one block thick. The skin is the
// blocks on the box's faces, and those that touch anything but whole blocks. The caller bounds the box.
func Hollow(author string, box terrain.Box) Bulk {
	inner := terrain.Box{Min: box.Min.Offset(1, 1, 1), Max: box.Max.Offset(-1, -1, -1)}
	var survey Survey
	paint := func(pos terrain.CellPos, _, patch *terrain.Cell) error {
		var buried terrain.Mask
		inner.Mask(&buried, pos)
		survey.keepBuried(&buried, pos)
		patch.Fill(&buried, terrain.Air)
		return nil
	}
	look := func(ctx context.Context, c *Cache) error {
		return c.Visit(ctx, "prepare a bulk edit", box.Cells(), survey.Keep)
	}
	return Bulk{Author: author, Cells: slices.Collect(box.Cells()), Box: &box, Look: look, Paint: paint}
}

// isWhole reports whether a block fills its place, and does nothing when it is used.
func isWhole(b terrain.Block) bool {
	whole := terrain.Extent{Max: [3]uint8{16, 16, 16}}
	return slices.Contains(b.Info().Collision, whole) && !b.Has(terrain.Usable)
}

// keepBuried takes out of a set of a cell's blocks all but the whole ones that have a whole block on every side.
func (s *Survey) keepBuried(set *terrain.Mask, pos terrain.CellPos) {
	whole := func(x, y, z int32) *terrain.Mask {
		found := new(terrain.Mask)
		s.Cell(pos.Offset(x, y, z)).Select(found, isWhole)
		return found
	}
	here, below, above := whole(0, 0, 0), whole(0, -1, 0), whole(0, 1, 0)
	alongX := [...]*terrain.Mask{whole(-1, 0, 0), here, whole(1, 0, 0)}
	alongZ := [...]*terrain.Mask{whole(0, 0, -1), here, whole(0, 0, 1)}
	for i := range set {
		x, z := i%size, i/size
		set[i] &= here[i] & (here[i]<<1 | below[i]>>(size-1)) & (here[i]>>1 | above[i]<<(size-1))
		for _, step := range [...]int{size - 1, size + 1} {
			set[i] &= alongX[(x+step)/size][z*size+(x+step)%size] & alongZ[(z+step)/size][(z+step)%size*size+x]
		}
	}
}

// Fill returns the edit that makes a box all one block. The caller bounds the box.
func Fill(author string, box terrain.Box, block terrain.Block) Bulk {
	paint := func(pos terrain.CellPos, _, patch *terrain.Cell) error {
		var inside terrain.Mask
		box.Mask(&inside, pos)
		patch.Fill(&inside, block)
		return nil
	}
	return Bulk{Author: author, Cells: slices.Collect(box.Cells()), Box: &box, Paint: paint}
}
