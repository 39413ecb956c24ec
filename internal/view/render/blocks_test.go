package render

import (
	"fmt"
	"image/color"
	"strings"
	"testing"

	rules "terrace.example/terrace/game"
	"terrace.example/terrace/runtime"
)

func TestTexturesAreStackedOnlyWhenAWorldHasMoreThanTheDriverHasLayers(t *testing.T) {
	tables := rules.Tables{Extends: true}
	for i := range usualLayers / 2 {
		colour := color.RGBA{uint8(i % 32 * 8), uint8(i / 32 * 8), 0, 255}
		item := rules.Item{Name: fmt.Sprint("item_", i), Colour: colour}
		tables.Items = append(tables.Items, rules.ItemRow{Item: item})
	}
	crowded, _, err := tables.Catalogue()
	if err != nil {
		t.Fatal(err)
	}
	c := newCard(t, new(runtime.ManualClock))
	c.layers = usualLayers
	var p painter
	p.init(c, "")
	if err := p.prepare(Frame{Width: 8, Height: 8, Scale: 1}); err != nil {
		t.Fatal(err)
	}
	for i, catalogue := range []*rules.Catalogue{rules.BuiltIn(), crowded} {
		if err := p.use(catalogue); err != nil {
			t.Fatal(err)
		}
		if err := p.choosePrograms(); err != nil {
			t.Fatal(err)
		}
		source := c.sources[p.programs[shaderFigure].id][1]
		if want := fmt.Sprintln("#define STACK", i+1); !strings.Contains(source, want) {
			t.Errorf("with %d textures, the figures' program lacks %q", p.blocks.atlas.Layers(), want)
		}
	}
}
