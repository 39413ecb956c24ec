package survey

import (
	"errors"
	"image"
	"slices"
	"testing"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/ops/measure"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

func TestMapShowsWhatIsBroadAndDoesNotTakeLavaForWater(t *testing.T) {
	stone, _ := terrain.BlockNamed("stone")
	for name, want := range map[string]string{
		"lava": "lava", "snow_layer": "snow_layer", "red_carpet": "red_carpet", "lantern": "stone", "water": "stone",
	} {
		var cell terrain.Cell
		b, _ := terrain.BlockNamed(name)
		cell.Set(0, 0, 0, stone)
		cell.Set(0, 1, 0, b)
		seen := make([]pixel, 1)
		lookDown(seen, image.Rect(0, 0, 1, 1), terrain.CellPos{}, &cell)
		if seen[0].top.String() != want || (seen[0].depth > 0) != (name == "water") {
			t.Errorf("%s on stone is seen as %+v", name, seen[0])
		}
	}
}

func TestMapTakesTheTintsOfGeneratedBiomes(t *testing.T) {
	rt := runtime.New(runtime.Config{})
	world, err := store.Open(t.TempDir(), terrain.Recipe{Seed: "42", Version: 2})
	if err != nil {
		t.Fatal(err)
	}
	// yellowness returns the red of a biome's map, as a share of its green.
	yellowness := func(cache *cells.Cache, biome string) float64 {
		place, errFind := Locate(t.Context(), cache, biome, terrain.BlockPos{})
		picture, errDraw := Sketch(t.Context(), cache, place.At, image.Pt(16, 16), 1)
		if err := errors.Join(errFind, errDraw); err != nil {
			t.Error(err)
			return 0
		}
		var shares []float64
		for pixel := range slices.Chunk(picture.Pix, 4) {
			shares = append(shares, float64(pixel[0])/float64(pixel[1]))
		}
		return measure.Median(shares)
	}
	err = cells.Use(rt, world, "", func(cache *cells.Cache) error {
		// Both are covered in grass.
		if dry, lush := yellowness(cache, "savanna"), yellowness(cache, "meadow"); dry < lush+0.15 {
			t.Errorf("the savanna's red is %.2f of its green, and the meadow's %.2f", dry, lush)
		}
		return nil
	})
	if err := errors.Join(err, world.Close(), rt.Close()); err != nil {
		t.Fatal(err)
	}
}
