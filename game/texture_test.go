package game

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"testing"
)

func picture(edge int, at func(x, y int) color.NRGBA) []byte {
	texels := image.NewNRGBA(image.Rect(0, 0, edge, edge))
	for i := range edge * edge {
		texels.SetNRGBA(i%edge, i/edge, at(i%edge, i/edge))
	}
	var file bytes.Buffer
	_ = png.Encode(&file, texels)
	return file.Bytes()
}

func flat(edge int, c color.NRGBA) []byte {
	return picture(edge, func(_, _ int) color.NRGBA { return c })
}

func TestTextureOfAnySizeIsReducedAndWhatIsClearHasNoColour(t *testing.T) {
	blue := color.NRGBA{0, 0, 200, 255}
	for _, edge := range []int{2, 16, 50} {
		file, mean, err := reduce(picture(edge, func(x, _ int) color.NRGBA {
			if x < edge/2 {
				return blue
			}
			return color.NRGBA{R: 255}
		}))
		if err != nil || mean != color.RGBA(blue) {
			t.Fatalf("at %d the mean is %v: %v", edge, mean, err)
		}
		got, err := png.Decode(bytes.NewReader(file))
		if err != nil || got.Bounds() != image.Rect(0, 0, TextureSize, TextureSize) {
			t.Fatalf("%d became %v: %v", edge, got, err)
		}
		if _, _, _, alpha := got.At(8, 3).RGBA(); got.At(7, 3) != blue || alpha != 0 {
			t.Errorf("at %d the halves are %v and %v", edge, got.At(7, 3), got.At(8, 3))
		}
	}
}

func TestTextureCarriesNothingButItsPicture(t *testing.T) {
	file, _, err := reduce(append(flat(TextureSize, color.NRGBA{A: 255}), make([]byte, 5000)...))
	if err != nil || len(file) > reducedBytes {
		t.Errorf("%d bytes remain: %v", len(file), err)
	}
}

func TestHugeAndDamagedTexturesAreRefused(t *testing.T) {
	_, _, err := reduce(flat(MaxTextureEdge+1, color.NRGBA{}))
	refused(t, err, "the limit is 512")
	_, _, err = reduce(flat(TextureSize, color.NRGBA{})[:45])
	refused(t, err, "damaged PNG")
}

func TestTexturesTogetherStopAtTheirLimit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := picture(TextureSize, func(_, _ int) color.NRGBA {
		n := random.Uint32()
		return color.NRGBA{uint8(n), uint8(n >> 8), uint8(n >> 16), uint8(n >> 24)}
	})
	textured := func(name string) AddedBlock {
		b := cube(name)
		b.Textures = [3][]byte{noise, noise, noise}
		return b
	}
	var a Additions
	for i := range MaxTextureBytes / (3 * len(noise)) {
		if err := a.AddBlock(textured(fmt.Sprint("block_", i))); err != nil {
			t.Fatal(err)
		}
	}
	refused(t, a.AddBlock(textured("more")), "the limit of 8 MB")
}

func TestMissingSideTakesTheFirstTextureThatIsThere(t *testing.T) {
	b := AddedBlock{Textures: [3][]byte{1: []byte("wall"), 2: []byte("bottom")}}
	if got := fmt.Sprintf("%s %s %s", b.Texture(0), b.Texture(1), b.Texture(2)); got != "wall wall bottom" {
		t.Errorf("got %q", got)
	}
}

func FuzzTexture(f *testing.F) {
	f.Add(flat(3, color.NRGBA{1, 2, 3, 4}))
	f.Fuzz(func(t *testing.T, file []byte) {
		if reduced, _, err := reduce(file); err == nil && len(reduced) > reducedBytes {
			t.Fatalf("%d bytes remain", len(reduced))
		}
	})
}
