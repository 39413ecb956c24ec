package models

import (
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// maxParticles bounds those of all mods together. The oldest make way.
	maxParticles = 1024
	// No server can ask for more than these.
	maxBurst, maxParticleMetres, maxParticleSeconds, maxParticleSpeed = 256, 1, 10, 32
	// A particle is drawn no wider than this share of its distance, so that none fills the view.
	widestParticle = 0.15
)

// Particles is those that mods have thrown. Its zero value has none.
type Particles struct{ all []particle }

// particle is a mote that has a gravity of its own. One of air glows in a colour.
type particle struct {
	mote
	colour  mgl32.Vec4
	gravity float64
}

// inBall returns a point within 1 of the origin.
func inBall() mgl64.Vec3 {
	for {
		if point := scatter(); point.LenSqr() <= 1 {
			return point
		}
	}
}

// Throw adds some, which are bits of a block unless that is air.
func (p *Particles) Throw(cue *protocol.ParticleCue, b terrain.Block, w World) {
	from := mgl64.Vec3(cue.At.Metres())
	limited := func(n float32) float64 { return mgl64.Clamp(float64(n), -maxParticleSpeed, maxParticleSpeed) }
	colour := colourOf(uint32(cue.Colour.R)<<16 | uint32(cue.Colour.G)<<8 | uint32(cue.Colour.B))
	light := mgl32.Vec3{2: 1}
	if b != terrain.Air {
		colour, light = white, lightAt(w, BlockAt(from))
		light[2] = float32(b.Info().Light) / terrain.MaxLight
	}
	for range min(cue.Count, maxBurst) {
		shade := colour.Vec3().Mul(0.65 + 0.35*rand.Float32()).Vec4(1) // so that they stand out from one another
		p.all = append(p.all, particle{colour: shade, gravity: limited(cue.Gravity), mote: mote{
			pos: from.Add(inBall().Mul(limited(cue.Spread))), velocity: inBall().Mul(limited(cue.Speed)),
			block: b, x: float32(2 + rand.IntN(10)), y: float32(4 + rand.IntN(9)), light: light,
			metres:  mgl32.Clamp(cue.Size, 0, maxParticleMetres) * (0.7 + 0.3*rand.Float32()),
			seconds: min(cue.Seconds, maxParticleSeconds) * (0.6 + 0.4*rand.Float32()),
		}})
	}
	p.all = p.all[max(len(p.all)-maxParticles, 0):]
}

// Update moves them on by a frame. They stop against what is solid, unless they started in it.
func (p *Particles) Update(seconds float32, w World) {
	step := float64(min(seconds, 0.1))
	for i := range p.all {
		one := &p.all[i]
		one.seconds -= seconds
		one.velocity[1] -= one.gravity * step
		to := one.pos.Add(one.velocity.Mul(step))
		if inside(w, to) && !inside(w, one.pos) {
			one.velocity = mgl64.Vec3{}
		} else {
			one.pos = to
		}
	}
	p.all = slices.DeleteFunc(p.all, func(one particle) bool { return one.seconds <= 0 })
}

// Draw adds them, turned to the camera. View is as for [Hand.Draw]. They shrink away.
func (p *Particles) Draw(s *Sketch, view mgl32.Mat4) {
	for i := range p.all {
		one := &p.all[i]
		s.pen(one.light)
		s.colour = one.colour
		picture := whole(texture.Blank)
		if one.block != terrain.Air {
			picture = patch{s.Atlas.Block(one.block)[texture.South], one.x, one.y, 3, 3}
			s.clear = isClear(one.block)
		}
		metres := min(one.metres, widestParticle*float32(one.pos.Sub(s.eye).Len()))
		s.card(view, one.pos, metres*min(one.seconds/0.25, 1), picture)
	}
}
