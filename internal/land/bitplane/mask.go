package bitplane

import "unsafe"

const (
	// Size is the number of blocks along a cell's edge.
	Size = 32
	// Columns is the number of vertical lines of blocks in a cell.
	Columns = Size * Size
)

// Mask is a set of a cell's blocks. Block (x, y, z) is bit y of element z·32 + x.
type Mask = [Columns]uint32

// Planes views another package's masks as this one's.
func Planes[M ~Mask](planes []M) []Mask {
	return unsafe.Slice((*Mask)(unsafe.Pointer(unsafe.SliceData(planes))), len(planes))
}

// full has every block.
var full = func() (m Mask) {
	for i := range m {
		m[i] = ^uint32(0)
	}
	return m
}()

// Count returns the number of blocks in a set.
func Count(m *Mask) int {
	if vector {
		return countVector(m)
	}
	return countPortably(m)
}

// EmptyColumns returns the columns that have no block of a set, as bit x of element z.
func EmptyColumns(m *Mask) (empty [Size]uint32) {
	if vector {
		emptyColumnsVector(&empty, m)
	} else {
		emptyColumnsPortably(&empty, m)
	}
	return empty
}

// Fill gives an index to a set of blocks.
func Fill(planes []Mask, where *Mask, index uint32) {
	for p := range planes {
		one := index>>p&1 == 1
		switch {
		case !vector:
			fillPortably(&planes[p], where, one)
		case one:
			includeVector(&planes[p], where)
		default:
			excludeVector(&planes[p], where)
		}
	}
}
