package models

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/terrain"
)

// A point that is moved straight toward the eye stays on its pixel. So a mark is put in front of the blocks that it
// lies on by a slight such move, and in front of everything by a large one.
const (
	// lifted is the share of their distance that a ghost and a frame's faces keep, and liftedMore that of its edges.
	lifted, liftedMore = 0.998, 0.992
	// throughMetres is how far from the eye the edges that show through the ground are drawn.
	throughMetres = 0.28
)

// Frame adds a box of blocks as twelve bright edges, which show faintly where they are hidden. Tint is how opaque its
// faces are, and pixel the angle that one spans.
func (s *Sketch) Frame(blocks terrain.Box, colour mgl32.Vec3, tint, pixel float32) {
	low, high := Corner(blocks.Min).Sub(s.eye), Corner(blocks.Max).Add(mgl64.Vec3{1, 1, 1}).Sub(s.eye)
	s.pen(mgl32.Vec3{2: 1})
	s.clear = true
	if tint > 0 {
		s.colour = colour.Vec4(tint)
		m := scale(lifted * lifted)
		for face := range mesh.Face(mesh.Sides) {
			s.side(&m, box{narrow(low), narrow(high)}, face, patch{texture.Blank, 7, 7, 2, 2})
		}
	}
	for edge := range 12 {
		from, axis := low, edge/4
		for step := 1; step < 3; step++ {
			if other := (axis + step) % 3; edge>>(step-1)&1 != 0 {
				from[other] = high[other]
			}
		}
		s.edge(from, axis, high[axis], colour, float64(pixel))
	}
}

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// edge adds a line that runs along an axis, from a point to a coordinate. It is cut into lengths that each span the
// same angle, so that it is as wide everywhere.
func (s *Sketch) edge(from mgl64.Vec3, axis int, to float64, colour mgl32.Vec3, pixel float64) {
	const (
		mostAngle               = 0.2 // radians
		halfWidth, halfHidden   = 1.2, 0.8
		shownAlpha, hiddenAlpha = 0.95, 0.4
	)
	nearest := from
	nearest[axis] = 0
	away := nearest.Len()
	if away < 1e-3 { // the eye is on its line
		return
	}
	var along mgl64.Vec3
	along[axis] = 1
	aside := along.Cross(nearest).Normalize().Mul(pixel)
	first, last := math.Atan2(from[axis], away), math.Atan2(to, away)
	lengths := max(math.Ceil((last-first)/mostAngle), 1)
	point := func(i float64) mgl64.Vec3 {
		return nearest.Add(along.Mul(away * math.Tan(first+(last-first)*i/lengths)))
	}
	for i := range int(lengths) {
		a, b := point(float64(i)), point(float64(i+1))
		s.ribbon(a.Mul(liftedMore), b.Mul(liftedMore), aside.Mul(halfWidth), colour.Vec4(shownAlpha))
		a, b = a.Normalize().Mul(throughMetres), b.Normalize().Mul(throughMetres)
		s.ribbon(a, b, aside.Mul(halfHidden), colour.Vec4(hiddenAlpha))
	}
}

// ribbon adds a strip between two points. Aside is half its width at a metre from the eye.
func (s *Sketch) ribbon(a, b, aside mgl64.Vec3, colour mgl32.Vec4) {
	var corners [4]Vertex
	for i := range corners {
		p := [...]mgl64.Vec3{a, b}[i>>1]
		corners[i] = Vertex{
			Position: narrow(p.Add(aside.Mul(p.Len() * float64(i&1*2-1)))),
			Place:    mgl32.Vec3{0.5, 0.5, float32(texture.Blank)},
			Colour:   colour,
			Light:    s.light,
		}
	}
	s.quad(&corners)
}
