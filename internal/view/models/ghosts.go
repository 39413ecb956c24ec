package models

import (
	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/ghost"
	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/terrain"
)

// ghostShades sets a ghost's faces apart, as it has a light of its own and takes none from the sun.
var ghostShades = [mesh.Sides]float32{0.78, 0.78, 0.62, 1, 0.88, 0.88}

var wholeBlock = cuboid(0, 0, 0, texture.Size, texture.Size, texture.Size)

// Ghost adds blocks that are not in the world yet, with their lowest corner at a place. They have a cold light of their
// own, so that they show at night and are not taken for real ones. Faint ones are seen through.
func (s *Sketch) Ghost(g *ghost.Ghost, corner terrain.BlockPos, faint bool) {
	s.pen(mgl32.Vec3{})
	tint := mgl32.Vec4{0.86, 0.96, 1.12, 1}
	if faint {
		tint[3] = 0.45
	}
	step := float32(g.Step) * lifted
	origin, m := narrow(Corner(corner).Sub(s.eye)).Mul(lifted), scale(step/texture.Size)
	var look ghostLook
	for _, part := range g.Parts {
		if part.Block != look.block {
			look = s.lookOf(part.Block, g.Step > 1, look.pieces[:0])
		}
		low := origin.Add(mgl32.Vec3{float32(part.At.X), float32(part.At.Y), float32(part.At.Z)}.Mul(step))
		m.SetCol(3, low.Vec4(1))
		s.clear = faint || look.clear
		if look.crossed {
			s.shade(tint, 1)
			s.crossed(low, step, look.pieces[0].layers[texture.South])
			continue
		}
		for face := range mesh.Face(mesh.Sides) {
			away := face%2 == 0 && low[face/2]+step <= 0 || face%2 == 1 && low[face/2] >= 0
			if away || look.cube && part.Open>>face&1 == 0 {
				continue
			}
			s.shade(tint, ghostShades[face])
			for i := range look.pieces {
				s.side(&m, look.pieces[i].box, face, patch{layer: look.pieces[i].layers[face]})
			}
			if faint { // a pale film, or one of glass or grass would not show
				s.shade(mgl32.Vec4{0.95, 1.15, 1.4, 0.35}, ghostShades[face])
				s.side(&m, wholeBlock, face, patch{layer: texture.Blank})
			}
		}
	}
}

// shade has the next faces take a tint, and be lit by themselves.
func (s *Sketch) shade(tint mgl32.Vec4, brightness float32) {
	const glow = 0.8 // any more would bloom
	s.colour, s.light = tint.Vec3().Mul(brightness).Vec4(tint[3]), mgl32.Vec3{terrain.MaxLight, 0, glow}
}

// ghostLook is how one kind of block is drawn in a ghost.
type ghostLook struct {
	block                terrain.Block
	cube, crossed, clear bool
	pieces               []ghostPiece
}

type ghostPiece struct {
	box    box
	layers [texture.Sides]texture.Layer
}

// lookOf returns a block's look, with its pieces added to a list. A coarse one is a cube, whatever its shape.
func (s *Sketch) lookOf(b terrain.Block, coarse bool, pieces []ghostPiece) ghostLook {
	shape, own := b.Shape(), s.Atlas.Block(b)
	look := ghostLook{
		block: b, cube: coarse || ghost.IsCube(b), crossed: !coarse && shape == terrain.ShapePlant,
		clear: isClear(b),
	}
	info := b.Info()
	switch {
	case look.cube || look.crossed:
		pieces = append(pieces, ghostPiece{wholeBlock, own})
	case info.Model == nil:
		for _, extent := range info.Boxes {
			pieces = append(pieces, ghostPiece{boxOf(extent), own})
		}
	default:
		for _, piece := range info.Model {
			layers := own
			if coat, ok := terrain.BlockNamed(piece.Coat); ok {
				layers = s.Atlas.Block(coat)
			}
			pieces = append(pieces, ghostPiece{boxOf(piece.Extent), layers})
		}
	}
	look.pieces = pieces
	return look
}

// crossed adds a plant's two diagonals, from both sides.
func (s *Sketch) crossed(low mgl32.Vec3, edge float32, layer texture.Layer) {
	down := mgl32.Vec3{0, -edge, 0}
	for _, z := range [...]float32{0, edge} {
		corner, across := low.Add(mgl32.Vec3{0, edge, z}), mgl32.Vec3{edge, 0, edge - 2*z}
		s.face(corner, across, down, whole(layer))
		s.face(corner.Add(across), across.Mul(-1), down, whole(layer))
	}
}
