package move

import (
	"math/bits"
	"slices"

	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Ground is a level-0 cell as movement sees it.
type Ground struct {
	cell *terrain.Cell
	// columns holds, side by side for the cache, the full blocks and those that need a closer look.
	columns *[terrain.Columns][2]uint32
}

var openAir = new([terrain.Columns][2]uint32)

func isFull(b terrain.Block) bool {
	boxes := b.Info().Collision
	return len(boxes) == 1 && boxes[0] == terrain.Extent{Max: [3]uint8{16, 16, 16}}
}

func isSpecial(b terrain.Block) bool {
	return b.Liquid() != terrain.Air || b.Has(terrain.Climbable) || b.Solid() && !isFull(b)
}

// NewGround takes over a cell.
func NewGround(cell *terrain.Cell) *Ground {
	g := &Ground{cell, openAir}
	if palette := cell.Palette(); len(palette) == 1 && palette[0] == terrain.Air {
		return g
	}
	var full, special terrain.Mask
	cell.Select(&full, isFull)
	cell.Select(&special, isSpecial)
	g.columns = new([terrain.Columns][2]uint32)
	for i := range g.columns {
		g.columns[i] = [2]uint32{full[i], special[i]}
	}
	return g
}

// Cell returns the blocks. Change them only through Set.
func (g *Ground) Cell() *terrain.Cell { return g.cell }

// Sample reads the memory that a step at a block will need, and returns something of it.
func (g *Ground) Sample(p terrain.BlockPos) uint32 {
	x, _, z := p.Local(0)
	const size = terrain.CellSize
	north, south := max(z-1, 0), min(z+1, size-1)
	return g.columns[north*size+x][0] + g.columns[z*size+x][0] + g.columns[south*size+x][0]
}

// Set changes a block of the cell.
func (g *Ground) Set(p terrain.BlockPos, b terrain.Block) {
	x, y, z := p.Local(0)
	g.cell.Set(x, y, z, b)
	if g.columns == openAir {
		g.columns = new([terrain.Columns][2]uint32)
	}
	for i, is := range []bool{isFull(b), isSpecial(b)} {
		word := &g.columns[z*terrain.CellSize+x][i]
		*word &^= 1 << y
		if is {
			*word |= 1 << y
		}
	}
}

// World gives movement its terrain.
type World interface {
	// Ground returns a level-0 cell, or nil for a placeholder: one that has not arrived.
	Ground(terrain.CellPos) *Ground
}

type obstacle struct {
	octree.Box
	placeholder bool
}

// Box returns the space that a body of this size takes.
func (s Size) Box(pos protocol.Vec) octree.Box {
	return octree.Box{
		Min: octree.Point{int64(pos[0] - s.HalfWidth), int64(pos[1]), int64(pos[2] - s.HalfWidth)},
		Max: octree.Point{int64(pos[0] + s.HalfWidth), int64(pos[1] + s.Height), int64(pos[2] + s.HalfWidth)},
	}
}

// BlockBox returns the space of a cube of blocks, given its lowest one and its edge.
func BlockBox(p terrain.BlockPos, edge int64) octree.Box {
	x, y, z, e := int64(p.X)*int64(metre), int64(p.Y)*int64(metre), int64(p.Z)*int64(metre), edge*int64(metre)
	return octree.Box{Min: octree.Point{x, y, z}, Max: octree.Point{x + e, y + e, z + e}}
}

// PartBox returns the space of one of a block's collision boxes.
func PartBox(p terrain.BlockPos, part terrain.Extent) octree.Box {
	box := BlockBox(p, 0)
	for axis := range box.Min {
		box.Min[axis] += int64(part.Min[axis]) * int64(metre) / 16
		box.Max[axis] += int64(part.Max[axis]) * int64(metre) / 16
	}
	return box
}

// Height returns how far above its floor a block stops a body.
func Height(b terrain.Block) (height protocol.Length) {
	for _, part := range b.Info().Collision {
		height = max(height, length(part.Max[1])*metre/16)
	}
	return height
}

// Buries reports whether a block at a place is inside a player whose feet are at a point.
func Buries(at terrain.BlockPos, b terrain.Block, feet protocol.Vec) bool {
	return slices.ContainsFunc(b.Info().Collision, func(part terrain.Extent) bool {
		return PartBox(at, part).Overlaps(PlayerSize.Box(feet))
	})
}

// blocksOf returns the lowest and the highest block that an area touches.
func blocksOf(area *octree.Box) (low, high terrain.BlockPos) {
	corner := func(p *octree.Point, less int64) terrain.BlockPos {
		return protocol.Vec{length(p[0] - less), length(p[1] - less), length(p[2] - less)}.Block()
	}
	return corner(&area.Min, 0), corner(&area.Max, 1)
}

// survey lists what may stop a body within an area, and returns whether its feet are in water or
// in something that can be climbed.
func (m *Mover) survey(world World, area *octree.Box, feet protocol.Vec) (medium protocol.Stance) {
	low, high := blocksOf(area)
	under := protocol.Vec{1: length(area.Min[1]) - overhang}.Block().Y
	if m.reusable && low == m.low && high == m.high && under == m.under {
		return 0
	}
	m.obstacles = m.obstacles[:0]
	m.low, m.high, m.under, m.reusable = low, high, under, true
	first, last := low.Offset(0, under-low.Y, 0).Cell(0), high.Cell(0)
	for cell := first; cell.Y <= last.Y; cell.Y++ {
		for cell.Z = first.Z; cell.Z <= last.Z; cell.Z++ {
			for cell.X = first.X; cell.X <= last.X; cell.X++ {
				if !cell.InWorld() {
					continue
				}
				if ground := world.Ground(cell); ground == nil {
					m.obstacles = append(m.obstacles, obstacle{BlockBox(cell.Origin(), terrain.CellSize), true})
				} else {
					medium |= m.surveyCell(ground, cell.Origin(), low, high, &feet)
				}
			}
		}
	}
	if !low.InWorld() || !high.InWorld() {
		m.addEdges()
	}
	return medium
}

func (m *Mover) surveyCell(ground *Ground, origin, low, high terrain.BlockPos, feet *protocol.Vec) protocol.Stance {
	const last = terrain.CellSize - 1
	var medium protocol.Stance
	upToHigh := ^uint32(0) >> max(last-high.Y+origin.Y, 0)
	heights, reaching := ^uint32(0)<<max(low.Y-origin.Y, 0)&upToHigh, ^uint32(0)<<max(m.under-origin.Y, 0)&upToHigh
	for z := max(low.Z-origin.Z, 0); z <= min(high.Z-origin.Z, last); z++ {
		for x := max(low.X-origin.X, 0); x <= min(high.X-origin.X, last); x++ {
			column := ground.columns[z*terrain.CellSize+x]
			for found := column[0]&heights | column[1]&reaching; found != 0; found &= found - 1 {
				y := bits.TrailingZeros32(found)
				p := terrain.BlockPos{X: origin.X + x, Y: origin.Y + int32(y), Z: origin.Z + z}
				if column[0]>>y&1 != 0 {
					m.obstacles = append(m.obstacles, obstacle{Box: BlockBox(p, 1)})
					continue
				}
				block := ground.cell.At(int(x), y, int(z))
				m.reusable = false
				medium |= mediumOf(block, p, *feet)
				for _, part := range block.Info().Collision {
					m.obstacles = append(m.obstacles, obstacle{Box: PartBox(p, part)})
				}
			}
		}
	}
	return medium
}

func mediumOf(block terrain.Block, at terrain.BlockPos, feet protocol.Vec) protocol.Stance {
	if block.Has(terrain.Climbable) && at == feet.Block() {
		return protocol.Climbing
	}
	feet[1] += wadeDepth
	switch {
	case block.Liquid().Info().Level <= wadeLevel || at != feet.Block():
		return 0
	case block.Has(terrain.Viscous):
		return protocol.Swimming | protocol.Mired
	}
	return protocol.Swimming
}

// addEdges walls the world in. The lid is high enough to stand on the top block.
func (m *Mover) addEdges() {
	const far = 1 << 60
	for axis := range 3 {
		low := obstacle{Box: octree.Box{Min: octree.Point{-far, -far, -far}, Max: octree.Point{far, far, far}}}
		high := low
		low.Max[axis] = -terrain.Edge * int64(metre)
		high.Min[axis] = (terrain.Edge + 1 + 2*int64(axis%2)) * int64(metre)
		m.obstacles = append(m.obstacles, low, high)
	}
}
