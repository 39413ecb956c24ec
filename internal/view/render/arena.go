package render

import (
	"cmp"
	"slices"
)

// span is a range of quads.
type span struct{ start, count int32 }

// arena hands out ranges of a buffer.
type arena struct {
	size int32
	free []span // in order, and never touching
}

// take returns the first free range that is long enough.
func (a *arena) take(count int32) (span, bool) {
	i := slices.IndexFunc(a.free, func(s span) bool { return s.count >= count })
	if i < 0 {
		return span{}, false
	}
	taken := span{a.free[i].start, count}
	a.free[i] = span{taken.start + count, a.free[i].count - count}
	if a.free[i].count == 0 {
		a.free = slices.Delete(a.free, i, i+1)
	}
	return taken, true
}

func (a *arena) give(s span) {
	i, _ := slices.BinarySearchFunc(a.free, s, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	if i < len(a.free) && s.start+s.count == a.free[i].start {
		s.count += a.free[i].count
		a.free = slices.Delete(a.free, i, i+1)
	}
	if i > 0 && a.free[i-1].start+a.free[i-1].count == s.start {
		a.free[i-1].count += s.count
	} else {
		a.free = slices.Insert(a.free, i, s)
	}
}

func (a *arena) growTo(size int32) {
	a.give(span{a.size, size - a.size})
	a.size = size
}
