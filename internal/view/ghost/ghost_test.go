package ghost

import (
	"math/bits"
	"testing"

	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/terrain"
)

func cube(t testing.TB, edge int32, solid func(terrain.BlockPos) bool) *clip.Clip {
	c, err := clip.New(clip.Size{X: edge, Y: edge, Z: edge})
	if err != nil {
		t.Fatal(err)
	}
	for at := range c.Size().Places() {
		if solid(at) {
			c.Set(at, terrain.Paint(1))
		}
	}
	return c
}

func faces(g *Ghost) (count int) {
	for _, part := range g.Parts {
		count += bits.OnesCount8(part.Open)
	}
	return count
}

func TestGhostHasOnlyTheFacesThatShow(t *testing.T) {
	g := Of(cube(t, 10, func(terrain.BlockPos) bool { return true }))
	if g.Step != 1 || faces(g) != 600 || len(g.Parts) != 1000-512 {
		t.Errorf("step %d, %d faces, %d parts", g.Step, faces(g), len(g.Parts))
	}
}

func TestGhostOfTooManyFacesIsCoarserAndKeepsItsThinWalls(t *testing.T) {
	g := Of(cube(t, 128, func(at terrain.BlockPos) bool { return at.X == 77 }))
	if g.Step != 2 || faces(g) > maxFaces || len(g.Parts) != 64*64 {
		t.Errorf("step %d, %d faces, %d parts", g.Step, faces(g), len(g.Parts))
	}
}
