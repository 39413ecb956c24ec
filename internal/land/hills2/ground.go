package hills2

import (
	"math/bits"

	"terrace.example/terrace/internal/land/canvas"
)

// pattern is what a coat puts in each plane of a column that it fills, with two planes to a word.
type pattern [4]uint64

// patternOf returns a coat's, in a cell whose lowest blocks are at floor. It adds the coat's blocks to the palette.
func patternOf(cell *canvas.Cell, c coat, floor int32, lod uint8) (p pattern) {
	add := func(heights uint64, block canvas.Block) {
		for index := cell.Index(block); index != 0; index &= index - 1 {
			plane := bits.TrailingZeros32(index)
			p[plane/2] |= heights << (plane % 2 * 32)
		}
	}
	blocks := coats[c]
	if len(blocks) == 1 || lod > strataLOD {
		add(1<<canvas.Size-1, blocks[0])
		return p
	}
	// The height may be negative, so this is a whole number of repeats up.
	metres := int(floor<<lod) + 1<<lod/2 + len(blocks)<<8
	for y := range canvas.Size {
		add(1<<y, blocks[(metres+y<<lod)%len(blocks)])
	}
	return p
}

// both returns a column's bits in both halves of a word.
func both(heights uint32) uint64 { return uint64(heights) * (1<<32 + 1) }

// paintGround paints everything from the soil up on a cell that is all rock, and sets free to its air and water. Floor
// is the height of the cell's lowest blocks, in its level's blocks.
func paintGround(cell *canvas.Cell, free *canvas.Mask, t *tile, floor int32) {
	var patterns [maxCoats]pattern
	for c, used := range t.coats[:len(coats)] {
		if used {
			patterns[c] = patternOf(cell, coat(c), floor, t.pos.LOD)
		}
	}
	// Each pass paints two planes. An odd one out has a spare mask for its partner.
	var spare canvas.Mask
	for pair := 0; 2*pair < len(cell.Planes); pair++ {
		var words [maxCoats]uint64
		for c := range coats {
			words[c] = patterns[c][pair]
		}
		second := &spare
		if 2*pair+1 < len(cell.Planes) {
			second = &cell.Planes[2*pair+1]
		}
		paintPlanes(&cell.Planes[2*pair], second, free, &words, t, floor)
	}
}

func paintPlanes(first, second, free *canvas.Mask, words *[maxCoats]uint64, t *tile, floor int32) {
	for i := range t.columns {
		c, ground := &t.columns[i], int32(t.ground[i])-floor
		solid, buried := canvas.Below(ground), canvas.Below(ground-1)
		free[i] = ^solid
		// What no coat fills stays rock, whose index is 0.
		word := both(solid&^buried)&words[c.top%maxCoats] |
			both(buried&^canvas.Below(ground-int32(c.soilDepth)))&words[c.soil%maxCoats]
		air := ^solid
		if c.waterDepth > 0 {
			level := ground + int32(c.waterDepth)
			air = ^canvas.Below(level)
			under := canvas.Below(level - 1)
			word |= both(under&^solid)&words[c.water%maxCoats] | both(^air&^under)&words[c.film%maxCoats]
		}
		word |= both(air) & words[noCoat]
		first[i], second[i] = uint32(word), uint32(word>>32)
	}
}
