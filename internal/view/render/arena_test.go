package render

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestArenaNeverOverlapsAndMergesBackToOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var a arena
		var taken []span
		a.growTo(100)
		for _, count := range rapid.SliceOf(rapid.Int32Range(1, 40)).Draw(t, "sizes") {
			s, ok := a.take(count)
			overlaps := func(o span) bool { return s.start < o.start+o.count && o.start < s.start+s.count }
			if ok && slices.ContainsFunc(taken, overlaps) {
				t.Fatalf("%v overlaps one of %v", s, taken)
			}
			if ok {
				taken = append(taken, s)
			} else {
				i := int(count) % len(taken)
				a.give(taken[i])
				taken = slices.Delete(taken, i, i+1)
			}
		}
		for _, s := range taken {
			a.give(s)
		}
		if !slices.Equal(a.free, []span{{0, 100}}) {
			t.Fatalf("the free list is %v", a.free)
		}
	})
}
