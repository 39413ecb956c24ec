package scene

import (
	"slices"
	"testing"

	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/terrain"
)

// relief does all the builder's work, and returns the relief that it ends with.
func (r *rig) relief() *Relief {
	r.run()
	r.clock.Advance(reliefEvery)
	r.run()
	return r.Relief()
}

func TestReliefFollowsTheLandAndTheSunAndOtherwiseRests(t *testing.T) {
	r := loadedRig(t)
	stone, _ := terrain.BlockNamed("stone")
	r.Shine([3]float32{0.8, 0.6, 0})
	first := r.relief()
	if first == nil || !first.Fits(r.Latest()) || len(first.Layers) != int(r.view.Coarsest())+1 {
		t.Fatalf("the first relief is %+v", first)
	}
	r.Shine([3]float32{0.8, 0.601, 0})
	r.set(terrain.BlockPos{X: 3, Y: -9}, terrain.Air)
	if r.relief() != first {
		t.Error("a slight move of the sun, or an edit underground, made a new relief")
	}

	r.set(terrain.BlockPos{X: 3}, stone)
	if first.Fits(r.run()) {
		t.Error("the old relief fits a scene with a new block on the ground")
	}
	built := r.relief()
	if !built.Fits(r.Latest()) || slices.Equal(built.Layers[0].Texels(nil), first.Layers[0].Texels(nil)) {
		t.Error("the block is not in the relief")
	}
	if built.Layers[1] != first.Layers[1] {
		t.Error("a coarser layer was made again")
	}

	r.Shine([3]float32{0.6, 0.8, 0})
	if later := r.relief(); later.Layers[1] == built.Layers[1] || later.Layers[1].Lie != built.Layers[1].Lie {
		t.Error("a move of the sun must cast the shadows again, and survey nothing")
	}

	there := terrain.BlockPos{X: -5000, Y: 300}
	r.moveTo(there)
	r.deliver(anyCell)
	for _, layer := range r.relief().Layers {
		if !layer.Serves(there) || layer.Base != int(there.Y) {
			t.Errorf("%+v has not followed", layer.Site)
		}
	}
}

func TestCapsAgainstSolidFinerCellsAreLeftOut(t *testing.T) {
	r := loadedRig(t)
	caps := func(pos terrain.CellPos) uint8 {
		s := r.run()
		return s.Cells[slices.IndexFunc(s.Cells, func(c Cell) bool { return c.Pos == pos })].Caps
	}
	// These two are just east of level 0's box. The upper one has the ground's surface.
	upper, lower := terrain.CellPos{X: 2, Y: -1, LOD: 1}, terrain.CellPos{X: 2, Y: -2, LOD: 1}
	if caps(upper) != 1<<mesh.West || caps(lower) != 0 {
		t.Errorf("the caps are %06b and %06b", caps(upper), caps(lower))
	}
}
