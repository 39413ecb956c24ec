package mesh

import "terrace.example/terrace/terrain"

const (
	side = size + 2
	// inner is the bits of a grid's column that are the cell's own.
	inner = (1<<size - 1) << 1
	// gridSize is a power of two, so that masking an index removes its bounds check.
	gridSize = 2048
	gridMask = gridSize - 1
)

// grid is a mask with a border of one block from the cells around. Block (x, y, z) is bit y + 1
// of element at(x, z).
type grid [gridSize]uint64

func at(x, z int) int { return (z+1)*side + x + 1 }

// has reports whether any of the cells has a block in a mask.
func (n *Neighbourhood) has(mask int) bool {
	for _, s := range n {
		if s != nil && s.masks[mask] != none {
			return true
		}
	}
	return false
}

// column returns one mask of each of the three cells at an offset, from the lowest up. A cell that is not held has nil.
func (n *Neighbourhood) column(mask, x, z int) (cells [3]*terrain.Mask) {
	for y := range cells {
		if s := n[Neighbour(x, y-1, z)]; s != nil {
			cells[y] = s.masks[mask]
		}
	}
	return cells
}

// spans gives, for an offset of −1, 0 and 1, the part of that cell that is in a grid.
var spans = [3][2]int{{size - 1, size}, {0, size}, {0, 1}}

// gather fills the grid. Where a neighbour is not held, the cell's own edge is repeated, so that
// no face or shadow appears there.
func (g *grid) gather(n *Neighbourhood, mask int) {
	g.gatherCentre(n.pile(mask, 0, 0))
	for _, d := range [8][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		p, x, z := n.pile(mask, d[0], d[1]), spans[d[0]+1][0], spans[d[1]+1][0]
		from, to := z*size+x, at(x+d[0]*size, z+d[1]*size)
		count, fromStep, toStep := size, 1, 1
		if d[0] != 0 {
			fromStep, toStep = size, side
		}
		if d[0] != 0 && d[1] != 0 {
			count = 1
		}
		for range count {
			if p.own == nil {
				g[to&gridMask] = g[(to-d[0]-d[1]*side)&gridMask]
			} else {
				g[to&gridMask] = p.column(from & (terrain.Columns - 1))
			}
			from, to = from+fromStep, to+toStep
		}
	}
}

// gatherSides is gather for a grid that is asked only about the blocks in front of the cell's faces. It leaves out the
// border's edges and corners, and so reads six cells and not 26.
func (g *grid) gatherSides(n *Neighbourhood, mask int) {
	g.gatherCentre(n.pile(mask, 0, 0))
	g[at(-1, -1)], g[at(size, -1)], g[at(-1, size)], g[at(size, size)] = 0, 0, 0, 0
	for _, s := range gridSides {
		from, to := s.from, s.to
		if n[s.cell] == nil {
			for range size {
				g[to&gridMask] = g[(to+s.inward)&gridMask]
				to += s.toStep
			}
			continue
		}
		columns := n[s.cell].masks[mask]
		for range size {
			g[to&gridMask] = uint64(columns[from&(terrain.Columns-1)]) << 1
			from, to = from+s.fromStep, to+s.toStep
		}
	}
}

// gridSides has, for each cell beside the centre, where its columns are in its masks and in a grid.
var gridSides = [4]struct{ cell, from, fromStep, to, toStep, inward int }{
	{Neighbour(-1, 0, 0), size - 1, size, at(-1, 0), side, 1},
	{Neighbour(1, 0, 0), 0, size, at(size, 0), side, -1},
	{Neighbour(0, 0, -1), terrain.Columns - size, 1, at(0, -1), 1, side},
	{Neighbour(0, 0, 1), 0, 1, at(0, size), 1, -side},
}

func (g *grid) gatherCentre(p pile) {
	isUniform := func(m *terrain.Mask) bool { return m == none || m == all }
	// Most cells have only rock or only air over them, and under them.
	plain, ends := isUniform(p.below) && isUniform(p.above), p.column(0)&^inner
	for z := range size {
		row, own := (*[size]uint64)(g[at(0, z):]), (*[size]uint32)(p.own[z*size:])
		if plain {
			for x, column := range own {
				row[x] = uint64(column)<<1 | ends
			}
			continue
		}
		below, above := (*[size]uint32)(p.below[z*size:]), (*[size]uint32)(p.above[z*size:])
		if p.downShift == size-1 && p.upShift == 0 {
			for x, column := range own {
				row[x] = uint64(below[x]>>(size-1)) | uint64(column)<<1 | uint64(above[x]&1)<<(size+1)
			}
			continue
		}
		for x := range row {
			row[x] = p.column(z*size + x)
		}
	}
}

// pile is one mask of three cells that lie one on another. The shifts find the bit of the outer two that a grid takes.
type pile struct {
	below, own, above  *terrain.Mask
	downShift, upShift uint
}

// pile returns the cells at an offset. The middle one stands in for the others if they are not held.
func (n *Neighbourhood) pile(mask, x, z int) pile {
	cells := n.column(mask, x, z)
	p := pile{below: cells[0], own: cells[1], above: cells[2], downShift: size - 1}
	if p.below == nil {
		p.below, p.downShift = p.own, 0
	} else if mask == maskOpaque {
		p.below = n[Neighbour(x, -1, z)].ceiling
	}
	if p.above == nil {
		p.above, p.upShift = p.own, size-1
	} else if mask == maskOpaque {
		p.above = n[Neighbour(x, 1, z)].floor
	}
	return p
}

// column returns a column of the cells as a grid has it.
func (p *pile) column(i int) uint64 {
	return uint64(p.below[i]>>(p.downShift&31)&1) | uint64(p.own[i])<<1 | uint64(p.above[i]>>(p.upShift&31)&1)<<(size+1)
}

// gatherIfAny is gatherSides that returns the grid, or an empty one if the mask is empty in all that it would read.
func (g *grid) gatherIfAny(n *Neighbourhood, mask int) *grid {
	for _, cell := range [...]int{Centre, Centre - 1, Centre + 1, Centre - 3, Centre + 3, Centre - 9, Centre + 9} {
		if n[cell] != nil && n[cell].masks[mask] != none {
			g.gatherSides(n, mask)
			return g
		}
	}
	return emptyGrid
}

var emptyGrid = new(grid)

// around returns the union of a column's eight neighbours.
func (g *grid) around(i int) uint64 {
	north, south := (*[3]uint64)(g[i-side-1:]), (*[3]uint64)(g[i+side-1:])
	return north[0] | north[1] | north[2] | g[(i-1)&gridMask] | g[(i+1)&gridMask] | south[0] | south[1] | south[2]
}

// level returns the 3×3 blocks around a column at one bit, x fastest.
func (g *grid) level(i, bit int) uint32 {
	north, middle, south := (*[3]uint64)(g[i-side-1:]), (*[3]uint64)(g[i-1:]), (*[3]uint64)(g[i+side-1:])
	m := uint64(1) << (bit & 63)
	return uint32((north[0]&m | north[1]&m<<1 | north[2]&m<<2 | middle[0]&m<<3 | middle[1]&m<<4 | middle[2]&m<<5 |
		south[0]&m<<6 | south[1]&m<<7 | south[2]&m<<8) >> (bit & 63))
}
