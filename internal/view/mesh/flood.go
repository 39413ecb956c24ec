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

type field [fieldSize]uint64

// flood spreads light a level at a time, through whole columns at once, and visits only the
// columns that the last level reached.
type flood struct {
	sky     grid
	reached grid // where levels holds anything
	// levels has sky light in the low four bits and lamp light in the high four, by grid column
	// and bit. Only what is reached is valid.
	levels [side * side][fieldSide]uint8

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
				to := (z+(dz-1)*size+fieldMargin)*fieldSide + xs[0] + (dx-1)*size + fieldMargin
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

func (f *flood) begin(n *Neighbourhood) {
	f.sky.gather(n, maskSky)
	clear(f.reached[:side*side])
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

// spreadLamps lets each lamp join the front when that has dimmed to its own level.
func (f *flood) spreadLamps(n *Neighbourhood) {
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
	for _, column := range f.active {
		i := int(column) & fieldMask
		lit := front[i]
		front[i] = 0
		x, z := i%fieldSide-fieldMargin, i/fieldSide-fieldMargin
		outside := max(-1-x, x-size, 0) + max(-1-z, z-size, 0)
		if outside == 0 {
			f.keep(at(x, z), lit>>(fieldMargin-1)&(1<<side-1), uint8(level)<<shift)
		}
		if level-1 <= max(outside-1, 0) {
			continue // it would fade before it got to the grid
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

// keep stores the level of some blocks of a grid's column.
func (f *flood) keep(i int, lit uint64, level uint8) {
	levels, before := &f.levels[i], f.reached[i]
	f.reached[i] |= lit
	for ; lit != 0; lit &= lit - 1 {
		bit := bits.TrailingZeros64(lit) & 63
		levels[bit] = levels[bit]&-uint8(before>>bit&1) | level
	}
}

// level returns a block's sky light, with its lamp light 16 bits up.
func (f *flood) level(i, bit int) uint32 {
	bit &= 63
	both := uint32(f.levels[i][bit])&-uint32(f.reached[i]>>bit&1) | uint32(f.sky[i]>>bit&1)*terrain.MaxLight
	return both&15 | both>>4<<16
}
