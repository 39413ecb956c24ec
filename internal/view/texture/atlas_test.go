package texture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

func colourFor(i int) color.RGBA {
	return color.RGBA{uint8(i%16*12 + 40), uint8(i/16%16*12 + 40), uint8(i / 256 * 12), 255}
}

func TestAllThatModsMayAddHasTexturesOfItsOwn(t *testing.T) {
	var more game.Additions
	for i := range game.MaxAddedBlocks {
		b := game.AddedBlock{Definition: terrain.Definition{Name: fmt.Sprint("block_", i), Shape: terrain.ShapeCube}}
		for side := range b.Textures {
			texel := image.NewRGBA(image.Rect(0, 0, 1, 1))
			texel.SetRGBA(0, 0, colourFor(3*i+side))
			var file bytes.Buffer
			_ = png.Encode(&file, texel)
			b.Textures[side] = file.Bytes()
		}
		more.Blocks = append(more.Blocks, b)
	}
	for i := range game.MaxAddedItems {
		more.Items = append(more.Items, game.Item{Name: fmt.Sprint("item_", i), Colour: colourFor(i)})
	}
	c, err := game.NewCatalogue(more)
	if err != nil {
		t.Fatal(err)
	}
	a := NewAtlas(c)
	for i, b := range c.AddedBlocks() {
		got := a.Texels[int(a.Block(b)[Bottom])*layerBytes:]
		if want := colourFor(3*i + 2); (color.RGBA{got[0], got[1], got[2], got[3]}) != want {
			t.Fatalf("the bottom of %v is %v, want %v", b, got[:4], want)
		}
	}
	for _, item := range more.Items {
		if _, drawn := a.sprites[item.Name]; !drawn {
			t.Fatalf("%s has no picture, among %d layers", item.Name, a.Layers())
		}
	}
}

func TestItemsThatFindNoRoomLookUnknown(t *testing.T) {
	tables := game.Tables{Extends: true}
	for i := range MaxLayers {
		item := game.Item{Name: fmt.Sprint("item_", i), Colour: colourFor(i)}
		tables.Items = append(tables.Items, game.ItemRow{Item: item})
	}
	c, _, err := tables.Catalogue()
	if err != nil {
		t.Fatal(err)
	}
	a := NewAtlas(c)
	last, _ := a.Sprite(&tables.Items[MaxLayers-1].Item)
	if unknown, _ := a.Sprite(&game.Item{Name: "gone"}); a.Layers() != MaxLayers || last != unknown || last == 0 {
		t.Errorf("among %d layers, the last item has %d and an unknown one %d", a.Layers(), last, unknown)
	}
}

func BenchmarkBuiltInAtlas(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		drawBuiltIn()
	}
}
