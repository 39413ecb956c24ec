package texture

import (
	"bytes"
	"image/color"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

func named(t testing.TB, name string) terrain.Block {
	t.Helper()
	b, ok := terrain.BlockNamed(name)
	if !ok {
		t.Fatalf("there is no %s", name)
	}
	return b
}

func layersOf(t *testing.T, name string) [Sides]Layer {
	t.Helper()
	return builtIn().Block(named(t, name))
}

func texelOf(layer Layer, x, y int) [4]byte { return [4]byte(builtIn().layer(layer)[4*(y*Size+x):]) }

func TestAFormHasTheLayersOfItsStuff(t *testing.T) {
	for form, stuff := range map[string]string{
		"birch_fence:to_east": "birch_planks", "quartz_stairs:west,upper": "quartz", "red_bed:head": "red_wool",
		"wall": "stone", "snow_layer:3": "snow", "thatch_slab": "thatch", "chain:x": "dark_iron_block",
	} {
		if got, want := layersOf(t, form), layersOf(t, stuff); got != want {
			t.Errorf("%s has the layers %v, and %s has %v", form, got, stuff, want)
		}
	}
}

func TestALyingLogHasRingsOnItsEndsAndGrainAlongIt(t *testing.T) {
	standing := layersOf(t, "log")
	rings, upright, level := standing[Top], standing[South], layersOf(t, "log:x")[South]
	for name, want := range map[string][Sides]Layer{
		"log:x": {rings, rings, level, level, level, level},
		"log:z": {level, level, upright, upright, rings, rings},
	} {
		if got := layersOf(t, name); got != want {
			t.Errorf("%s has the layers %v, want %v", name, got, want)
		}
	}
	for i := range Size * Size {
		if x, y := i%Size, i/Size; texelOf(level, Size-1-y, x) != texelOf(upright, x, y) {
			t.Fatalf("the texel at %d, %d has not made a quarter turn", x, y)
		}
	}
}

func TestAFrontIsOnlyOnTheSideThatABlockFaces(t *testing.T) {
	for _, name := range []string{"furnace", "chest"} {
		for b := range named(t, name).States() {
			face := layersOf(t, name)[North]
			if b.Info().On {
				face = layersOf(t, name+":on")[North]
			}
			for side, layer := range builtIn().Block(b) {
				if want := Side(side).facing() == b.Info().Facing; (layer == face) != want {
					t.Errorf("whether side %d of %v is its front is %v", side, b, !want)
				}
			}
		}
	}
}

// The hinge is at the corner that a door takes up both when it is open and when it is shut.
func TestADoorsHandleIsAwayFromItsHingeOnBothSides(t *testing.T) {
	for b := range named(t, "door").States() {
		pose := b.Info().Pose
		if !pose.Upper {
			continue
		}
		pose.Open = !pose.Open
		swung, _ := b.Posed(pose)
		leaf, along, sides := b.Info().Boxes[0], 0, [2]Side{South, North}
		if leaf.Max[0]-leaf.Min[0] < Size {
			along, sides = 2, [2]Side{West, East}
		}
		// From the first of the sides, the low end of the axis is on the left.
		hingeIsLow := swung.Info().Boxes[0].Min[along] == 0
		for i, side := range sides {
			x := 2
			if hingeIsLow == (i == 0) {
				x = 13
			}
			if c := texelOf(builtIn().Block(b)[side], x, 14); c[2] < 200 {
				t.Errorf("side %d of %v has %v where its handle should be", side, b, c)
			}
		}
	}
}

func TestAModsBlockTakesNoPatternFromItsName(t *testing.T) {
	var more game.Additions
	names := []string{"spruce_log", "marble_slab", "lava", "red_glass", "iron_door"}
	for _, name := range names {
		d := terrain.Definition{Name: name, Shape: terrain.ShapeCube, Colour: color.RGBA{90, 120, 60, 255}}
		more.Blocks = append(more.Blocks, game.AddedBlock{Definition: d})
	}
	c, err := game.NewCatalogue(more)
	if err != nil {
		t.Fatal(err)
	}
	a := NewAtlas(c)
	for i, b := range c.AddedBlocks() {
		plain := finish{even(grainy), names[i]}
		want := plain.draw(swatch{colour: b.Info().Colour})
		for side, layer := range a.Block(b) {
			if !bytes.Equal(a.layer(layer), want.Pix) {
				t.Errorf("side %d of a mod's %v has a pattern", side, b)
			}
		}
		if own := named(t, names[i]); a.Block(own) != builtIn().Block(own) {
			t.Errorf("the built-in %v has changed", own)
		}
	}
}

func TestTheBuiltInLayersLeaveRoomForMods(t *testing.T) {
	layers := builtIn().Layers()
	t.Log(layers, "layers")
	if layers > maxBuiltInLayers {
		t.Errorf("there are %d layers, and room for %d", layers, maxBuiltInLayers)
	}
}
