package render

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"terrace.example/terrace/terrain"
)

func TestArenaNeverOverlapsAndMergesBackToOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var a arena
		var taken []span
		a.growTo(100)
		for _, count := range rapid.SliceOf(rapid.Int32Range(1, 40)).Draw(t, "sizes") {
			s, ok := a.take(count)
			if ok && slices.ContainsFunc(taken, func(o span) bool { return s.start < o.start+o.count && o.start < s.start+s.count }) {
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

func TestAimFindsTheFaceAnywhereAndNoFartherThanReach(t *testing.T) {
	for _, x := range []int32{0, -33, terrain.Edge - 9} {
		wall := func(p terrain.BlockPos) terrain.Block {
			if p.X == x+3 {
				return 2
			}
			return terrain.Air
		}
		eye := mgl64.Vec3{float64(x) + 0.5, -0.5, 0.5}
		if a := trace(eye, facing(90, 0), wall); a.at != (terrain.BlockPos{X: x + 3, Y: -1}) || a.before != (terrain.BlockPos{X: x + 2, Y: -1}) {
			t.Errorf("from %d the aim is %+v", x, a)
		}
		if a := trace(eye, facing(20, 0), wall); a.found {
			t.Errorf("from %d the aim reaches %+v", x, a)
		}
	}
}
