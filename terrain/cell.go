package terrain

import (
	"slices"

	"terrace.example/terrace/internal/land/bitplane"
)

// Cell is 32³ blocks: a palette, and each block's index into it. The indices are kept a bit to
// a [Mask], so that generating, meshing and counting work on whole columns at once, and a
// uniform cell has none. The zero Cell is all air. A cell that is not being changed may be read
// by many goroutines.
type Cell struct {
	palette []Block
	planes  []Mask
}

// NewCell returns a cell that is all one block.
func NewCell(b Block) *Cell { return &Cell{palette: []Block{b}} }

// Reset makes the cell all one block, and keeps its memory for reuse.
func (c *Cell) Reset(b Block) { c.palette, c.planes = append(c.palette[:0], b), c.planes[:0] }

// Clone returns a copy.
func (c *Cell) Clone() *Cell { return &Cell{slices.Clone(c.palette), slices.Clone(c.planes)} }

var onlyAir = []Block{Air}

// Palette returns every block in the cell, and perhaps some that are no longer. It must not be
// changed.
func (c *Cell) Palette() []Block {
	if len(c.palette) == 0 {
		return onlyAir
	}
	return c.palette
}

// Planes returns the bits of the palette indices, lowest first. They must not be changed.
func (c *Cell) Planes() []Mask { return c.planes }

// At returns a block. Each coordinate is from 0 to 31.
func (c *Cell) At(x, y, z int) Block {
	index := uint32(0)
	for p := range c.planes {
		index |= c.planes[p][z*CellSize+x] >> y & 1 << p
	}
	return c.Palette()[index]
}

// Set changes a block.
func (c *Cell) Set(x, y, z int, b Block) { c.paint(z*CellSize+x, 1<<y, c.index(b)) }

// Fill changes a set of blocks.
func (c *Cell) Fill(where *Mask, b Block) {
	index := c.index(b)
	bitplane.Fill(c.bits(), where.bits(), index)
}

// overlay copies in every block of patch but [Keep].
func (c *Cell) overlay(patch *Cell) {
	var where Mask
	for _, b := range patch.Palette() {
		if b != Keep {
			patch.Find(&where, b)
			c.Fill(&where, b)
		}
	}
}

// index returns a block's place in the palette, adding it if it is new.
func (c *Cell) index(b Block) uint32 {
	if len(c.palette) == 0 {
		c.Reset(Air)
	}
	if i := slices.Index(c.palette, b); i >= 0 {
		return uint32(i)
	}
	if len(c.palette) == 1<<len(c.planes) {
		c.planes = append(c.planes, Mask{})
	}
	c.palette = append(c.palette, b)
	return uint32(len(c.palette) - 1)
}

func (c *Cell) paint(column int, bits, index uint32) {
	for p := range c.planes {
		word := &c.planes[p][column&(Columns-1)]
		*word = *word&^bits | -(index&1)&bits
		index >>= 1
	}
}

// uniform returns the cell's block, if it has only one.
func (c *Cell) uniform() (Block, bool) {
	for p := range c.planes {
		plane := c.planes[p].words()
		want := -(plane[0] & 1)
		for _, w := range plane {
			if w != want {
				return Air, false
			}
		}
	}
	return c.At(0, 0, 0), true
}

// Find sets dst to the places of one block.
func (c *Cell) Find(dst *Mask, b Block) {
	if index := slices.Index(c.Palette(), b); index >= 0 {
		bitplane.Find(dst.bits(), c.bits(), index)
	} else {
		clear(dst[:])
	}
}

// Select sets dst to the places of the blocks that match.
func (c *Cell) Select(dst *Mask, match func(Block) bool) {
	// Room for most palettes, which stays on the stack.
	wanted := make([]bool, 0, 128)
	for _, b := range c.Palette() {
		wanted = append(wanted, match(b))
	}
	bitplane.Select(dst.bits(), c.bits(), wanted)
}

// bits returns the planes as package bitplane takes them.
func (c *Cell) bits() []bitplane.Mask { return bitplane.Planes(c.planes) }
