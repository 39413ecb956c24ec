package models

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/terrain"
)

func TestOutlineFollowsTheShape(t *testing.T) {
	for name, want := range map[string]int{"stone": 12, "stairs": 18, "pane:to_east,to_west": 12, "fence:to_east": 12} {
		b, _ := terrain.BlockNamed(name)
		if edges := edgesOf(b.Info().Boxes); len(edges) != want {
			t.Errorf("%s has %d edges, want %d: %v", name, len(edges), want, edges)
		}
	}
}

// sketchOf returns a block's item, a metre wide and three metres ahead.
func sketchOf(atlas *texture.Atlas, b terrain.Block) *Sketch {
	s := &Sketch{Atlas: atlas}
	item, _ := game.BuiltIn().Item(b.Item())
	s.pen(mgl32.Vec3{})
	s.item(chain(mgl32.Translate3D(0, 0, -3), turn(0.4, 0.4, 0)), &item, 1, 1)
	return s
}

func TestEveryBlocksItemShowsAndIsNoLargerThanACube(t *testing.T) {
	atlas := texture.NewAtlas(game.BuiltIn())
	for _, item := range game.BuiltIn().Items() {
		if item.Block == terrain.Air {
			continue
		}
		s := sketchOf(atlas, item.Block)
		if len(s.Solid)+len(s.Clear) == 0 {
			t.Errorf("%s does not show", item.Name)
		}
		for _, v := range append(s.Solid, s.Clear...) {
			const halfDiagonal = 0.87
			if v.Position.Sub(mgl32.Vec3{0, 0, -3}).Len() > halfDiagonal {
				t.Fatalf("%s reaches %v", item.Name, v.Position)
			}
		}
	}
}

func TestOnlyTheGlassOfAHeldLanternGlows(t *testing.T) {
	atlas := texture.NewAtlas(game.BuiltIn())
	lantern, _ := terrain.BlockNamed("lantern")
	glows := map[float32]bool{}
	for _, v := range sketchOf(atlas, lantern).Solid {
		glows[v.Light[2]] = true
	}
	if len(glows) != 2 || !glows[0] || !glows[1] {
		t.Errorf("its pieces glow by %v", glows)
	}
}
