// Package models shapes and moves all that is not terrain: players, creatures, items, dust, smoke and cracks.
//
//	sketch := models.Sketch{Atlas: atlas}
//	sketch.Begin(eye)
//	actor.Update(&entity, seconds, world)
//	actor.Draw(&sketch, &item)
//
// It makes triangles, in metres from the eye, and leaves drawing them to its caller.
package models

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/terrain"
)

// World is the terrain that figures stand in.
type World interface {
	// Block returns air where it is not known in full detail.
	Block(terrain.BlockPos) terrain.Block
	// Light returns the levels of sky and lamp light.
	Light(terrain.BlockPos) (sky, lamp uint8)
}

// BlockAt returns the block that a point is in.
func BlockAt(p mgl64.Vec3) terrain.BlockPos {
	return terrain.BlockPos{X: int32(math.Floor(p[0])), Y: int32(math.Floor(p[1])), Z: int32(math.Floor(p[2]))}
}

// Corner returns a block's lowest corner.
func Corner(at terrain.BlockPos) mgl64.Vec3 {
	return mgl64.Vec3{float64(at.X), float64(at.Y), float64(at.Z)}
}

// Vertex is as figure.glsl reads it.
type Vertex struct {
	Position, Normal mgl32.Vec3
	// Place is across and down a texture, and its layer.
	Place  mgl32.Vec3
	Colour mgl32.Vec4
	// Light is the levels of sky and lamp light, and how bright it is with neither.
	Light mgl32.Vec3
}

// Sketch gathers a frame's triangles.
type Sketch struct {
	Atlas *texture.Atlas
	// Solid is opaque or cut out, and Clear is blended over it.
	Solid, Clear []Vertex
	// SeenFrom, if it is set, is a direction that faces must look toward, in place of the eye.
	SeenFrom *mgl32.Vec3

	eye mgl64.Vec3
	// The rest is how the next face is drawn.
	colour mgl32.Vec4
	light  mgl32.Vec3
	flash  float32 // how red it is, from being hurt
	clear  bool
}

var white = mgl32.Vec4{1, 1, 1, 1}

// Begin empties the sketch.
func (s *Sketch) Begin(eye mgl64.Vec3) { s.eye, s.Solid, s.Clear = eye, s.Solid[:0], s.Clear[:0] }

// pen starts a thing in a light.
func (s *Sketch) pen(light mgl32.Vec3) { s.colour, s.light, s.flash, s.clear = white, light, 0, false }

func lightAt(w World, at terrain.BlockPos) mgl32.Vec3 {
	sky, lamp := w.Light(at)
	return mgl32.Vec3{float32(sky), float32(lamp)}
}

// at returns the matrix that puts the origin at a place in the world.
func (s *Sketch) at(p mgl64.Vec3) mgl32.Mat4 {
	p = p.Sub(s.eye)
	return mgl32.Translate3D(float32(p[0]), float32(p[1]), float32(p[2]))
}

// patch is a rectangle of a layer, in texels from the top left.
type patch struct {
	layer               texture.Layer
	x, y, width, height float32
}

func whole(layer texture.Layer) patch { return patch{layer, 0, 0, texture.Size, texture.Size} }

// face adds a parallelogram from its top left corner and its edges, unless it is seen from behind.
func (s *Sketch) face(corner, across, down mgl32.Vec3, p patch) {
	normal := down.Cross(across)
	viewer := corner.Mul(-1)
	if s.SeenFrom != nil {
		viewer = *s.SeenFrom
	}
	if normal.Dot(viewer) <= 0 {
		return
	}
	v := Vertex{Normal: normal.Normalize(), Colour: s.colour, Light: s.light}
	if s.flash > 0 {
		v.Colour = v.Colour.Add(mgl32.Vec4{1, 0.12, 0.1, 1}.Sub(v.Colour).Mul(0.7 * s.flash))
		v.Light[2] = max(v.Light[2], 0.75*s.flash)
	}
	var corners [4]Vertex
	for i := range corners {
		const edge = 0.01 // keeps the next texel out
		u, w := float32(i&1), float32(i>>1)
		v.Position = corner.Add(across.Mul(u)).Add(down.Mul(w))
		x, y := p.x+edge+u*(p.width-2*edge), p.y+edge+w*(p.height-2*edge)
		v.Place = mgl32.Vec3{x / texture.Size, y / texture.Size, float32(p.layer)}
		corners[i] = v
	}
	s.quad(&corners)
}

// card adds a square that faces the camera. View is as for [Hand.Draw].
func (s *Sketch) card(view mgl32.Mat4, middle mgl64.Vec3, metres float32, p patch) {
	across, down := view.Col(0).Vec3().Mul(metres), view.Col(1).Vec3().Mul(-metres)
	s.face(narrow(middle.Sub(s.eye)).Sub(across.Add(down).Mul(0.5)), across, down, p)
}

func (s *Sketch) quad(c *[4]Vertex) {
	to := &s.Solid
	if s.clear {
		to = &s.Clear
	}
	*to = append(*to, c[0], c[1], c[2], c[2], c[1], c[3])
}

// box is two corners, in texels.
type box struct{ low, high mgl32.Vec3 }

func cuboid(x0, y0, z0, x1, y1, z1 float32) box {
	return box{mgl32.Vec3{x0, y0, z0}, mgl32.Vec3{x1, y1, z1}}
}

func boxOf(e terrain.Extent) (b box) {
	for axis := range b.low {
		b.low[axis], b.high[axis] = float32(e.Min[axis]), float32(e.Max[axis])
	}
	return b
}

func (b box) grown(by float32) box {
	return box{b.low.Sub(mgl32.Vec3{by, by, by}), b.high.Add(mgl32.Vec3{by, by, by})}
}

// uprights gives each face's directions across and down, as seen from outside: an axis, and 1 or −1.
var uprights = [mesh.Sides][2]struct {
	axis int
	sign float32
}{{{2, 1}, {1, -1}}, {{2, -1}, {1, -1}}, {{0, 1}, {2, -1}}, {{0, 1}, {2, 1}}, {{0, -1}, {1, -1}}, {{0, 1}, {1, -1}}}

// side adds one face of a box that a matrix has moved. Without a size, the patch is the part of the
// layer that the face would cover in a block.
func (s *Sketch) side(m *mgl32.Mat4, b box, face mesh.Face, p patch) {
	corner := b.low
	if face%2 == 1 {
		corner[face/2] = b.high[face/2]
	}
	var edges [2]mgl32.Vec3
	var starts, lengths [2]float32
	for i, way := range uprights[face] {
		starts[i], lengths[i] = b.low[way.axis], b.high[way.axis]-b.low[way.axis]
		if way.sign < 0 {
			corner[way.axis], starts[i] = b.high[way.axis], texture.Size-b.high[way.axis]
		}
		edges[i] = m.Col(way.axis).Vec3().Mul(way.sign * lengths[i])
	}
	if p.width == 0 {
		p = patch{p.layer, starts[0], starts[1], lengths[0], lengths[1]}
	}
	s.face(m.Mul4x1(corner.Vec4(1)).Vec3(), edges[0], edges[1], p)
}

// box adds those faces of a box that can be seen: one of each opposite pair at most. The matrix must keep right angles.
func (s *Sketch) box(m *mgl32.Mat4, b box, layer texture.Layer) {
	viewer := m.Mul4x1(b.low.Add(b.high).Mul(0.5).Vec4(1)).Vec3().Mul(-1)
	if s.SeenFrom != nil {
		viewer = *s.SeenFrom
	}
	for axis := range b.low {
		face := mesh.Face(2 * axis)
		if m.Col(axis).Vec3().Dot(viewer) > 0 {
			face++
		}
		s.side(m, b, face, patch{layer: layer})
	}
}

// chain multiplies matrices, so that the last acts first.
func chain(m mgl32.Mat4, rest ...mgl32.Mat4) mgl32.Mat4 {
	for i := range rest {
		m = m.Mul4(rest[i])
	}
	return m
}

func scale(by float32) mgl32.Mat4 { return mgl32.Scale3D(by, by, by) }

// turn rolls about z, then pitches about x, then yaws about y, in radians.
func turn(pitch, yaw, roll float32) mgl32.Mat4 {
	return mgl32.Rotate3DY(yaw).Mul3(mgl32.Rotate3DX(pitch)).Mul3(mgl32.Rotate3DZ(roll)).Mat4()
}

// about returns a turn or a scaling that leaves a point where it is.
func about(point mgl32.Vec3, m mgl32.Mat4) mgl32.Mat4 {
	m.SetCol(3, point.Sub(m.Mat3().Mul3x1(point)).Vec4(1))
	return m
}

// mix returns the number that is some part of the way from one to another.
func mix(from, to, part float32) float32 { return from + (to-from)*part }

func sin(radians float32) float32 { return float32(math.Sin(float64(radians))) }

// approach returns the part of a gap that closes in some seconds, at a rate for each second.
func approach(rate, seconds float32) float32 { return 1 - float32(math.Exp(float64(-rate*seconds))) }
