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

// column has heights in blocks above the cell's floor. Zero means that there is no such block.
type column struct {
	// ground is the top of the land, water or roof, and crown also counts the leaves over it.
	ground, crown uint8
	// water is how many blocks of water there are, and shallow is set if any of them says that it is shallow.
	water   uint8
	shallow bool
}

var (
	// solid serves the many cells that are all underground.
	solid = func() *Tops {
		var t Tops
		for i := range t {
			t[i] = column{ground: size, crown: size}
		}
		return &t
	}()
	shallowWater, _ = terrain.BlockNamed("water:shallow")
)

// TopsOf returns the tops of a cell, or nil if nothing in it casts a shadow.
func TopsOf(cell *terrain.Cell, lod terrain.LOD) *Tops {
	if !slices.ContainsFunc(cell.Palette(), isBulky) {
		return nil
	}
	var bulk, leaves, water, shallows terrain.Mask
	cell.Select(&bulk, isBulky)
	cell.Select(&leaves, func(b terrain.Block) bool { return lod < woodLOD && b.Shape() == terrain.ShapeFoliage })
	cell.Select(&water, func(b terrain.Block) bool { return b.Shape() == terrain.ShapeLiquid })
	cell.Find(&shallows, shallowWater)
	var t Tops
	for i := range t {
		t[i] = column{
			ground: uint8(bits.Len32(bulk[i] &^ leaves[i])), crown: uint8(bits.Len32(bulk[i])),
			water: uint8(bits.OnesCount32(water[i])), shallow: shallows[i] != 0,
		}
	}
	if t == *solid {
		return solid
	}
	return new(t)
}

// isBulky reports whether a block fills enough of its place to count as land.
func isBulky(b terrain.Block) bool {
	switch b.Shape() {
	case terrain.ShapeCube, terrain.ShapeFoliage, terrain.ShapeLiquid, terrain.ShapeSlab, terrain.ShapeStairs:
		return true
	default:
		return false
	}
}

// Same reports whether two cells look alike from above. Either may be nil.
func Same(a, b *Tops) bool { return a == b || a != nil && b != nil && *a == *b }
