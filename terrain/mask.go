package terrain

import (
	"unsafe"

	"terrace.example/terrace/internal/land/bitplane"
)

// Columns is the number of vertical lines of blocks in a cell.
const Columns = CellSize * CellSize

// Mask is a set of a cell's blocks. Block (x, y, z) is bit y of element z·32 + x.
type Mask [Columns]uint32

// words views the mask two columns at a time, for work that treats all bits alike.
func (m *Mask) words() *[Columns / 2]uint64 { return (*[Columns / 2]uint64)(unsafe.Pointer(m)) }

func (m *Mask) bits() *bitplane.Mask { return (*bitplane.Mask)(m) }

// Count returns the number of blocks in the set.
func (m *Mask) Count() (n int) { return bitplane.Count(m.bits()) }

// And removes the blocks that are not in o.
func (m *Mask) And(o *Mask) {
	dst := m.words()
	for i, w := range o.words() {
		dst[i] &= w
	}
}

// span returns a column's bits from low up to but not including high, clipped to the cell.
func span(low, high int32) uint32 { return below(high) &^ below(low) }

func below(y int32) uint32 { return uint32(uint64(1)<<(min(max(y, 0), CellSize)&63) - 1) }
