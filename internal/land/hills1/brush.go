package hills1

// Mask has a bit for each of a cell's blocks. Block (x, y, z) is bit y of element z·32 + x.
type Mask = [cellColumns]uint32

// Canvas is a cell that is being painted. It holds a palette, and each block's index into that. Bit
// p of every index is kept in one mask, called plane p, so a whole column is painted at once.
type Canvas interface {
	// Reset makes the cell all one block, which has index 0.
	Reset(Block)
	// Index returns a block's place in the palette, and adds it at the end if it is new. That may
	// add a plane, and move the others.
	Index(Block) uint32
	// Plane returns plane p, or nil if no index needs that bit.
	Plane(p int) *Mask
}

// maxPlanes is the most planes that a brush paints.
const maxPlanes = 5

// brush paints a canvas. It remembers the indices and the planes, so that it calls the canvas only
// when it meets a new block.
type brush struct {
	canvas     Canvas
	indices    [maxBlocks]uint8 // each block's index plus one, or zero if it has none yet
	planes     [maxPlanes]*Mask
	planeCount int
}

func (b *brush) index(block Block) uint32 {
	if b.indices[block%maxBlocks] == 0 {
		b.add(block)
	}
	return uint32(b.indices[block%maxBlocks] - 1)
}

func (b *brush) add(block Block) {
	b.indices[block] = uint8(b.canvas.Index(block)) + 1
	for p := range b.planes {
		b.planes[p] = b.canvas.Plane(p)
		if b.planes[p] == nil {
			return
		}
		b.planeCount = p + 1
	}
}

// paint sets some bits of a column to a block.
func (b *brush) paint(column int, bits uint32, block Block) {
	if bits != 0 {
		b.overwrite(column, bits, block)
	}
}

// overwrite is the body of paint, kept apart so that the test for no bits is inlined.
func (b *brush) overwrite(column int, bits uint32, block Block) {
	index := b.index(block)
	for _, plane := range b.planes[:b.planeCount] {
		word := &plane[column&(cellColumns-1)]
		*word = *word&^bits | -(index&1)&bits
		index >>= 1
	}
}

// where returns the bits of a column that hold a palette index.
func (b *brush) where(column int, index uint32) uint32 {
	bits := ^uint32(0)
	for _, plane := range b.planes[:b.planeCount] {
		bits &= plane[column&(cellColumns-1)] ^ (index&1 - 1)
		index >>= 1
	}
	return bits
}

// span returns a column's bits from low up to but not including high, clipped to the cell.
func span(low, high int32) uint32 { return below(high) &^ below(low) }

// below returns a column's bits under y. The &63 changes nothing, but makes the shift one instruction.
func below(y int32) uint32 { return uint32(uint64(1)<<(min(max(y, 0), cellSize)&63) - 1) }
