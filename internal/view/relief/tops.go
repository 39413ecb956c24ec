package relief

import (
	"math/bits"
	"slices"

	"terrace.example/terrace/terrain"
)

const (
	size = terrain.CellSize
	// woodLOD is the first level whose blocks are too large to be single trees, so that their leaves count as ground.
	woodLOD = 3
)

// Tops is a cell as seen from above. It never changes.
type Tops [terrain.Columns]column

// column is six bits of its ground, six of its crown and four of its water.
type column uint16

// shallow is a column's water if any of it says that it is shallow. No other column has so much.
const shallow = 15

func newColumn(ground, crown, water int) column { return column(ground | crown<<6 | water<<12) }

// ground returns the top of the land, water or roof, and crown also counts the leaves over it. Both are in blocks
// above the cell's floor, and zero means that there is no such block.
func (c column) ground() int { return int(c & 63) }
func (c column) crown() int  { return int(c >> 6 & 63) }

// water returns how many blocks of water there are, as far as anyone could see down.
func (c column) water() int { return int(c >> 12) }

var (
	// solid serves the many cells that are all underground.
	solid = func() *Tops {
		var t Tops
		for i := range t {
			t[i] = newColumn(size, size, 0)
		}
		return &t
	}()
	shallowWater, _ = terrain.BlockNamed("water:shallow")
)

// TopsOf returns the tops of a cell, or nil if nothing in it casts a shadow.
func TopsOf(cell *terrain.Cell, lod terrain.LOD) *Tops {
	isBulky := func(b terrain.Block) bool { return countsAsLand(b, lod) }
	if !slices.ContainsFunc(cell.Palette(), isBulky) {
		return nil
	}
	var bulk, leaves, water, shallows terrain.Mask
	cell.Select(&bulk, isBulky)
	cell.Select(&leaves, func(b terrain.Block) bool { return lod < woodLOD && b.Shape() == terrain.ShapeFoliage })
	cell.Select(&water, isWater)
	cell.Find(&shallows, shallowWater)
	var t Tops
	for i := range t {
		wet := min(bits.OnesCount32(water[i]), shallow-1)
		if shallows[i] != 0 && lod > 1 { // a block is too large to tell how shallow
			wet = shallow
		}
		t[i] = newColumn(bits.Len32(bulk[i]&^leaves[i]), bits.Len32(bulk[i]), wet)
	}
	if t == *solid {
		return solid
	}
	return new(t)
}

func isWater(b terrain.Block) bool {
	return b.Liquid() != terrain.Air && !b.Has(terrain.Burning)
}

// countsAsLand reports whether a block of some level fills enough of its place to cast a whole block's shadow.
func countsAsLand(b terrain.Block, lod terrain.LOD) bool {
	switch b.Shape() {
	case terrain.ShapeCube, terrain.ShapeFoliage, terrain.ShapeLiquid, terrain.ShapeSlab, terrain.ShapeStairs:
		return true
	case terrain.ShapeBulky:
		return lod > 0 || slices.ContainsFunc(b.Info().Boxes, isThick)
	default:
		return b.Info().Submerged
	}
}

// isThick reports whether a box is at least half a block high and a third wide, as a wall is, and a carpet is not.
func isThick(box terrain.Extent) bool {
	const high, wide = 8, 6
	return box.Max[1]-box.Min[1] >= high && min(box.Max[0]-box.Min[0], box.Max[2]-box.Min[2]) >= wide
}

// Same reports whether two cells look alike from above. Either may be nil.
func Same(a, b *Tops) bool { return a == b || a != nil && b != nil && *a == *b }
