package models

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/view/texture"
)

// maxWisps bounds the smoke, however much bursts at once.
const maxWisps = 300

// Wisps is smoke and hearts, which drift upward and pass through blocks. Its zero value has none.
type Wisps struct{ all []wisp }

type wisp struct {
	pos, velocity mgl64.Vec3
	picture       texture.Layer
	colour        mgl32.Vec4
	light         mgl32.Vec3
	metres        float32
	// age runs from 0 to 1 in some seconds.
	age, seconds float32
}

func (w *Wisps) add(one wisp) {
	if len(w.all) < maxWisps {
		one.metres *= 0.7 + 0.6*rand.Float32()
		one.seconds *= 0.7 + 0.6*rand.Float32()
		w.all = append(w.all, one)
	}
}

// Raise adds what some of an actor's events give off.
func (w *Wisps) Raise(a *Actor, events Events) {
	feet, height := mgl64.Vec3(a.Pos), float64(a.model.height*a.size())
	middle := feet.Add(mgl64.Vec3{1: height / 2})
	smoke := wisp{picture: texture.Smoke, colour: white, light: a.light, seconds: 0.8}
	smoke.light[2] = leastEnemyLight
	if events&Yearned != 0 {
		w.add(wisp{
			pos: feet.Add(mgl64.Vec3{1: height}).Add(scatter().Mul(0.25)), velocity: mgl64.Vec3{1: 1},
			picture: texture.Heart, colour: white, light: mgl32.Vec3{2: 0.9}, metres: 0.3, seconds: 1.3,
		})
	}
	if events&Faded != 0 {
		smoke.metres = 0.3 + 0.15*float32(height)
		w.cloud(smoke, feet.Add(mgl64.Vec3{1: 0.3}), 14, 0.35*height, 1.5)
	}
	if events&Struck != 0 {
		smoke.metres, smoke.seconds = 0.16, 0.35
		w.cloud(smoke, middle, 5, 0.05, 2)
	}
	if events&Slammed != 0 {
		smoke.metres, smoke.colour = 0.7, colourOf(0xb8b0a4)
		w.ring(smoke, feet.Add(mgl64.Vec3{1: 0.25}), 36, 13)
	}
	if events&Burst != 0 {
		smoke.metres, smoke.seconds, smoke.colour = 1, 1.3, colourOf(0xe8d8a8)
		w.cloud(smoke, middle, 44, 0.4, 9)
		smoke.metres, smoke.seconds, smoke.colour, smoke.light = 0.6, 0.4, colourOf(0xffa038), mgl32.Vec3{2: 1}
		w.cloud(smoke, middle, 24, 0.3, 12)
	}
}

// cloud adds some like one, within some metres of a point, which fly apart at up to some speed.
func (w *Wisps) cloud(like wisp, at mgl64.Vec3, count int, metres, speed float64) {
	for range count {
		way := scatter()
		like.pos, like.velocity = at.Add(way.Mul(metres)), way.Mul(speed)
		w.add(like)
	}
}

// ring adds some like one, which run out level from a point.
func (w *Wisps) ring(like wisp, at mgl64.Vec3, count int, speed float64) {
	for i := range count {
		x, z := math.Sincos(2 * math.Pi * float64(i) / float64(count))
		way := mgl64.Vec3{x, 0, z}
		like.pos, like.velocity = at.Add(way), way.Mul(speed)
		w.add(like)
	}
}

// Update moves them on by a frame.
func (w *Wisps) Update(seconds float32) {
	rising, drag := mgl64.Vec3{1: 0.6}, float64(approach(4, seconds))
	for i := range w.all {
		one := &w.all[i]
		one.age += seconds / one.seconds
		one.velocity = one.velocity.Add(rising.Sub(one.velocity).Mul(drag))
		one.pos = one.pos.Add(one.velocity.Mul(float64(seconds)))
	}
	w.all = slices.DeleteFunc(w.all, func(one wisp) bool { return one.age >= 1 })
}

// Draw adds them, turned to the camera. View is as for [Hand.Draw]. They shrink away, so none need be blended.
func (w *Wisps) Draw(s *Sketch, view mgl32.Mat4) {
	for i := range w.all {
		one := &w.all[i]
		s.pen(one.light)
		s.colour = one.colour
		s.card(view, one.pos, one.metres*min(0.4+5*one.age, 1, 2*(1-one.age)), whole(one.picture))
	}
}
