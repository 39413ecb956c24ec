package survey

import (
	"image"
	"testing"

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
