package texture

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// covered returns the rectangle around what an icon shows.
func covered(icon *image.NRGBA) (around image.Rectangle) {
	edge := icon.Rect.Dx()
	for i := range edge * edge {
		if x, y := i%edge, i/edge; icon.NRGBAAt(x, y).A > 0 {
			around = around.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return around
}

func TestEveryItemHasAnIconOfItsOwnThatIsLargeEnoughToRead(t *testing.T) {
	const pixels = 24
	seen := map[string]string{}
	for _, item := range game.BuiltIn().Items() {
		if item.Block.IsPaint() {
			continue
		}
		icon := Icon(game.BuiltIn(), item, pixels)
		if size := covered(icon).Size(); max(size.X, size.Y) < pixels*2/5 {
			t.Errorf("%s covers only %v", item.Name, size)
		}
		if other, ok := seen[string(icon.Pix)]; ok {
			t.Errorf("%s has the icon of %s", item.Name, other)
		}
		seen[string(icon.Pix)] = item.Name
		if item.Block == terrain.Air && &drawingOf(&item)[0] == &gem[0] {
			t.Errorf("%s has no drawing", item.Name)
		}
	}
}

func TestAnIconHasEachPieceInItsCoat(t *testing.T) {
	item, _ := game.BuiltIn().ItemNamed("blue_bed")
	icon := Icon(game.BuiltIn(), item, 48)
	for part, is := range map[string]func(color.NRGBA) bool{
		"blanket": func(c color.NRGBA) bool { return c.B > 140 && c.R < 80 },
		"pillow":  func(c color.NRGBA) bool { return min(c.R, c.G, c.B) > 200 },
		"frame":   func(c color.NRGBA) bool { return int(c.R) > int(c.B)+50 },
	} {
		count := 0
		for i := range 48 * 48 {
			if c := icon.NRGBAAt(i%48, i/48); c.A == 255 && is(c) {
				count++
			}
		}
		if count < 20 {
			t.Errorf("the %s has %d pixels", part, count)
		}
	}
}

func TestAnExhibitShowsAFrontLinksOrBothHalves(t *testing.T) {
	for name, want := range map[string][]string{
		"stone": {"stone"}, "stairs": {"stairs"}, "furnace": {"furnace:south"}, "sign": {"sign:south"},
		"fence": {"fence:to_east", "fence:to_west"}, "wall": {"wall:to_east,to_west"}, "pane": {"pane:to_east,to_west"},
		"red_bed": {"red_bed", "red_bed:head"},
	} {
		exhibit := ExhibitOf(named(t, name))
		parts := exhibit.Parts()
		if len(parts) != len(want) {
			t.Fatalf("%s has the parts %v", name, parts)
		}
		for i, part := range parts {
			if part.Block != named(t, want[i]) {
				t.Errorf("%s is shown as %v, want %s", name, part.Block, want[i])
			}
		}
	}
}

func TestAnExhibitIsFittedToABlock(t *testing.T) {
	for name, want := range map[string]float32{"stone": 1, "water": 1, "slab": 1, "red_bed": 0.5, "button": maxZoom} {
		exhibit := ExhibitOf(named(t, name))
		if _, zoom := exhibit.Fit(); zoom != want {
			t.Errorf("%s is scaled by %v, want %v", name, zoom, want)
		}
	}
}

func TestAModsWandIsNotDrawnAsTheBuilders(t *testing.T) {
	own, _ := game.BuiltIn().Item("terrace:wand")
	c, err := game.NewCatalogue(game.Additions{Items: []game.Item{{Name: "wand", Colour: own.Colour}}})
	if err != nil {
		t.Fatal(err)
	}
	mods, _ := c.Item("wand")
	if bytes.Equal(sprite(c, &mods).Pix, sprite(c, &own).Pix) {
		t.Error("the two have one picture")
	}
}

func TestOnlyADarkIconHasAPaleRim(t *testing.T) {
	for name, want := range map[string]bool{"black_wool": true, "chain": true, "red_wool": false} {
		item, _ := game.BuiltIn().ItemNamed(name)
		icon := Icon(game.BuiltIn(), item, 48)
		x := 0
		for icon.NRGBAAt(x, 24).A == 0 {
			x++
		}
		if c := icon.NRGBAAt(x, 24); (c.B > 200) != want {
			t.Errorf("the edge of %s is %v", name, c)
		}
	}
}
