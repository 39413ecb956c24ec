package worldmap

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/app/chart"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/terrain"
)

func TestSheetsMeetWithoutASeamAtAnyScaleAndAtTheEdgeOfTheWorld(t *testing.T) {
	for _, height := range []int{540, 660, 1000, 2160} {
		u := ui.New(nil)
		u.Resize(2*height, height, 1)
		middle := mgl64.Vec3{terrain.Edge - 5000.3, 0, 5000.7 - terrain.Edge}
		v := &view{rect: u.Bounds().Inset(10.3, 10.3), middle: middle, zoom: 1, scale: float64(u.Scale())}
		var sheets []*chart.Sheet
		for _, pos := range v.tiles() {
			sheets = append(sheets, &chart.Sheet{Pos: pos, Picture: image.NewNRGBA(image.Rect(0, 0, 1, 1))})
		}
		u.Pass(ui.Event{}, func() { v.drawSheets(u, sheets) })
		var area float32
		for quad := range slices.Chunk(u.Vertices, 6) {
			area += (quad[5].X - quad[0].X) * (quad[5].Y - quad[0].Y)
		}
		first, last := u.Vertices[0], u.Vertices[len(u.Vertices)-1]
		if want := (last.X - first.X) * (last.Y - first.Y); area != want || len(sheets) > chart.MaxSheets {
			t.Errorf("at a height of %d, %d sheets cover %.0f pixels of %.0f", height, len(sheets), area, want)
		}
	}
}
