package texture

import (
	"bytes"
	"fmt"
	"hash/maphash"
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

func TestEveryAddedTextureHasALayer(t *testing.T) {
	var more game.Additions
	for i := range 400 {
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
	for i := range 50 {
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
	a := &Atlas{Texels: make([]byte, (MaxLayers-1)*layerBytes), sprites: map[string]Layer{"": 7}}
	p := &packer{atlas: a, seed: maphash.MakeSeed(), byHash: map[uint64]Layer{}}
	for _, c := range []struct {
		name string
		want Layer
	}{{"apple", MaxLayers - 1}, {"bread", 7}} {
		item, _ := game.BuiltIn().Item(c.name)
		p.addSprite(game.BuiltIn(), &item)
		if got, _ := a.Sprite(&item); got != c.want || a.Layers() != MaxLayers {
			t.Errorf("among %d layers, %s has %d", a.Layers(), c.name, got)
		}
	}
}

func BenchmarkBuiltInAtlas(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		drawBuiltIn()
	}
}
