package models

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/ghost"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/terrain"
)

func ghostOfCube(edge int32) *ghost.Ghost {
	c, _ := clip.New(clip.Size{X: edge, Y: edge, Z: edge})
	for at := range c.Size().Places() {
		c.Set(at, terrain.Paint(uint8(at.Y)))
	}
	return ghost.Of(c)
}

func TestGhostShowsTheFacesThatLookAtTheEyeJustInFrontOfTheirPlace(t *testing.T) {
	s := Sketch{Atlas: texture.NewAtlas(game.BuiltIn())}
	s.Begin(mgl64.Vec3{1e9 - 20, 2, 2})
	s.Ghost(ghostOfCube(4), terrain.BlockPos{X: 1e9 - 10}, false)
	if len(s.Solid) != 16*6 {
		t.Fatalf("%d vertices for a side of 16 faces", len(s.Solid))
	}
	for _, v := range s.Solid {
		if x := v.Position[0]; x >= 10 || x < 9.9 {
			t.Fatalf("a face that is 10 m away is drawn at %v", x)
		}
	}
}

func TestFrameOfAnySizeTakesFewTriangles(t *testing.T) {
	var s Sketch
	far := terrain.BlockPos{X: 1e9, Y: 1e9, Z: 1e9}
	for _, box := range []terrain.Box{{}, {Max: far}, {Min: terrain.BlockPos{X: -1e9, Y: 1, Z: 1}, Max: far}} {
		s.Begin(mgl64.Vec3{})
		s.Frame(box, mgl32.Vec3{1, 1, 1}, 0.1, 0.002)
		if len(s.Clear) == 0 || len(s.Clear) > 12*16*12+36 {
			t.Errorf("%v takes %d vertices", box, len(s.Clear))
		}
		for _, v := range s.Clear {
			if math.IsNaN(float64(v.Position.Len())) {
				t.Fatalf("%v has a vertex at %v", box, v.Position)
			}
		}
	}
}

// A house has its kinds of block mixed, and many are made of several boxes.
func BenchmarkSketchAGhostOfMixedShapes(b *testing.B) {
	c, _ := clip.New(clip.Size{X: 12, Y: 10, Z: 12})
	kinds := []string{"planks", "fence:to_east,to_west", "stairs:east", "lantern", "pane:to_east", "chest", "log"}
	for at := range c.Size().Places() {
		block, _ := terrain.BlockNamed(kinds[int(at.X+at.Y+at.Z)%len(kinds)])
		c.Set(at, block)
	}
	s, g := Sketch{Atlas: texture.NewAtlas(game.BuiltIn())}, ghost.Of(c)
	if g.Step != 1 {
		b.Fatal("it is drawn coarsely")
	}
	for b.Loop() {
		s.Begin(mgl64.Vec3{-20, 90, -20})
		s.Ghost(g, terrain.BlockPos{}, false)
	}
}

func BenchmarkSketchTheLargestGhost(b *testing.B) {
	s, g := Sketch{Atlas: texture.NewAtlas(game.BuiltIn())}, ghostOfCube(63)
	for b.Loop() {
		s.Begin(mgl64.Vec3{-20, 90, -20})
		s.Ghost(g, terrain.BlockPos{}, false)
	}
}
