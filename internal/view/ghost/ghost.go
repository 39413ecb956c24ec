// Package ghost works out what to draw of blocks that are not in the world yet, such as a paste before it lands.
//
//	g := ghost.Of(copied) // in the background
//	sketch.Ghost(g, corner)
package ghost

import (
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/terrain"
)

// maxFaces bounds a ghost, which is sketched anew in every frame. A house has about a quarter as many.
const maxFaces = 24_000

// Ghost is the blocks of a clip that can be seen. It never changes.
type Ghost struct {
	Size clip.Size
	// Step is the edge of its blocks. It is more than 1 if the clip has too many faces to draw them all.
	Step  int32
	Parts []Part
}

// Part is one of its blocks.
type Part struct {
	// At counts in steps from the lowest corner.
	At    terrain.BlockPos
	Block terrain.Block
	// Open has a bit for each side that nothing hides: −X, +X, −Y, +Y, −Z and +Z, from the lowest.
	Open uint8
}

// Of returns the ghost of a clip. It reads every block, so no frame should wait for it.
func Of(c *clip.Clip) *Ghost {
	g := &Ghost{Size: c.Size(), Step: 1}
	for !g.gather(c) {
		c = halved(c)
		g.Step *= 2
	}
	return g
}

var sides = [...][3]int32{{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}

// gather lists the blocks that can be seen, and reports whether they are within the limit.
func (g *Ghost) gather(c *clip.Clip) bool {
	g.Parts = g.Parts[:0]
	box, faces := c.Size().Box(), 0
	for at, block := range c.Blocks() {
		part, open := Part{At: at, Block: block}, 0
		for i, side := range sides {
			if beside := at.Offset(side[0], side[1], side[2]); !box.Contains(beside) || !hides(c.At(beside), block) {
				part.Open |= 1 << i
				open++
			}
		}
		if open == 0 {
			continue
		}
		if g.Step == 1 && !IsCube(block) {
			info := block.Info()
			open = len(sides) * max(len(info.Model), len(info.Boxes), 1)
		}
		faces += open
		if faces > maxFaces {
			return false
		}
		g.Parts = append(g.Parts, part)
	}
	return true
}

// IsCube reports whether a block is drawn as a whole cube.
func IsCube(b terrain.Block) bool {
	shape := b.Shape()
	return shape != terrain.ShapeNone && shape < terrain.ShapePlant
}

func hides(neighbour, block terrain.Block) bool {
	return neighbour.Shape() == terrain.ShapeCube || neighbour == block && IsCube(block)
}

// halved returns a clip of half the size. Each of its blocks is the top one of eight, so that thin walls and the
// colour of a roof are kept. Those that a body passes through count only if they are cubes, as water is.
func halved(c *clip.Clip) *clip.Clip {
	size := c.Size()
	half, _ := clip.New(clip.Size{X: (size.X + 1) / 2, Y: (size.Y + 1) / 2, Z: (size.Z + 1) / 2}) // it is smaller
	for at, block := range c.Blocks() {
		to := terrain.BlockPos{X: at.X / 2, Y: at.Y / 2, Z: at.Z / 2}
		if (at.Y%2 == 1 || half.At(to) == terrain.Air) && (block.Solid() || IsCube(block)) {
			half.Set(to, block)
		}
	}
	return half
}
