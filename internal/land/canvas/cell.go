package canvas

import "terrace.example/terrace/internal/land/bitplane"

// Mask has a bit for each of a cell's blocks. Block (x, y, z) is bit y of element z·32 + x.
type Mask = [Columns]uint32

// Span returns a column's bits from low up to but not including high, clipped to the cell.
func Span(low, high int32) uint32 { return Below(high) &^ Below(low) }

// Below returns a column's bits under y. The &63 changes nothing, but makes the shift one instruction.
func Below(y int32) uint32 { return uint32(uint64(1)<<(min(max(y, 0), Size)&63) - 1) }

// Cell is a cell that is being painted: a palette, and each block's index into that. Bit p of every index is kept in
// plane p, so a whole column is painted at once. Reset it before its first use.
type Cell struct {
	Palette []Block
	Planes  []Mask
	// places has each block's index plus one, or zero if it is not in the palette.
	places []uint16
}

// Reset makes the cell all one block, which has index 0.
func (c *Cell) Reset(b Block) {
	if c.places == nil {
		c.places = make([]uint16, len(names))
	}
	for _, old := range c.Palette {
		c.places[old] = 0
	}
	c.Palette, c.Planes = append(c.Palette[:0], b), c.Planes[:0]
	c.places[b] = 1
}

// Index returns a block's place in the palette, and adds it if it is new. That may add a plane, and move the others.
func (c *Cell) Index(b Block) uint32 {
	if c.places[b] == 0 {
		c.add(b)
	}
	return uint32(c.places[b] - 1)
}

func (c *Cell) add(b Block) {
	if len(c.Palette) == 1<<len(c.Planes) {
		c.Planes = append(c.Planes, Mask{})
	}
	c.Palette = append(c.Palette, b)
	c.places[b] = uint16(len(c.Palette))
}

// Paint sets some bits of a column to a block.
func (c *Cell) Paint(column int, bits uint32, b Block) {
	if bits != 0 {
		c.overwrite(column, bits, b)
	}
}

// overwrite is the body of Paint, kept apart so that the test for no bits is inlined.
func (c *Cell) overwrite(column int, bits uint32, b Block) {
	index := c.Index(b)
	planes := c.Planes
	column &= Columns - 1
	// Most cells have from four to six planes, and those are quicker without a loop.
	if len(planes) >= 4 {
		paintBit(&planes[0][column], bits, index)
		paintBit(&planes[1][column], bits, index>>1)
		paintBit(&planes[2][column], bits, index>>2)
		paintBit(&planes[3][column], bits, index>>3)
		planes, index = planes[4:], index>>4
	}
	for p := range planes {
		paintBit(&planes[p][column], bits, index)
		index >>= 1
	}
}

// paintBit sets some bits of a word to the lowest bit of an index.
func paintBit(word *uint32, bits, index uint32) { *word = *word&^bits | -(index&1)&bits }

// Where returns the bits of a column that hold a block.
func (c *Cell) Where(column int, b Block) uint32 {
	if c.places[b] == 0 {
		return 0
	}
	index, bits := uint32(c.places[b]-1), ^uint32(0)
	for p := range c.Planes {
		bits &= c.Planes[p][column&(Columns-1)] ^ (index&1 - 1)
		index >>= 1
	}
	return bits
}

// Fill sets all the places in a mask to a block.
func (c *Cell) Fill(where *Mask, b Block) {
	index := c.Index(b)
	bitplane.Fill(c.Planes, where, index)
}

// At returns a block. Each coordinate is from 0 to 31.
func (c *Cell) At(x, y, z int) Block {
	index := uint32(0)
	for p := range c.Planes {
		index |= c.Planes[p][z*Size+x] >> y & 1 << p
	}
	return c.Palette[index]
}
