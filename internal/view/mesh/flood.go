package mesh

import (
	"cmp"
	"math/bits"

	"terrace.example/terrace/terrain"
)

const (
	// A field is the cell and half of each neighbour: all that light can reach it from.
	fieldSide   = 2 * size
	fieldMargin = size / 2
	fieldSize   = fieldSide * fieldSide
	fieldMask   = fieldSize - 1
)

// field holds block (x, y, z) in bit y + fieldMargin of element fieldAt(x, z).
type field [fieldSize]uint64

func fieldAt(x, z int) int { return (z+fieldMargin)*fieldSide + x + fieldMargin }

// gridShift is how much higher a block's bit is in a field than in a grid.
const gridShift = fieldMargin - 1

// fieldColumns gives the field's element for each of a grid's.
var fieldColumns = func() (columns [gridSize]uint16) {
	for i := range side * side {
		columns[i] = uint16(fieldAt(i%side-1, i/side-1))
	}
	return columns
}()

// flood spreads light a level at a time, through whole columns at once, and visits only the
// columns that the last level reached.
type flood struct {
	around    *Neighbourhood
	sky, cuts grid
	// border is how far outside the cell levels are kept, in blocks.
	border  int
	reached field // where levels holds anything
	// levels has sky light in the low four bits and lamp light in the high four, by field column
	// and bit. Only what is reached is valid.
	levels [fieldSize][fieldSide]uint8

	open, source  field
	fronts        [2]field // at even and odd levels
	active, woken []uint16
}

// gather fills a field from a mask. Cells that are not held count as empty.
func (f *field) gather(n *Neighbourhood, mask int) {
	for dz, zs := range halves {
		for dx, xs := range halves {
			cells := n.column(mask, dx-1, dz-1)
			below, own, above := cmp.Or(cells[0], none), cmp.Or(cells[1], none), cmp.Or(cells[2], none)
			for z := zs[0]; z < zs[1]; z++ {
				to := fieldAt(xs[0]+(dx-1)*size, z+(dz-1)*size)
				from := z*size + xs[0]
				row := f[to : to+xs[1]-xs[0]]
				if below == none && own == none && above == none {
					clear(row)
					continue
				}
				b, o, a := below[from:][:len(row)], own[from:][:len(row)], above[from:][:len(row)]
				for x := range row {
					row[x] = uint64(b[x]>>fieldMargin) | uint64(o[x])<<fieldMargin | uint64(a[x])<<(fieldMargin+size)
				}
			}
		}
	}
}

// halves gives, for an offset of −1, 0 and 1, the part of that cell that is in a field. The
// outermost columns stay empty, so that light never wraps from one row to the next.
var halves = [3][2]int{{fieldMargin + 1, size}, {0, size}, {0, fieldMargin - 1}}

// findCuts marks the cut blocks in and beside the cell, and reports whether there are any.
func (f *flood) findCuts(n *Neighbourhood) bool {
	if !n.has(maskCut) {
		clear(f.cuts[:side*side])
		return false
	}
	f.cuts.gather(n, maskCut)
	return f.cuts.occupied()
}

func (f *flood) begin(n *Neighbourhood, cuts bool) {
	f.around, f.border = n, 1
	if cuts {
		f.border += hollowReach
	}
	f.sky.gather(n, maskSky)
	clear(f.reached[:])
	f.source.gather(n, maskSky)
}

func (f *flood) spreadSky(n *Neighbourhood) {
	f.open.gather(n, maskUnlit)
	f.active = f.active[:0]
	for i, open := range &f.open {
		if open == 0 {
			continue
		}
		s := &f.source
		beside := s[(i-1)&fieldMask] | s[(i+1)&fieldMask] | s[(i-fieldSide)&fieldMask] | s[(i+fieldSide)&fieldMask]
		lit := open & beside
		if lit != 0 {
			f.open[i] = open &^ lit
			f.fronts[(terrain.MaxLight-1)%2][i] = lit
			f.active = append(f.active, uint16(i))
		}
	}
	for level := terrain.MaxLight - 1; level > 0; level-- {
		f.spread(level, 0)
	}
}

// spreadLamps lets each lamp join the front when that has dimmed to its own level. Unless it is nil, only
// has the lamps that shine.
func (f *flood) spreadLamps(n *Neighbourhood, only *field) {
	f.open.gather(n, maskUnlit)
	for i, sky := range &f.source {
		f.open[i] |= sky
	}
	f.source.gather(n, maskLamp)
	for i, lamps := range &f.source {
		f.open[i] |= lamps
	}
	f.active = f.active[:0]
	for level := terrain.MaxLight; level > 0; level-- {
		if n.has(maskLamp + level) {
			f.source.gather(n, maskLamp+level)
			front := &f.fronts[level%2]
			for i, lamps := range &f.source {
				if only != nil {
					lamps &= only[i]
				}
				lamps &= f.open[i]
				if lamps != 0 {
					if front[i] == 0 {
						f.active = append(f.active, uint16(i))
					}
					f.open[i] &^= lamps
					front[i] |= lamps
				}
			}
		}
		f.spread(level, 4)
	}
}

// spread keeps the level of the blocks at the front, and moves the front on by a block.
func (f *flood) spread(level int, shift uint) {
	front, next := &f.fronts[level%2], &f.fronts[1-level%2]
	f.woken = f.woken[:0]
	first, last := -f.border, size-1+f.border
	heights := (uint64(1)<<(last-first+1) - 1) << (first + fieldMargin)
	for _, column := range f.active {
		i := int(column) & fieldMask
		lit := front[i]
		front[i] = 0
		x, z := i%fieldSide-fieldMargin, i/fieldSide-fieldMargin
		outside := max(first-x, x-last, 0) + max(first-z, z-last, 0)
		if outside == 0 {
			f.keep(i, lit&heights, uint8(level)<<shift)
		}
		if level-1 <= max(outside-1, 0) {
			continue // it would fade before it got to the border
		}
		f.offer(next, i, lit<<1|lit>>1)
		f.offer(next, i-1, lit)
		f.offer(next, i+1, lit)
		f.offer(next, i-fieldSide, lit)
		f.offer(next, i+fieldSide, lit)
	}
	f.active, f.woken = f.woken, f.active
}

func (f *flood) offer(next *field, i int, lit uint64) {
	i &= fieldMask
	lit &= f.open[i]
	if lit != 0 {
		if next[i] == 0 {
			f.woken = append(f.woken, uint16(i))
		}
		f.open[i] &^= lit
		next[i] |= lit
	}
}

// keep stores the level of some blocks of a field's column.
func (f *flood) keep(i int, lit uint64, level uint8) {
	levels, before := &f.levels[i], f.reached[i]
	f.reached[i] |= lit
	for ; lit != 0; lit &= lit - 1 {
		bit := bits.TrailingZeros64(lit) & 63
		levels[bit] = levels[bit]&-uint8(before>>bit&1) | level
	}
}

// reachedIn returns the blocks of a grid's column that light has spread to.
func (f *flood) reachedIn(i int) uint64 {
	return f.reached[fieldColumns[i]&fieldMask] >> gridShift & (1<<side - 1)
}

// kept returns the levels of a block, by its field column and bit.
func (f *flood) kept(i, bit int) uint8 {
	i, bit = i&fieldMask, bit&63
	return f.levels[i][bit] & -uint8(f.reached[i]>>bit&1)
}

// level returns a block's sky light, with its lamp light 16 bits up, by its grid column and bit.
func (f *flood) level(i, bit int) uint32 {
	both := uint32(f.kept(int(fieldColumns[i]), bit+gridShift)) | uint32(f.sky[i]>>(bit&63)&1)*terrain.MaxLight
	return both&15 | both>>4<<16
}

// lightAt returns the levels of a block that is within the border, and in a cell that is held.
func (f *flood) lightAt(p [3]int) (sky, lamp uint8) {
	both := f.kept(fieldAt(p[0], p[2]), p[1]+fieldMargin)
	if f.around.holder(p).Daylit(p[0]&(size-1), p[1]&(size-1), p[2]&(size-1)) {
		return terrain.MaxLight, both >> 4
	}
	return both & 15, both >> 4
}
