package render

import (
	"hash/fnv"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/mesh"
	"terrace.example/terrace/protocol"
)

// solids draws coloured boxes: the figures of players and mobs, and the aimed block's outline.
type solids struct {
	program program
	stream  stream[solidVertex]
}

type solidVertex struct {
	position mgl32.Vec3
	colour   mgl32.Vec4
}

func (s *solids) init() error {
	s.stream.init(3, 4)
	return s.program.build("solid")
}

// box adds the box between two corners, moved by a matrix.
func (s *solids) box(place mgl32.Mat4, low, high, colour mgl32.Vec3) {
	for face := range mesh.Sides {
		var corners [4]solidVertex
		for i := range corners {
			p, axis := low, face/2
			for step, far := range [3]int{face % 2, i & 1, i >> 1} {
				if far == 1 {
					p[(axis+step)%3] = high[(axis+step)%3]
				}
			}
			corners[i] = solidVertex{mgl32.TransformCoordinate(p, place), colour.Vec4(float32(face))}
		}
		s.stream.quad(corners)
	}
}

// outline adds the twelve edges of a box, about two pixels thick.
func (s *solids) outline(c *camera, low, high mgl64.Vec3) {
	from, to := c.relative(low), c.relative(high)
	thick := from.Add(to).Len() / 2 * c.pixel() * 1.2
	for edge := range 12 {
		a, b, axis := from, to, edge/4
		for step := 1; step < 3; step++ {
			if other := (axis + step) % 3; edge>>(step-1)&1 == 0 {
				b[other] = a[other]
			} else {
				a[other] = b[other]
			}
		}
		s.box(mgl32.Ident4(), a.Sub(mgl32.Vec3{thick, thick, thick}), b.Add(mgl32.Vec3{thick, thick, thick}), mgl32.Vec3{0.06, 0.06, 0.07})
	}
}

// joint says how a part of a figure turns about its pivot.
type joint int

const (
	fixed joint = iota
	nods
	swings
	swingsBack
)

// part is a box of a figure, in centimetres. Figures face −Z. A zero colour is the figure's own.
type part struct {
	low, high, pivot mgl32.Vec3
	joint            joint
	colour           mgl32.Vec3
}

var (
	skin, hair, trousers = mgl32.Vec3{0.87, 0.68, 0.53}, mgl32.Vec3{0.28, 0.19, 0.12}, mgl32.Vec3{0.22, 0.26, 0.4}
	wool, hoof, pupil    = mgl32.Vec3{0.93, 0.91, 0.86}, mgl32.Vec3{0.3, 0.26, 0.24}, mgl32.Vec3{0.06, 0.06, 0.09}
	neck, shoulders, hip = mgl32.Vec3{0, 138, 0}, mgl32.Vec3{0, 130, 0}, mgl32.Vec3{0, 70, 0}
)

var figures = [protocol.EntityKinds][]part{
	protocol.Player: {
		{mgl32.Vec3{-21, 138, -21}, mgl32.Vec3{21, 174, 21}, neck, nods, skin},
		{mgl32.Vec3{-22, 168, -22}, mgl32.Vec3{22, 180, 22}, neck, nods, hair},
		{mgl32.Vec3{-22, 146, 4}, mgl32.Vec3{22, 168, 22}, neck, nods, hair},
		{mgl32.Vec3{-13, 154, -22}, mgl32.Vec3{-6, 161, -20}, neck, nods, pupil},
		{mgl32.Vec3{6, 154, -22}, mgl32.Vec3{13, 161, -20}, neck, nods, pupil},
		{low: mgl32.Vec3{-23, 70, -12}, high: mgl32.Vec3{23, 138, 12}},
		{low: mgl32.Vec3{-40, 84, -9}, high: mgl32.Vec3{-24, 137, 9}, pivot: shoulders, joint: swings},
		{low: mgl32.Vec3{24, 84, -9}, high: mgl32.Vec3{40, 137, 9}, pivot: shoulders, joint: swingsBack},
		{mgl32.Vec3{-39, 70, -8}, mgl32.Vec3{-25, 84, 8}, shoulders, swings, skin},
		{mgl32.Vec3{25, 70, -8}, mgl32.Vec3{39, 84, 8}, shoulders, swingsBack, skin},
		{mgl32.Vec3{-22, 0, -11}, mgl32.Vec3{-1, 70, 11}, hip, swingsBack, trousers},
		{mgl32.Vec3{1, 0, -11}, mgl32.Vec3{22, 70, 11}, hip, swings, trousers},
	},
	protocol.Mob: {
		{low: mgl32.Vec3{-29, 34, -40}, high: mgl32.Vec3{29, 86, 44}, colour: wool},
		{low: mgl32.Vec3{-15, 62, -68}, high: mgl32.Vec3{15, 92, -38}, colour: hoof},
		{low: mgl32.Vec3{-18, 86, -58}, high: mgl32.Vec3{18, 98, -34}, colour: wool},
		{mgl32.Vec3{-23, 0, -34}, mgl32.Vec3{-10, 38, -21}, mgl32.Vec3{0, 38, -27}, swings, hoof},
		{mgl32.Vec3{10, 0, -34}, mgl32.Vec3{23, 38, -21}, mgl32.Vec3{0, 38, -27}, swingsBack, hoof},
		{mgl32.Vec3{-23, 0, 25}, mgl32.Vec3{-10, 38, 38}, mgl32.Vec3{0, 38, 31}, swingsBack, hoof},
		{mgl32.Vec3{10, 0, 25}, mgl32.Vec3{23, 38, 38}, mgl32.Vec3{0, 38, 31}, swings, hoof},
	},
}

// shirt gives each name a colour of its own.
func shirt(name string) (colour mgl32.Vec3) {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(name))
	for channel := range colour {
		colour[channel] = 0.5 + 0.33*float32(math.Cos(float64(hash.Sum32()%360)*math.Pi/180+2.1*float64(channel)))
	}
	return colour
}

// figure adds an entity, with its limbs swung by an angle.
func (s *solids) figure(c *camera, e *client.Entity, swing float32) {
	feet := c.relative(e.Pos)
	if !c.sees(feet.Add(mgl32.Vec3{0, 1, 0}), mgl32.Vec3{1, 1, 1}) {
		return
	}
	height := 0.01 - 0.0012*oneIf(e.Stance&protocol.Sneaking != 0)
	whole := mgl32.Translate3D(feet.Elem()).Mul4(mgl32.HomogRotate3DY(mgl32.DegToRad(float32(-e.Yaw)))).Mul4(mgl32.Scale3D(0.01, height, 0.01))
	angles := [...]float32{fixed: 0, nods: mgl32.DegToRad(float32(e.Pitch)) * 0.7, swings: swing, swingsBack: -swing}
	for _, p := range figures[e.Kind] {
		if p.colour == (mgl32.Vec3{}) {
			p.colour = shirt(e.Name)
		}
		s.box(whole.Mul4(mgl32.Translate3D(p.pivot.Elem())).Mul4(mgl32.HomogRotate3DX(angles[p.joint])), p.low.Sub(p.pivot), p.high.Sub(p.pivot), p.colour)
	}
}

func (s *solids) draw(c *camera, in slab) {
	s.program.use(c.projection(in, 0))
	s.stream.draw()
}
