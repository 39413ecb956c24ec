package models

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/texture"
)

// bow adds one that stands upright with its grip at the origin, and shoots along −Z. It is measured in texels. Drawn
// is from 0 to 1, and any but 0 has an arrow on the string.
func (s *Sketch) bow(m mgl32.Mat4, drawn float32) {
	nock := mgl32.Vec3{0, 0, 3.6 + 6.5*drawn}
	s.colour = colourOf(0xc8a038)
	s.box(&m, cuboid(-0.6, -1.6, -0.7, 0.6, 1.6, 0.7), texture.Cloth)
	for _, side := range [...]float32{1, -1} {
		from := mgl32.Vec3{0, 1.4 * side, 0}
		s.colour = colourOf(0x8a6436)
		for i, bend := range [...]float32{0.12, 0.42, 0.75} {
			bend *= 1 + 0.4*drawn
			to := from.Add(mgl32.Vec3{0, side * sin(bend+math.Pi/2), sin(bend)}.Mul(3))
			s.rod(m, from, to, 0.95-0.14*float32(i), texture.Grain)
			from = to
		}
		s.colour = colourOf(0xf0ece0)
		s.rod(m, from, nock, 0.14, texture.Blank)
	}
	if drawn == 0 {
		return
	}
	arrow := chain(m, mgl32.Translate3D(-0.7, 0.4, nock[2]))
	s.colour = colourOf(0xb58d56)
	s.box(&arrow, cuboid(-0.18, -0.18, -13, 0.18, 0.18, 0), texture.Grain)
	s.colour = colourOf(0xd4d5d6)
	s.box(new(chain(arrow, mgl32.Translate3D(0, 0, -13), turn(math.Pi/4, 0, 0))),
		cuboid(-0.22, -0.6, -0.6, 0.22, 0.6, 0.6), texture.Hide)
	s.colour = colourOf(0xe04030)
	s.box(&arrow, cuboid(-0.05, -0.7, -2.4, 0.05, 0.7, -0.4), texture.Cloth)
}

// rod adds a square bar between two points that differ only along Y and Z.
func (s *Sketch) rod(m mgl32.Mat4, from, to mgl32.Vec3, thickness float32, layer texture.Layer) {
	way, half := to.Sub(from), thickness/2
	pitch := float32(math.Atan2(float64(way[2]), float64(way[1])))
	placed := chain(m, mgl32.Translate3D(from.Elem()), turn(pitch, 0, 0))
	s.box(&placed, cuboid(-half, -half/2, -half, half, way.Len()+half/2, half), layer)
}
