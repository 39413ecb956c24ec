package mesh

import (
	"math/bits"

	"terrace.example/terrace/terrain"
)

// stencil is a part of a slice through a block: a row for each sixteenth along a face's v, and a bit for each along u.
type stencil [sixteenths]uint16

// span returns the bits from one up to another.
func span(from, to uint8) uint16 { return uint16(uint32(1)<<to - uint32(1)<<from) }

// stencilOf returns a box as seen from one of its faces.
func stencilOf(box terrain.Extent, face Face) (s stencil) {
	u, v := faceAxes[face/2][0], faceAxes[face/2][1]
	for row := box.Min[v]; row < box.Max[v]; row++ {
		s[row] = span(box.Min[u], box.Max[u])
	}
	return s
}

func (s *stencil) add(more stencil) {
	for i := range s {
		s[i] |= more[i]
	}
}

func (s *stencil) remove(less stencil) {
	for i := range s {
		s[i] &^= less[i]
	}
}

// holds reports whether all of a box's face is in the stencil.
func (s *stencil) holds(box terrain.Extent, face Face) bool {
	u, v := faceAxes[face/2][0], faceAxes[face/2][1]
	wanted := span(box.Min[u], box.Max[u])
	for _, row := range s[box.Min[v]:box.Max[v]] {
		if wanted&^row != 0 {
			return false
		}
	}
	return true
}

// takeRectangle removes a rectangle from a stencil that is not empty, and returns it as the face of a box. The
// rectangle may go through a spare part too, but only to reach more of the stencil.
func (s *stencil) takeRectangle(spare stencil, face Face) (box terrain.Extent) {
	first := 0
	for s[first] == 0 {
		first++
	}
	from := bits.TrailingZeros16(s[first])
	free := span(uint8(from), uint8(from+bits.TrailingZeros16(^((s[first]|spare[first])>>from))))
	to := bits.Len16(s[first] & free)
	taken, last := span(uint8(from), uint8(to)), first
	for row := first; row < sixteenths && taken&^(s[row]|spare[row]) == 0; row++ {
		if s[row]&taken != 0 {
			last = row
		}
		s[row] &^= taken
	}
	u, v := faceAxes[face/2][0], faceAxes[face/2][1]
	box.Min[u], box.Max[u] = uint8(from), uint8(to)
	box.Min[v], box.Max[v] = uint8(first), uint8(last+1)
	return box
}
