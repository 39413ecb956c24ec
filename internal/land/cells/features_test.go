package cells

import (
	"errors"
	"testing"

	"terrace.example/terrace/internal/land/features"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// roofedWorld calls test with a flat world whose columns have a ceiling of leaves, and a high roof.
func roofedWorld(t *testing.T, test func(*rig)) {
	leaves, _ := terrain.BlockNamed("leaves")
	planks, _ := terrain.BlockNamed("planks")
	model := must(features.NewModel(features.Size{X: 32, Y: 40, Z: 32}, func(_, y, _ int32) terrain.Block {
		return map[int32]terrain.Block{3: leaves, 39: planks}[y]
	}))
	roof := features.Feature{ToY: 9, Structure: &features.Structure{Name: "roof", Model: model, Spacing: 32}}
	rt, world := runtime.New(runtime.Config{}), must(store.Open(t.TempDir(), terrain.Recipe{Generator: "flat"}))
	err := errors.Join(Declare(world, []features.Feature{roof}), Use(rt, world, "", func(cache *Cache) error {
		if !cache.Generates([]features.Feature{roof}) || cache.Generates(nil) {
			t.Error("the cache does not know its own features")
		}
		test(&rig{Cache: cache})
		return nil
	}), rt.Close(), world.Close())
	if err != nil {
		t.Fatal(err)
	}
}

func TestAModsStructureCastsShadeAndIsNotWildAndGoesFromAfarWhenPulledDown(t *testing.T) {
	roofedWorld(t, func(r *rig) {
		pos := terrain.CellPos{X: 4}
		data, wild, cell := r.get(pos), terrain.Packed{}, new(terrain.Cell)
		if data.Sky != (terrain.Skylight{}) || r.blockAt(130, 3, 2, 0) != "leaves" {
			t.Error("daylight passes the roof in the cell above, or there are no leaves")
		}
		if !r.ReadyWithWild(pos, data, &wild) || wild.Unpack(cell) != nil || cell.At(2, 3, 2) != terrain.Air {
			t.Errorf("the wild block is %v", cell.At(2, 3, 2))
		}
		before := r.blockAt(130, 39, 2, 2)
		r.fill(t, "air", 128, 39, 0, 159, 39, 31)
		if after := r.blockAt(130, 39, 2, 2); before != "planks" || after != "air" {
			t.Errorf("from afar the roof is %s, and then %s", before, after)
		}
	})
}

func TestAnEditThatComesToNothingStillMarksItsColumnWithNoHistory(t *testing.T) {
	roofedWorld(t, func(r *rig) {
		r.fill(t, "planks", 130, 39, 2, 130, 39, 2)
		if columns := must(r.store.EditedColumns()); len(columns) != 1 || columns[0].X != 4 {
			t.Errorf("the edited columns are %v", columns)
		}
	})
}
