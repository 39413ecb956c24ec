package models

import (
	"terrace.example/terrace/internal/view/lettering"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/terrain"
)

// Lettering adds one side of a sign, whose text is on a sheet of some number. Its ink has a strength from 0 to 1.
func (s *Sketch) Lettering(at terrain.BlockPos, b *lettering.Board, sheet int, strength float32, w World) {
	s.pen(lightAt(w, at))
	s.colour, s.clear = b.Ink.Vec4(strength), true
	corner := s.at(Corner(at)).Mul4x1(b.Corner.Vec4(1)).Vec3()
	s.face(corner, b.Across, b.Down, whole(texture.Layer(sheet)))
}
