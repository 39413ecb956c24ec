package octree_test

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"terrace.example/terrace/octree"
)

func Example() {
	var tree octree.Tree[string]
	tree.Insert(octree.Box{Min: octree.Point{10, 0, 0}, Max: octree.Point{11, 2, 1}}, "far")
	tree.Insert(octree.Box{Min: octree.Point{-4, 0, 0}, Max: octree.Point{-3, 2, 1}}, "near")
	for name, distance := range tree.Nearest(octree.Point{}, 100) {
		fmt.Println(name, distance)
	}
	// Output:
	// near 3
	// far 10
}

func TestEntryFindsTheFirstTouch(t *testing.T) {
	box := octree.Box{Min: octree.Point{2, 0, 0}, Max: octree.Point{4, 2, 2}}
	for _, c := range []struct {
		from, to octree.Point
		at       float64
		hit      bool
	}{
		{octree.Point{0, 1, 1}, octree.Point{8, 1, 1}, 0.25, true},
		{octree.Point{8, 1, 1}, octree.Point{0, 1, 1}, 0.5, true},
		{octree.Point{3, 1, 1}, octree.Point{3, 9, 1}, 0, true},
		{octree.Point{0, 1, 1}, octree.Point{1, 1, 1}, 0, false},
		{octree.Point{0, 2, 1}, octree.Point{8, 2, 1}, 0, false},
	} {
		if at, hit := box.Entry(c.from, c.to); hit != c.hit || hit && at != c.at {
			t.Errorf("%v to %v: %v %v, want %v %v", c.from, c.to, at, hit, c.at, c.hit)
		}
	}
}

func TestSearchesAgreeWithBruteForce(t *testing.T) {
	coordinate := rapid.OneOf(rapid.Int64Range(-2, 2), rapid.Int64Range(-60, 60), rapid.Int64Range(-1<<47, 1<<47))
	point := rapid.Custom(func(t *rapid.T) octree.Point {
		return octree.Point{coordinate.Draw(t, "x"), coordinate.Draw(t, "y"), coordinate.Draw(t, "z")}
	})
	box := func(t *rapid.T, largest int64) octree.Box {
		b := octree.Box{Min: point.Draw(t, "corner")}
		for axis := range b.Max {
			b.Max[axis] = b.Min[axis] + rapid.Int64Range(1, largest).Draw(t, "edge")
		}
		return b
	}
	rapid.Check(t, func(t *rapid.T) {
		var tree octree.Tree[int]
		boxes, ids := map[int]octree.Box{}, map[int]octree.ID{}
		ranked := func(found iter.Seq2[int, float64], measure func(octree.Box) (float64, bool)) {
			got, want, last := map[int]float64{}, map[int]float64{}, 0.0
			for value, rank := range found {
				if rank < last {
					t.Fatalf("%v came after %v", rank, last)
				}
				got[value], last = rank, rank
			}
			for value, b := range boxes {
				if rank, ok := measure(b); ok {
					want[value] = rank
				}
			}
			if !maps.Equal(got, want) {
				t.Fatalf("found %v, want %v", got, want)
			}
		}
		for step := range 240 {
			value := step * 37 % 80
			id, present := ids[value]
			switch {
			case !present:
				boxes[value] = box(t, 9)
				ids[value] = tree.Insert(boxes[value], value)
			case rapid.IntRange(0, 3).Draw(t, "keep") == 0:
				boxes[value] = box(t, 9)
				tree.Move(id, boxes[value])
			default:
				tree.Remove(id)
				delete(boxes, value)
				delete(ids, value)
			}
			if step%10 != 0 {
				continue
			}
			area := box(t, 200)
			outside := func(v int) bool { return !boxes[v].Overlaps(area) }
			want := slices.DeleteFunc(slices.Sorted(maps.Keys(boxes)), outside)
			got := slices.Sorted(slices.Values(tree.AppendInBox(nil, area)))
			if !slices.Equal(got, want) || tree.Len() != len(boxes) {
				t.Fatalf("in %v: %v, want %v", area, got, want)
			}
			from, to := point.Draw(t, "from"), point.Draw(t, "to")
			ranked(tree.AlongRay(from, to), func(b octree.Box) (float64, bool) { return b.Entry(from, to) })
			ranked(tree.Nearest(from, 70), func(b octree.Box) (float64, bool) {
				return b.Distance(from), b.Distance(from) <= 70
			})
		}
	})
}
