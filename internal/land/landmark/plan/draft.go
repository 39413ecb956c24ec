package plan

import (
	"sync"

	"terrace.example/terrace/internal/land/canvas"
)

// A draft holds only what is within these distances of its origin.
const (
	maxReach = 63
	maxDepth = 72
	maxRise  = 128

	side   = 2 * (maxReach + 1)
	height = maxDepth + maxRise
)

// Draft is a landmark while it is being drawn. It serves one goroutine.
type Draft struct {
	origin canvas.BlockPos
	level  uint8
	luck   canvas.Luck
	// columns is a square around the origin, and area is the part of it that is in use.
	columns [side * side]draftColumn
	area    Area
	// stacks has the blocks of the columns that have any. The first is never used, and so is all Keep.
	stacks [][height]Block
	chests []Chest
	// spilt is set if something was drawn out of bounds.
	spilt bool
	// spare is memory for the tile that is being finished.
	spare Tile
}

type draftColumn struct {
	stack uint16
	// The blocks in use are from low up to but not including high, as indices of the stack.
	low, high uint8
	earthwork
}

// Area is a rectangle that includes its edges.
type Area struct{ X0, Z0, X1, Z1 int32 }

// Chest is a place where one was drawn. A higher grade holds better things.
type Chest struct {
	At    canvas.BlockPos
	Grade int
}

var drafts = sync.Pool{New: func() any { return &Draft{stacks: make([][height]Block, 1, 1024)} }}

// NewDraft returns an empty draft for level 0 or 1. The luck decides its pens' choices.
func NewDraft(origin canvas.BlockPos, level uint8, luck canvas.Luck) *Draft {
	d := drafts.Get().(*Draft)
	d.origin, d.level, d.luck = origin, level, luck
	d.area, d.chests, d.spilt = Area{}, nil, false
	return d
}

// Area returns the part of the world that has been drawn on, in metres.
func (d *Draft) Area() Area {
	return Area{d.origin.X + d.area.X0, d.origin.Z + d.area.Z0, d.origin.X + d.area.X1, d.origin.Z + d.area.Z1}
}

// release empties the draft for its next use.
func (d *Draft) release() {
	for z := d.area.Z0; z <= d.area.Z1; z++ {
		for x := d.area.X0; x <= d.area.X1; x++ {
			c := d.column(x, z)
			clear(d.stacks[c.stack][c.low:c.high])
			*c = draftColumn{}
		}
	}
	d.stacks = d.stacks[:1]
	drafts.Put(d)
}

func inReach(x, z int32) bool {
	return uint32(x+maxReach) <= 2*maxReach && uint32(z+maxReach) <= 2*maxReach
}

// column returns a column, which must be in reach.
func (d *Draft) column(x, z int32) *draftColumn { return &d.columns[(z+maxReach)*side+x+maxReach] }

// use returns a column to draw on, or nil if it is out of reach.
func (d *Draft) use(x, z int32) *draftColumn {
	if !inReach(x, z) {
		d.spilt = true
		return nil
	}
	a := &d.area
	a.X0, a.Z0, a.X1, a.Z1 = min(a.X0, x), min(a.Z0, z), max(a.X1, x), max(a.Z1, z)
	return d.column(x, z)
}

// span returns a column's blocks from y0 to y1, to draw on.
func (d *Draft) span(x, z, y0, y1 int32) []Block {
	if y0 > y1 {
		return nil
	}
	c := d.use(x, z)
	if c == nil || y0 < -maxDepth || y1 >= maxRise {
		d.spilt = true
		return nil
	}
	low, high := uint8(y0+maxDepth), uint8(y1+maxDepth+1)
	if c.stack == 0 {
		c.stack, c.low, c.high = d.newStack(), low, high
	}
	c.low, c.high = min(c.low, low), max(c.high, high)
	return d.stacks[c.stack][low:high]
}

func (d *Draft) newStack() uint16 {
	count := len(d.stacks)
	if count < cap(d.stacks) {
		d.stacks = d.stacks[:count+1] // release left it empty
	} else {
		d.stacks = append(d.stacks, [height]Block{})
	}
	return uint16(count)
}

func (d *Draft) at(x, y, z int32) Block {
	if !inReach(x, z) || uint32(y+maxDepth) >= height {
		return Keep
	}
	return d.stacks[d.column(x, z).stack][y+maxDepth]
}
