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
	for _, d := range [9][2]int{{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		cells, xs, zs := n.column(mask, d[0], d[1]), spans[d[0]+1], spans[d[1]+1]
		below, own, above := cells[0], cells[1], cells[2]
		downShift, upShift := size-1, 0
		if below == nil {
			below, downShift = own, 0
		}
		if above == nil {
			above, upShift = own, size-1
		}
		for z := zs[0]; z < zs[1]; z++ {
			to := at(xs[0]+d[0]*size, z+d[1]*size)
			row := g[to : to+xs[1]-xs[0]]
			if own == nil {
				copy(row, g[to-d[0]-d[1]*side:])
				continue
			}
			from := z*size + xs[0]
			b, o, a := below[from:][:len(row)], own[from:][:len(row)], above[from:][:len(row)]
			for x := range row {
				row[x] = uint64(b[x]>>(downShift&31)&1) | uint64(o[x])<<1 | uint64(a[x]>>(upShift&31)&1)<<(size+1)
			}
		}
	}
}

// gatherIfAny fills the grid and returns it, or returns an empty one if the mask is.
func (g *grid) gatherIfAny(n *Neighbourhood, mask int) *grid {
	if !n.has(mask) {
		return emptyGrid
	}
	g.gather(n, mask)
	return g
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
