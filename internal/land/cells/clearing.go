package cells

import (
	"math/bits"

	"terrace.example/terrace/terrain"
)

const (
	// canopyLOD is the first level at which a generator makes a wood by raising the ground, in the colour of leaves.
	canopyLOD terrain.LOD = 3
	// clearingMargin is how far around a coarse block its trees may stand, in metres.
	clearingMargin = 4
	// leastClearing is the fewest blocks of a cell that make one.
	leastClearing = 16
)

// clearing is what has become of a cell's surface: its trees, and the top of its ground. A coarse surface, and above
// all a coarse tree, stands where level 0 is mostly air, so digging never takes most of one of its blocks. It goes
// instead where most of the true surface around it has gone.
type clearing struct {
	// generated is the cell before its edits. It is nil if next to nothing has gone, and the rest is then stale.
	generated *terrain.Cell
	// gone and kept are the two parts of the surface.
	gone, kept terrain.Mask
	// whole is set if nearly all has gone. The clearing then takes in the columns that have no surface in this cell.
	whole bool
	// trees and ground are what is left of each.
	trees, ground terrain.Mask
}

func isOfTree(b terrain.Block) bool {
	material := b.Info().Material
	return b.ShowsFromAfar() && (material == terrain.MaterialWood || material == terrain.MaterialPlant)
}

// study fills in the clearing, given what has been placed and dug.
func (c *clearing) study(generated *terrain.Cell, placed, dug *terrain.Mask) {
	c.generated = nil
	if placed.Count()+dug.Count() < leastClearing {
		return
	}
	generated.Select(&c.trees, isOfTree)
	generated.Select(&c.ground, terrain.Block.ShowsFromAfar)
	for i, trees := range &c.trees {
		ground := c.ground[i] &^ trees
		top := uint32(uint64(1) << bits.Len32(ground) >> 1)
		c.gone[i] = trees&(placed[i]|dug[i]) | top&dug[i]
		c.kept[i] = (trees | top) &^ c.gone[i]
		c.trees[i], c.ground[i] = trees&^c.gone[i], ground&^dug[i]
	}
	if gone := c.gone.Count(); gone >= leastClearing {
		c.generated, c.whole = generated, gone > 8*c.kept.Count()
	}
}

// holds reports whether most of the surface in and around a square of columns has gone.
func (c *clearing) holds(x, z, edge int) bool {
	if c.generated == nil {
		return false
	}
	balance := 0
	for row := max(z-clearingMargin, 0); row < min(z+edge+clearingMargin, size); row++ {
		for i := row*size + max(x-clearingMargin, 0); i < row*size+min(x+edge+clearingMargin, size); i++ {
			balance += bits.OnesCount32(c.gone[i]) - bits.OnesCount32(c.kept[i])
		}
	}
	return balance > 0 || balance == 0 && c.whole
}

// judge decides a coarse block in the clearing by what is left in it.
func (c *clearing) judge(block cube, lod terrain.LOD) terrain.Block {
	half := block.edge * block.edge * block.edge / 2
	switch {
	case block.count(&c.trees) >= block.edge*block.edge:
		return terrain.Keep
	case block.count(&c.ground) < half:
		return terrain.Air
	}
	above := block
	above.heights = uint32(uint64(block.heights) << block.edge)
	x, z := block.x+block.edge/2, block.z+block.edge/2
	top := bits.Len32(c.ground[z*size+x]) - 1
	// The highest block of the ground must lose the colour of the leaves.
	if lod >= canopyLOD && above.count(&c.ground) < half && top >= 0 && top < size-1 {
		return c.generated.At(x, top, z)
	}
	return terrain.Keep
}
