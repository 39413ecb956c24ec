package octree

import (
	"cmp"
	"iter"
	"slices"
)

// reach returns the box that all of a node's items lie in.
func (t *Tree[T]) reach(n *node) Box {
	c, l := n.corner, t.largest
	return Box{c, Point{c[0] + n.size + l[0], c[1] + n.size + l[1], c[2] + n.size + l[2]}}
}

// InBox yields the values whose boxes overlap box, in no promised order.
func (t *Tree[T]) InBox(box Box) iter.Seq[T] {
	return func(yield func(T) bool) { t.inBox(t.root, &box, yield) }
}

func (t *Tree[T]) inBox(n *node, box *Box, yield func(T) bool) bool {
	if n == nil || !t.reach(n).Overlaps(*box) {
		return true
	}
	for _, id := range n.ids {
		if it := &t.items[id]; it.box.Overlaps(*box) && !yield(it.value) {
			return false
		}
	}
	if n.children != nil {
		for _, child := range n.children {
			if child != nil && !t.inBox(child, box, yield) {
				return false
			}
		}
	}
	return true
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
			if n.children != nil {
				for _, child := range n.children {
					visit(child)
				}
			}
		}
		visit(t.root)
		slices.SortFunc(hits, func(a, b hit) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.id, b.id)) })
		for _, h := range hits {
			if !yield(t.items[h.id].value, h.rank) {
				return
			}
		}
	}
}
