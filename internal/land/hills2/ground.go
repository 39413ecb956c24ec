package hills2

import (
	"math/bits"

	"terrace.example/terrace/internal/land/canvas"
)

const allHeights = 1<<canvas.Size - 1

// maxPairs is half the most planes that the ground of a cell needs.
const maxPairs = 3

// pattern is what a coat puts in each plane of a column that it fills, with two planes to a word.
type pattern [maxPairs]uint64

// patternOf returns a coat's, in a cell whose lowest blocks are at floor. It adds the coat's blocks to the palette.
func patternOf(cell *canvas.Cell, blocks []canvas.Block, floor int32, lod uint8) (p pattern) {
	add := func(heights uint64, block canvas.Block) {
		for index := cell.Index(block); index != 0; index &= index - 1 {
			plane := bits.TrailingZeros32(index)
			p[plane/2] |= heights << (plane % 2 * 32)
		}
	}
	if len(blocks) == 1 || lod > strataLOD {
		add(allHeights, blocks[0])
		return p
	}
	// The floor may be negative, so this is a whole number of repeats up.
	metres := int(floor<<lod) + 1<<lod/2 + len(blocks)<<8
	for y := range canvas.Size {
		add(1<<y, blocks[(metres+y<<lod)%len(blocks)])
	}
	return p
}

// coverPatterns is those of a cover's coats.
type coverPatterns struct{ top, soil, film, water pattern }

// groundBrush paints the ground of one cell.
type groundBrush struct {
	covers [maxCovers]coverPatterns
	// spare takes the planes that the cell lacks, which keeps a branch out of the loop.
	spare canvas.Mask
}

// load finds the patterns of a tile's covers.
func (b *groundBrush) load(cell *canvas.Cell, t *tile, floor int32) {
	lod := t.pos.LOD
	for c, row := range coverRows {
		if !t.covers[c] {
			continue
		}
		p := &b.covers[c]
		p.top = patternOf(cell, coats[row.top], floor, lod)
		// From afar a slope shows as much of its blocks' sides as of their tops, so those are alike.
		p.soil = p.top
		if lod <= 1 && row.soil != row.top {
			p.soil = patternOf(cell, coats[row.soil], floor, lod)
		}
		if t.hasWater {
			p.film = patternOf(cell, coats[row.film], floor, lod)
			p.water = patternOf(cell, coats[row.water], floor, lod)
		}
	}
}

// paint paints everything from the soil up on a cell that is all rock, and sets free to its air and water. Floor is the
// height of the cell's lowest blocks, in its level's blocks.
func (b *groundBrush) paint(cell *canvas.Cell, free *canvas.Mask, t *tile, floor int32) {
	// Air has index 1, which is a bit in the first plane alone. Rock has index 0, which is none.
	cell.Index(canvas.Air)
	b.load(cell, t, floor)
	planes := [2 * maxPairs]*canvas.Mask{&b.spare, &b.spare, &b.spare, &b.spare, &b.spare, &b.spare}
	for p := range cell.Planes {
		planes[p] = &cell.Planes[p]
	}
	for i := range t.columns {
		c, ground := &t.columns[i], int32(t.ground[i])-floor
		// The planes start empty, so a column that is all air or all rock needs next to nothing.
		if ground+int32(c.waterDepth) <= 0 {
			free[i], planes[0][i] = allHeights, allHeights
			continue
		}
		if ground-int32(c.soilDepth) >= canvas.Size {
			free[i] = 0
			continue
		}
		solid, buried := canvas.Below(ground), canvas.Below(ground-1)
		free[i] = ^solid
		p, air := &b.covers[c.cover], uint64(^solid)
		top, soil := both(solid&^buried), both(buried&^canvas.Below(ground-int32(c.soilDepth)))
		low, middle, high := top&p.top[0]|soil&p.soil[0], top&p.top[1]|soil&p.soil[1], top&p.top[2]|soil&p.soil[2]
		if c.waterDepth > 0 {
			level := ground + int32(c.waterDepth)
			wet, under := canvas.Below(level), canvas.Below(level-1)
			film, water := both(wet&^under), both(under&^solid)
			air = uint64(^wet)
			low |= film&p.film[0] | water&p.water[0]
			middle |= film&p.film[1] | water&p.water[1]
			high |= film&p.film[2] | water&p.water[2]
		}
		planes[0][i], planes[1][i] = uint32(low|air), uint32(low>>32)
		planes[2][i], planes[3][i] = uint32(middle), uint32(middle>>32)
		planes[4][i], planes[5][i] = uint32(high), uint32(high>>32)
	}
}

// both returns a column's bits in both halves of a word.
func both(heights uint32) uint64 { return uint64(heights)<<32 | uint64(heights) }
