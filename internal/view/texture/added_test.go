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

// marked returns a PNG whose texels tell its number and their own place.
func marked(number int) []byte {
	picture, file := image.NewNRGBA(image.Rect(0, 0, Size, Size)), new(bytes.Buffer)
	for i := range Size * Size {
		picture.SetNRGBA(i%Size, i/Size, color.NRGBA{uint8(number), uint8(number >> 8), uint8(i), 255})
	}
	_ = png.Encode(file, picture)
	return file.Bytes()
}

func markedBlock(name, form string, facing bool, files [4][]byte) game.AddedBlock {
	b := game.AddedBlock{Definition: terrain.Definition{Name: name}, Form: form, Facing: facing}
	b.States = []game.AddedState{{Textures: files}}
	return b
}

func TestAddedBlockShowsEachTextureWhereItsPoseHasIt(t *testing.T) {
	files := [4][]byte{marked(topFile), marked(wallFile), marked(bottomFile), marked(frontFile)}
	c, err := game.NewCatalogue(game.Additions{Blocks: []game.AddedBlock{
		markedBlock("oven", "cube", true, files), markedBlock("post", "log", false, files),
		markedBlock("hatch", "door", false, files), markedBlock("brand", "torch", false, [4][]byte{1: files[1]}),
	}})
	if err != nil {
		t.Fatal(err)
	}
	a := NewAtlas(c)
	for _, want := range []struct {
		name string
		side Side
		// file, x and y are what is at the top left.
		file, x, y uint8
	}{
		{"oven:east", East, frontFile, 0, 0}, {"oven:east", North, wallFile, 0, 0}, {"oven", Bottom, bottomFile, 0, 0},
		{"oven:south", Top, topFile, 0, 0}, {"oven:west", Top, topFile, 0, 15},
		{"post:x", East, topFile, 0, 0}, {"post:x", South, wallFile, 0, 15},
		{"hatch", South, wallFile, 0, 0}, {"hatch:upper", South, topFile, 0, 0}, {"hatch:upper", North, topFile, 15, 0},
		{"brand", Top, wallFile, 8, 6}, {"brand:east", South, wallFile, 8, 3},
	} {
		b, _ := c.FindBlock(want.name)
		if got := a.layer(a.Block(b)[want.side]); got[0] != want.file || got[2] != want.y*Size+want.x {
			t.Errorf("want %+v, got file %d at %d, %d", want, got[0], got[2]%Size, got[2]/Size)
		}
	}
}

func BenchmarkAtlasOfThousandsOfAddedTextures(b *testing.B) {
	var more game.Additions
	for i := range 4000 {
		more.Blocks = append(more.Blocks, markedBlock(fmt.Sprint("b", i), "cube", true, [4][]byte{1: marked(i)}))
	}
	for i := range 2000 {
		more.Items = append(more.Items, game.Item{Name: fmt.Sprint("i", i), Texture: marked(4000 + i)})
	}
	c, err := game.NewCatalogue(more)
	if err != nil {
		b.Fatal(err)
	}
	Prepare()
	for b.Loop() {
		NewAtlas(c)
	}
}
