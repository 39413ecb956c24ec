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

// passPlanes is how many planes one pass over a mask reads.
const passPlanes = 4

// matcher returns a plane, and what to flip it by to have ones where it agrees with an index. It stands the last plane
// in for those beyond, and the full mask where there are none.
func matcher(planes []Mask, p, index int) (plane *[Columns / 2]uint64, flip uint64) {
	if len(planes) == 0 {
		return pairs(&full), 0
	}
	p = min(p, len(planes)-1)
	return pairs(&planes[p]), uint64(index>>p&1) - 1
}

func narrowPortably(dst, within *Mask, planes []Mask, index int) bool {
	a, flipA := matcher(planes, 0, index)
	b, flipB := matcher(planes, 1, index)
	c, flipC := matcher(planes, 2, index)
	d, flipD := matcher(planes, 3, index)
	out := pairs(dst)
	for i, pair := range pairs(within) {
		out[i] = pair & (a[i] ^ flipA) & (b[i] ^ flipB) & (c[i] ^ flipC) & (d[i] ^ flipD)
	}
	if len(planes) > passPlanes {
		return narrowPortably(dst, dst, planes[passPlanes:], index>>passPlanes)
	}
	return *dst != Mask{}
}

func gatherPortably(dst *Mask, planes []Mask, index int) {
	if len(planes) > passPlanes {
		var found Mask
		narrowPortably(&found, &full, planes, index)
		fillPortably(dst, &found, true)
		return
	}
	a, flipA := matcher(planes, 0, index)
	b, flipB := matcher(planes, 1, index)
	c, flipC := matcher(planes, 2, index)
	d, flipD := matcher(planes, 3, index)
	out := pairs(dst)
	for i := range out {
		out[i] |= (a[i] ^ flipA) & (b[i] ^ flipB) & (c[i] ^ flipC) & (d[i] ^ flipD)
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
