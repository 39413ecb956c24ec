package texture

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"terrace.example/terrace/terrain"
)

// eachName calls a function with the usual state of every built-in block that can be seen, but for the paints.
func eachName(t *testing.T, visit func(terrain.Block, *terrain.BlockInfo)) {
	t.Helper()
	for _, name := range terrain.BlockNames() {
		b := named(t, name)
		if info := b.Info(); b != terrain.Air && !b.IsPaint() && !info.Unknown {
			visit(b, &info)
		}
	}
}

func TestEveryBuiltInBlockHasALook(t *testing.T) {
	used := map[string]bool{}
	eachName(t, func(b terrain.Block, info *terrain.BlockInfo) {
		if _, coated := mainCoat(info); coated {
			return
		}
		key, ok := lookKey(drawnAs(info))
		if !ok {
			t.Errorf("%v is drawn in its plain colour", b)
		}
		used[key] = true
	})
	listed := map[string]bool{}
	for _, family := range families() {
		for key := range family {
			if listed[key] || !used[key] {
				t.Errorf("the look %q is listed twice, or no block has it", key)
			}
			listed[key] = true
		}
	}
}

func TestNoTwoStuffsLookTheSame(t *testing.T) {
	seen := map[[Sides]Layer]terrain.Block{}
	eachName(t, func(b terrain.Block, info *terrain.BlockInfo) {
		if _, coated := mainCoat(info); coated || info.Stuff != "" {
			return
		}
		layers := builtIn().Block(b)
		if other, ok := seen[layers]; ok {
			t.Errorf("%v looks like %v", b, other)
		}
		seen[layers] = b
	})
}

// meanOf returns the mean colour of what shows of a layer.
func meanOf(layer Layer) (mean [3]int) {
	weight := 0
	for i := range Size * Size {
		c := texelOf(layer, i%Size, i/Size)
		for channel := range mean {
			mean[channel] += int(c[channel]) * int(c[3])
		}
		weight += int(c[3])
	}
	for channel := range mean {
		mean[channel] /= max(weight, 1)
	}
	return mean
}

// The top of a trunk is its rings, and its walls have its colour.
func TestWhatIsSeenFromAfarIsNearItsColour(t *testing.T) {
	const tolerance = 20
	eachName(t, func(b terrain.Block, info *terrain.BlockInfo) {
		_, coated := mainCoat(info)
		switch info.Shape {
		case terrain.ShapePlant, terrain.ShapeTorch, terrain.ShapeFitting, terrain.ShapeDoor:
			return
		default:
		}
		side := Top
		if lastWord(info.Name) == "log" {
			side = South
		}
		mean, want := meanOf(builtIn().Block(b)[side]), info.Colour
		if !coated && max(abs(mean[0]-int(want.R)), abs(mean[1]-int(want.G)), abs(mean[2]-int(want.B))) > tolerance {
			t.Errorf("%v is %v on average, and %v from afar", b, mean, want)
		}
	})
}

func TestEachStageAndHalfOfAPlantHasItsOwnPicture(t *testing.T) {
	eachName(t, func(b terrain.Block, info *terrain.BlockInfo) {
		if info.Shape != terrain.ShapePlant {
			return
		}
		seen := map[Layer]bool{}
		for state := range b.States() {
			if state != b && state.Info().Submerged { // a coral is the same in water
				continue
			}
			layer := builtIn().Block(state)[South]
			if seen[layer] || !builtIn().HasHoles(layer) || meanOf(layer) == [3]int{} {
				t.Errorf("%v is solid, empty or the same as another state", state)
			}
			seen[layer] = true
		}
	})
}

func TestStainedGlassIsClearAndLavaIsNot(t *testing.T) {
	for _, g := range glazes {
		if alpha := texelOf(layersOf(t, g.dye+"_pane")[South], 10, 10)[3]; alpha < 64 || alpha > 192 {
			t.Errorf("%s glass has an opacity of %d", g.dye, alpha)
		}
	}
	if alpha := texelOf(layersOf(t, "lava:3")[Top], 10, 10)[3]; alpha != 255 {
		t.Errorf("lava has an opacity of %d", alpha)
	}
}

// People have built with these. The picture has a row for each name: its top, its front, its flank and its bottom.
func TestTheFirstBlocksKeepTheirLook(t *testing.T) {
	const tolerance = 7
	names, err := os.ReadFile("testdata/first_blocks.txt")
	if err != nil {
		t.Fatal(err)
	}
	file, err := os.Open("testdata/first_blocks.png")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	first, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	for row, name := range strings.Fields(string(names)) {
		if name == "furnace" { // its fire shows only while it burns
			name += ":on"
		}
		for column, side := range []Side{Top, North, East, Bottom} {
			if name == "door" && side != North { // only the frame shows on its edges
				continue
			}
			if most := difference(layersOf(t, name)[side], first, image.Pt(column*Size, row*Size)); most > tolerance {
				t.Errorf("side %d of %s has changed by %d", side, name, most)
			}
		}
	}
}

// difference returns the most by which any channel of a layer differs from a part of a picture.
func difference(layer Layer, picture image.Image, corner image.Point) (most int) {
	for i := range Size * Size {
		c, _ := color.NRGBAModel.Convert(picture.At(corner.X+i%Size, corner.Y+i/Size)).(color.NRGBA)
		got := texelOf(layer, i%Size, i/Size)
		for channel, want := range [4]byte{c.R, c.G, c.B, c.A} {
			if got[3] > 0 || channel == 3 {
				most = max(most, abs(int(got[channel])-int(want)))
			}
		}
	}
	return most
}
