package bitplane

import "math/bits"

// Find sets dst to the blocks that have an index.
func Find(dst *Mask, planes []Mask, index int) {
	if vector || len(planes) > passPlanes {
		narrow(dst, &full, planes, index)
		return
	}
	// With one mask fewer to read, the compiler keeps the loop in registers.
	clear(dst[:])
	gatherPortably(dst, planes, index)
}

// narrow sets dst to the blocks of a set that have an index, and reports whether there are any. Bits of the index that
// have no plane are ignored.
func narrow(dst, within *Mask, planes []Mask, index int) bool {
	if vector {
		return narrowVector(dst, within, planes, index) != 0
	}
	return narrowPortably(dst, within, planes, index)
}

// gather adds to dst the blocks that have an index.
func gather(dst *Mask, planes []Mask, index int) {
	if vector {
		gatherVector(dst, planes, index)
	} else {
		gatherPortably(dst, planes, index)
	}
}

// Select sets dst to the blocks whose indices are wanted. No block's index may be beyond that list.
func Select(dst *Mask, planes []Mask, wanted []bool) {
	some := 0
	for _, w := range wanted {
		if w {
			some++
		}
	}
	// Gathering costs a pass for each run of indices, so gather the smaller side.
	invert := 2*some > len(wanted)
	clear(dst[:])
	for first := 0; first < len(wanted); {
		if wanted[first] == invert {
			first++
			continue
		}
		low := alikeBits(wanted, first, len(planes))
		gather(dst, planes[low:], first>>low)
		first += 1 << low
	}
	if invert {
		narrow(dst, &full, asPlanes(dst), 0)
	}
}

// alikeBits returns how many of an index's lowest bits, all zero, can be changed without changing whether it is wanted.
// Their planes need not be read.
func alikeBits(wanted []bool, first, planes int) int {
	most := min(bits.TrailingZeros(uint(first)), planes)
	for i := first + 1; i < min(first+1<<most, len(wanted)); i++ {
		if wanted[i] != wanted[first] {
			return bits.Len(uint(i-first)) - 1
		}
	}
	return most
}

// Splitter finds the blocks of every index in turn. It holds only room to work in.
type Splitter struct{ group, found Mask }

// groupBits makes groups of four indices. The high planes are read once for a group, and an empty one is skipped.
const groupBits = 2

// Split calls visit with each index below count that a set has blocks of, and with those blocks, which it may not keep.
// A nil set is the whole cell.
func (s *Splitter) Split(within *Mask, planes []Mask, count int, visit func(index int, found *Mask)) {
	if within == nil {
		within = &full
	}
	low := min(groupBits, len(planes))
	for first := 0; first < count; first += 1 << low {
		if !narrow(&s.group, within, planes[low:], first>>low) {
			continue
		}
		for index := first; index < min(first+1<<low, count); index++ {
			if narrow(&s.found, &s.group, planes[:low], index) {
				visit(index, &s.found)
			}
		}
	}
}
