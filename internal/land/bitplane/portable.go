package bitplane

import (
	"math/bits"
	"unsafe"
)

// pairs views a mask two columns at a time, for work that treats all bits alike.
func pairs(m *Mask) *[Columns / 2]uint64 { return (*[Columns / 2]uint64)(unsafe.Pointer(m)) }

// asPlanes views a mask as a list of one.
func asPlanes(m *Mask) []Mask { return unsafe.Slice(m, 1) }

func countPortably(m *Mask) (count int) {
	for _, pair := range pairs(m) {
		count += bits.OnesCount64(pair)
	}
	return count
}

func emptyColumnsPortably(empty *[Size]uint32, m *Mask) {
	for i, column := range m {
		empty[i/Size] |= uint32((uint64(column)-1)>>63) << (i % Size)
	}
}

func fillPortably(plane, where *Mask, one bool) {
	var ones uint64
	if one {
		ones = ^ones
	}
	out := pairs(plane)
	for i, pair := range pairs(where) {
		out[i] = out[i]&^pair | ones&pair
	}
}

func narrowPortably(dst, within *Mask, planes []Mask, index int) bool {
	if len(planes) == 0 {
		*dst = *within
		return *dst != Mask{}
	}
	var seen uint64
	out, from := pairs(dst), pairs(within)
	// Each pass takes two planes, or the last one twice.
	for p := 0; p < len(planes); p += 2 {
		q := min(p+1, len(planes)-1)
		first, flipFirst := pairs(&planes[p]), uint64(index>>p&1)-1
		second, flipSecond := pairs(&planes[q]), uint64(index>>q&1)-1
		seen = 0
		for i, pair := range from {
			pair &= (first[i] ^ flipFirst) & (second[i] ^ flipSecond)
			out[i] = pair
			seen |= pair
		}
		from = out
	}
	return seen != 0
}

func gatherPortably(dst *Mask, planes []Mask, index int) {
	var found Mask
	narrowPortably(&found, &full, planes, index)
	out := pairs(dst)
	for i, pair := range pairs(&found) {
		out[i] |= pair
	}
}

func changesPortably(dst *Mask, planes []Mask) {
	clear(dst[:])
	out := pairs(dst)
	for p := range planes {
		for i, pair := range pairs(&planes[p]) {
			out[i] |= (pair ^ pair<<1) &^ (1<<32 | 1)
		}
	}
}

func slidesPortably(dst []int32, planes []Mask, changes *Mask, back int) {
	for i := range dst {
		dst[i] = slideBetween(planes, changes, i-back, i)
	}
}

func slideBetween(planes []Mask, changes *Mask, from, to int) int32 {
	if from < 0 {
		return NoSlide
	}
	by := bits.Len32(changes[to]) - bits.Len32(changes[from])
	if by < -MaxSlide || by > MaxSlide {
		return NoSlide
	}
	for p := range planes {
		if plane := &planes[p]; plane[to] != Slide(plane[from], by) {
			return NoSlide
		}
	}
	return int32(by + MaxSlide)
}
