package octree

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// reach returns the box that all of a node's items lie in.
func (t *Tree[T]) reach(n *node) Box {
	c, l := n.corner, t.largest
	return Box{c, Point{c[0] + n.size + l[0], c[1] + n.size + l[1], c[2] + n.size + l[2]}}
}

// AppendInBox appends the values whose boxes overlap box, in no promised order.
func (t *Tree[T]) AppendInBox(dst []T, box Box) []T {
	if t.root == nil {
		return dst
	}
	// An item can overlap only if its lowest corner is in this.
	corners := box
	for axis := range corners.Min {
		corners.Min[axis] -= t.largest[axis] - 1
	}
	return t.inBox(dst, t.root, &box, &corners)
}

func (t *Tree[T]) inBox(dst []T, n *node, box, corners *Box) []T {
	if !n.branch {
		end := len(dst)
		dst = slices.Grow(dst, len(n.ids))[:end+len(n.ids)]
		for _, id := range n.ids {
			// Every difference is negative if they overlap; counting by the sign saves a branch.
			it := &t.items[id]
			dst[end] = it.value
			end += int(uint64((it.box.Min[0]-box.Max[0])&(box.Min[0]-it.box.Max[0])&(it.box.Min[1]-box.Max[1])&
				(box.Min[1]-it.box.Max[1])&(it.box.Min[2]-box.Max[2])&(box.Min[2]-it.box.Max[2])) >> 63)
		}
		return dst[:end]
	}
	octants := uint8(0xff)
	for axis, lower := range [3]uint8{0x55, 0x33, 0x0f} {
		middle := n.corner[axis] + n.size/2
		octants &= lower&uint8((corners.Min[axis]-middle)>>63) | ^lower&uint8((middle-corners.Max[axis])>>63)
	}
	for ; octants != 0; octants &= octants - 1 {
		if child := n.children[bits.TrailingZeros8(octants)&7]; child != nil {
			dst = t.inBox(dst, child, box, corners)
		}
	}
	return dst
}

// AlongRay yields the values that the line between two points meets, first met first, each
// with the fraction of the way at which it does.
func (t *Tree[T]) AlongRay(from, to Point) iter.Seq2[T, float64] {
	return t.ranked(func(b Box) (float64, bool) { return b.Entry(from, to) })
}

// Nearest yields the values within radius of p, nearest first, each with its distance.
func (t *Tree[T]) Nearest(p Point, radius int64) iter.Seq2[T, float64] {
	return t.ranked(func(b Box) (float64, bool) {
		d := b.Distance(p)
		return d, d <= float64(radius)
	})
}

// ranked yields the items that measure accepts, least first; ties go to the lower ID. No box
// may measure less than one that contains it.
func (t *Tree[T]) ranked(measure func(Box) (float64, bool)) iter.Seq2[T, float64] {
	type hit struct {
		rank float64
		id   ID
	}
	return func(yield func(T, float64) bool) {
		var hits []hit
		var visit func(*node)
		visit = func(n *node) {
			if n == nil {
				return
			}
			if _, ok := measure(t.reach(n)); !ok {
				return
			}
			for _, id := range n.ids {
				if rank, ok := measure(t.items[id].box); ok {
					hits = append(hits, hit{rank, id})
				}
			}
			for _, child := range n.children {
				visit(child)
			}
		}
		visit(t.root)
		slices.SortFunc(hits, func(a, b hit) int {
			return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.id, b.id))
		})
		for _, h := range hits {
			if !yield(t.items[h.id].value, h.rank) {
				return
			}
		}
	}
}
