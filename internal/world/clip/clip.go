// Package clip is a box of blocks that has been taken out of the world: what a builder copies, turns and pastes.
//
//	c, err := clip.New(clip.SizeOf(box))
//	err = cache.Visit(ctx, "copy blocks", box.Cells(), c.From(box.Min))
//	sent := c.Turned(1).Encode()
//
// A clip also has what its chests and signs hold. docs/protocol.md describes its bytes.
package clip

import (
	"fmt"
	"iter"
	"slices"

	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/terrain"
)

// The limits of a box that a builder's tool works on.
const (
	MaxBlocks = 256 * 256 * 256
	// maxCells bounds the work of a box that is long and thin. A square one block thick fits.
	maxCells = 1 << 15
)

// CheckBox refuses a box that is past the limits. Verb is what was to be done to it, as in "fill".
func CheckBox(box terrain.Box, verb string) error {
	switch {
	case box.Volume() > MaxBlocks:
		return fmt.Errorf("the box holds more than the limit of %d blocks (256³); %s it in parts", MaxBlocks, verb)
	case box.CellCount() > maxCells:
		return fmt.Errorf("the box touches more than the limit of %d cells of 32³; %s it in parts", maxCells, verb)
	}
	return nil
}

// Size is a box's edges, in blocks. Each is at least 1.
type Size struct{ X, Y, Z int32 }

// SizeOf returns the edges of a box that is within the world.
func SizeOf(box terrain.Box) Size {
	return Size{box.Max.X - box.Min.X + 1, box.Max.Y - box.Min.Y + 1, box.Max.Z - box.Min.Z + 1}
}

// At returns the box of this size whose lowest corner is at a place.
func (s Size) At(corner terrain.BlockPos) terrain.Box {
	return terrain.Box{Min: corner, Max: corner.Offset(s.X-1, s.Y-1, s.Z-1)}
}

// Box returns the box of this size at the origin.
func (s Size) Box() terrain.Box { return s.At(terrain.BlockPos{}) }

// Places yields every place of that box, by Z, then X, then Y.
func (s Size) Places() iter.Seq[terrain.BlockPos] {
	return func(yield func(terrain.BlockPos) bool) {
		for z := range s.Z {
			for x := range s.X {
				for y := range s.Y {
					if !yield(terrain.BlockPos{X: x, Y: y, Z: z}) {
						return
					}
				}
			}
		}
	}
}

func (s Size) String() string { return fmt.Sprintf("%d × %d × %d", s.X, s.Y, s.Z) }

// Clip is a box of blocks. Its places count from its lowest corner. Once it is filled in, any goroutine may read it.
type Clip struct {
	// Data is what its chests and signs hold, as package contents encodes it.
	Data map[terrain.BlockPos][]byte

	size   Size
	blocks []terrain.Block // by Z, then X, then Y
}

// New returns a clip of air, unless the size is past the limits.
func New(size Size) (*Clip, error) {
	if err := CheckBox(size.Box(), "take"); err != nil {
		return nil, err
	}
	return blank(size), nil
}

func blank(size Size) *Clip {
	return &Clip{Data: map[terrain.BlockPos][]byte{}, size: size, blocks: make([]terrain.Block, size.Box().Volume())}
}

// Size returns its edges.
func (c *Clip) Size() Size { return c.size }

func (c *Clip) column(x, z int32) []terrain.Block {
	return c.blocks[(z*c.size.X+x)*c.size.Y:][:c.size.Y]
}

// At returns the block at one of its places.
func (c *Clip) At(at terrain.BlockPos) terrain.Block { return c.column(at.X, at.Z)[at.Y] }

// Set changes the block at one of its places.
func (c *Clip) Set(at terrain.BlockPos, block terrain.Block) { c.column(at.X, at.Z)[at.Y] = block }

// Blocks yields those that are not air, with their places.
func (c *Clip) Blocks() iter.Seq2[terrain.BlockPos, terrain.Block] {
	return func(yield func(terrain.BlockPos, terrain.Block) bool) {
		i := 0
		for at := range c.size.Places() {
			if c.blocks[i] != terrain.Air && !yield(at, c.blocks[i]) {
				return
			}
			i++
		}
	}
}

// each visits the blocks that lie in a cell when the clip is at a corner, with their places in the cell.
func (c *Clip) each(corner terrain.BlockPos, pos terrain.CellPos, visit func(x, y, z int, block *terrain.Block)) {
	const last = terrain.CellSize - 1
	o, box := pos.Origin(), c.size.At(corner)
	for z := max(o.Z, box.Min.Z); z <= min(o.Z+last, box.Max.Z); z++ {
		for x := max(o.X, box.Min.X); x <= min(o.X+last, box.Max.X); x++ {
			column := c.column(x-corner.X, z-corner.Z)
			for y := max(o.Y, box.Min.Y); y <= min(o.Y+last, box.Max.Y); y++ {
				visit(int(x-o.X), int(y-o.Y), int(z-o.Z), &column[y-corner.Y])
			}
		}
	}
}

// From returns a function that copies a cell's blocks in, for a clip whose lowest corner is at a place. Calls for
// different cells may overlap. A block whose mod has gone is left out.
func (c *Clip) From(corner terrain.BlockPos) func(terrain.CellPos, *terrain.Cell) {
	return func(pos terrain.CellPos, cell *terrain.Cell) {
		leftOut := slices.DeleteFunc(slices.Clone(cell.Palette()), func(b terrain.Block) bool {
			return b != terrain.Keep && !b.Info().Unknown
		})
		c.each(corner, pos, func(x, y, z int, block *terrain.Block) {
			if found := cell.At(x, y, z); !slices.Contains(leftOut, found) {
				*block = found
			}
		})
	}
}

// Paint sets its blocks in a cell, for a clip whose lowest corner is at a place. Unless air is set, it leaves its
// air out.
func (c *Clip) Paint(corner terrain.BlockPos, air bool, pos terrain.CellPos, cell *terrain.Cell) {
	c.each(corner, pos, func(x, y, z int, block *terrain.Block) {
		if air || *block != terrain.Air {
			cell.Set(x, y, z, *block)
		}
	})
}

// Turned returns a copy that is turned clockwise, as seen from above, by some quarter turns.
func (c *Clip) Turned(quarters int) *Clip {
	quarters &= 3
	size := c.size
	if quarters%2 == 1 {
		size.X, size.Z = size.Z, size.X
	}
	place := func(x, z int32) (int32, int32) {
		width, depth := c.size.X, c.size.Z
		for range quarters {
			x, z = depth-1-z, x
			width, depth = depth, width
		}
		return x, z
	}
	return c.moved(size, place, func(b terrain.Block) terrain.Block { return poses.Turned(b, quarters) })
}

// Mirrored returns a copy in which east and west have changed places if alongX is set, and otherwise north and south.
func (c *Clip) Mirrored(alongX bool) *Clip {
	place := func(x, z int32) (int32, int32) {
		if alongX {
			return c.size.X - 1 - x, z
		}
		return x, c.size.Z - 1 - z
	}
	return c.moved(c.size, place, func(b terrain.Block) terrain.Block { return poses.Mirrored(b, alongX) })
}

// moved returns a copy in which each column has a new place, and each block a new pose.
func (c *Clip) moved(size Size, place func(x, z int32) (int32, int32), pose func(terrain.Block) terrain.Block) *Clip {
	to, posed := blank(size), make([]terrain.Block, terrain.MaxBlocks)
	for z := range c.size.Z {
		for x := range c.size.X {
			column := to.column(place(x, z))
			for y, block := range c.column(x, z) {
				if block != terrain.Air && posed[block] == terrain.Air {
					posed[block] = pose(block)
				}
				column[y] = posed[block]
			}
		}
	}
	for at, value := range c.Data {
		at.X, at.Z = place(at.X, at.Z)
		to.Data[at] = value
	}
	return to
}
