package models

import (
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/terrain"
)

const (
	// maxMotes bounds the dust, however much is dug at once.
	maxMotes = 400
	// gravity is in metres a second each second.
	gravity = 16
)

// Dust is the bits that fly from blocks and water. Its zero value has none.
type Dust struct{ motes []mote }

type mote struct {
	pos, velocity mgl64.Vec3
	// block is what it is a bit of, at a place on its texture; air is for a drop or a bubble.
	block  terrain.Block
	x, y   float32
	light  mgl32.Vec3
	metres float32
	// seconds is how long it has left.
	seconds float32
}

// scatter returns a point in the cube from −1 to 1.
func scatter() mgl64.Vec3 {
	return mgl64.Vec3{2*rand.Float64() - 1, 2*rand.Float64() - 1, 2*rand.Float64() - 1}
}

func (d *Dust) add(b terrain.Block, pos, velocity mgl64.Vec3, metres float32, light mgl32.Vec3) {
	if len(d.motes) < maxMotes {
		x, y := float32(2+rand.IntN(10)), float32(4+rand.IntN(9))
		size, seconds := metres*(0.6+0.6*rand.Float32()), 0.45+0.6*rand.Float32()
		d.motes = append(d.motes, mote{pos, velocity, b, x, y, light, size, seconds})
	}
}

// Burst scatters a block that has been dug.
func (d *Dust) Burst(at terrain.BlockPos, b terrain.Block, w World) {
	light := lightAt(w, at)
	for range 28 {
		way := scatter()
		from := Corner(at).Add(mgl64.Vec3{0.5, 0.5, 0.5}).Add(way.Mul(0.4))
		d.add(b, from, way.Mul(1.7).Add(mgl64.Vec3{0, 2.2, 0}), 0.13, light)
	}
}

// Chip knocks a few bits off the side of a block that faces its digger.
func (d *Dust) Chip(at terrain.BlockPos, b terrain.Block, eye mgl64.Vec3, w World) {
	middle, out := Corner(at).Add(mgl64.Vec3{0.5, 0.5, 0.5}), mgl64.Vec3{}
	best := -2.0
	for _, n := range mesh.Normals {
		normal := mgl64.Vec3{float64(n[0]), float64(n[1]), float64(n[2])}
		if toward := normal.Dot(eye.Sub(middle)); toward > best && !w.Block(BlockAt(middle.Add(normal))).Solid() {
			best, out = toward, normal
		}
	}
	light := lightAt(w, BlockAt(middle.Add(out)))
	for range 5 {
		way := scatter()
		way = way.Sub(out.Mul(way.Dot(out)))
		d.add(b, middle.Add(out.Mul(0.56)).Add(way.Mul(0.3)), out.Add(way).Add(mgl64.Vec3{0, 1.5, 0}), 0.08, light)
	}
}

// Spray throws up water around a point. Under the surface it is bubbles.
func (d *Dust) Spray(at mgl64.Vec3, count int, w World) {
	light := lightAt(w, BlockAt(at))
	for range count {
		way := scatter()
		d.add(terrain.Air, at.Add(way.Mul(0.4)), way.Mul(1.5).Add(mgl64.Vec3{0, 3.5, 0}), 0.055, light)
	}
}

// Update moves the dust on by a frame.
func (d *Dust) Update(seconds float32, w World) {
	step := float64(min(seconds, 0.1))
	for i := range d.motes {
		m := &d.motes[i]
		m.seconds -= seconds
		m.velocity[1] -= gravity * step
		if w.Block(BlockAt(m.pos)).Liquid() != terrain.Air { // bubbles rise and chips sink, both slowly
			m.velocity = m.velocity.Mul(1 - 8*step)
			m.velocity[1] += (gravity - 5 + 14*float64(one(m.block == terrain.Air))) * step
		}
		for axis := range m.pos {
			to := m.pos
			to[axis] += m.velocity[axis] * step
			if !inside(w, to.Sub(mgl64.Vec3{0, float64(m.metres) / 3, 0})) {
				m.pos = to
			} else {
				m.velocity = m.velocity.Mul(0.5)
				m.velocity[axis] = 0
			}
		}
	}
	d.motes = slices.DeleteFunc(d.motes, func(m mote) bool { return m.seconds <= 0 })
}

// inside reports whether a point is in something solid.
func inside(w World, p mgl64.Vec3) bool {
	at := BlockAt(p)
	b := w.Block(at)
	holds := func(e terrain.Extent) bool { return gap(at, e, p) <= 0 }
	return b.Solid() && slices.ContainsFunc(b.Info().Collision, holds)
}

// Draw adds the dust, turned to the camera. View is as for [Hand.Draw].
func (d *Dust) Draw(s *Sketch, view mgl32.Mat4) {
	for i := range d.motes {
		m := &d.motes[i]
		s.pen(m.light)
		p := patch{s.Atlas.Block(m.block)[texture.South], m.x, m.y, 3, 3}
		s.light[2] = float32(m.block.Info().Light) / terrain.MaxLight
		if m.block == terrain.Air {
			p, s.colour = whole(texture.Blank), mgl32.Vec4{0.85, 0.94, 1, 0.7}
		}
		s.clear = m.block == terrain.Air || isClear(m.block)
		s.card(view, m.pos, m.metres*min(m.seconds/0.15, 1), p)
	}
}
