package mesh

import (
	"slices"
	"testing"

	"terrace.example/terrace/terrain"
)

func TestSubmergedPlantHasWaterAroundItAtEveryLevel(t *testing.T) {
	for lod, plants := range map[terrain.LOD]int32{0: 2, 1: 0, 3: 0} {
		with, without := alone(lod, "water", "kelp", "water"), alone(lod, "water", "water", "water")
		rest := slices.Concat(groups(with, GroupFaces, GroupPlants), groups(with, GroupLace, Groups))
		if !slices.Equal(rest, without.Quads) || with.Count(GroupPlants) != plants {
			t.Errorf("at level %d, kelp in water has %+v, and water %+v", lod, with.Quads, without.Quads)
		}
		for _, q := range groups(with, GroupPlants, GroupLace) {
			if q.Block() != named(t, "kelp") || q.Look&Wet == 0 {
				t.Errorf("the plant is %+v", q)
			}
		}
	}
}

func TestFallIsWhiteToItsLipAndFoamsAroundItsFoot(t *testing.T) {
	n := site(t, 0,
		filled{"water", [3]int32{-20, 4, -20}, [3]int32{20, 4, 20}},
		filled{"water:falling", [3]int32{0, 5, 10}, [3]int32{0, 8, 10}},
		filled{"water", [3]int32{0, 9, 10}, [3]int32{0, 9, 10}})
	foam := 0
	for _, q := range groups(new(Mesher).Mesh(n, Options{}), GroupClear, Groups) {
		x, y, _ := q.origin()
		switch {
		case q.Face() == East && y > 4 && !IsFall(q.Block()):
			t.Errorf("the fall is still water at y = %d", y)
		case q.Face() == Up && IsFall(q.Block()):
			foam++
			if x == foamReach && q.Occlusion(1) != foamReach || x == 0 && q.Occlusion(0) > q.Occlusion(1) {
				t.Errorf("the foam at x = %d does not thin out: %+v", x, q)
			}
		}
	}
	// The fall is on the cell's rim, so the rest of its foam is the next cell's.
	if want := (foamReach+1)*(2*foamReach+1) - 1; foam != want {
		t.Errorf("%d blocks foam, want %d", foam, want)
	}
}
