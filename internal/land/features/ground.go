package features

import (
	"math/bits"
	"slices"
	"sync"

	"terrace.example/terrace/internal/land/hills2"
	"terrace.example/terrace/terrain"
)

// ground reads the bare surface of one level-0 column. It makes only the cells that it must look at.
type ground struct {
	land      terrain.Generator
	pos       terrain.ColumnPos
	low, high int32
	// layers is the cells from high down. Those past made are spare.
	layers []*layer
	made   int
}

type layer struct {
	cell terrain.Cell
	firm terrain.Mask
}

var grounds = sync.Pool{New: func() any { return new(ground) }}

// groundOf returns a reader, which must be released.
func (g *Generator) groundOf(pos terrain.ColumnPos) *ground {
	r := grounds.Get().(*ground)
	r.land, r.pos, r.made = g.land, pos, 0
	r.low, r.high = g.land.Bounds(pos)
	return r
}

func (r *ground) release() {
	r.land = nil
	grounds.Put(r)
}

// isFirm reports whether a block is ground, and not a tree, a liquid or something small that lies on it.
func isFirm(b terrain.Block) bool {
	if b.Shape() != terrain.ShapeCube {
		return false
	}
	material := b.Info().Material
	return material != terrain.MaterialWood && material != terrain.MaterialPlant
}

// layer returns the cell at a height that is no more than high.
func (r *ground) layer(y int32) *layer {
	for ; r.made <= int(r.high-y); r.made++ {
		if r.made == len(r.layers) {
			r.layers = append(r.layers, new(layer))
		}
		l := r.layers[r.made]
		r.land.Generate(&l.cell, r.pos.Cell(r.high-int32(r.made)))
		l.cell.Select(&l.firm, isFirm)
	}
	return r.layers[r.high-y]
}

// top returns the y of the first block above the ground, at a place from 0 to 31 along each axis.
func (r *ground) top(x, z int32) (y int32, found bool) {
	for y := r.high; y >= r.low; y-- {
		if firm := r.layer(y).firm[z*terrain.CellSize+x]; firm != 0 {
			return y*terrain.CellSize + int32(bits.Len32(firm)), true
		}
	}
	return 0, false
}

// block returns one that is at the top of the ground or over it.
func (r *ground) block(x, y, z int32) terrain.Block {
	at := terrain.BlockPos{X: x, Y: y, Z: z}
	if at.Cell(0).Y > r.high {
		return terrain.Air
	}
	return r.layer(at.Cell(0).Y).cell.At(at.Local(0))
}

// biomeMap has the row in [hills2.Biomes] for each square of 4 × 4 in a column. It is nil if the land has no biomes.
type biomeMap []uint8

func (g *Generator) biomesOf(pos terrain.ColumnPos) biomeMap {
	if g.hills == nil {
		return nil
	}
	squares := g.hills.Squares(canvasColumn(pos))
	return squares[:]
}

// suit reports whether a feature may be at a place in the column.
func (m biomeMap) suit(r *rule, x, z int32) bool {
	return m == nil || len(r.Biomes) == 0 || slices.Contains(r.Biomes, hills2.Biomes()[m[z/4*8+x/4]].Name)
}
