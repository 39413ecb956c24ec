package models

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/terrain"
)

// Outline adds the edges of what can be aimed at in a block, about two pixels thick, given a pixel's angle.
func (s *Sketch) Outline(at terrain.BlockPos, b terrain.Block, pixel float32) {
	s.pen(mgl32.Vec3{2: 1})
	s.colour = mgl32.Vec4{0.05, 0.05, 0.06, 1}
	m := chain(s.at(Corner(at)), scale(1.0/texture.Size))
	metres := float32(Corner(at).Add(mgl64.Vec3{0.5, 0.5, 0.5}).Sub(s.eye).Len())
	for _, edge := range edgesOf(b.Info().Boxes) {
		s.box(&m, boxOf(edge).grown(0.9*metres*pixel*texture.Size), texture.Blank)
	}
}

// Cracks adds those of a block that is part of the way to being dug, in the light of its digger.
func (s *Sketch) Cracks(at terrain.BlockPos, b terrain.Block, progress float64, digger *Actor) {
	if b.Shape() == terrain.ShapePlant {
		return
	}
	s.pen(digger.light)
	s.clear = true
	m := chain(s.at(Corner(at)), scale(1.0/texture.Size))
	stage := min(int(progress*texture.CrackStages), texture.CrackStages-1)
	for face, facets := range mesh.SurfaceOf(b) {
		for _, f := range facets {
			s.side(&m, boxOf(f.Box).grown(0.04), mesh.Face(face), patch{layer: texture.Cracks + texture.Layer(stage)})
		}
	}
}
