package models

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/protocol"
)

// DrawBoat adds only the boat that an actor sits in and its oars, as the actor sees them.
func (a *Actor) DrawBoat(s *Sketch) {
	if a.Guise&protocol.Boating == 0 {
		return
	}
	s.pen(a.light)
	placed := a.place(s, new(a.pose(false)))
	for i := range a.model.parts {
		if p := &a.model.parts[i]; p.when == boating {
			a.drawPart(s, &placed[p.joint], p)
		}
	}
}

// drawGlider adds the wing at the top of the view, and the bar with both fists at its foot. It leaves out what joins
// them, so that the horizon is clear.
func (a *Actor) drawGlider(s *Sketch, view mgl32.Mat4) {
	shake := 0.00004 * a.speed * (sin(31*a.age) + sin(47*a.age))
	lean := turn(shake+0.008*sin(1.3*a.age), 0.12*a.bank, 0.3*a.bank+0.01*sin(0.9*a.age))
	frame := chain(view, lean, scale(a.model.texel), mgl32.Translate3D(0, -25.4, -8))
	wing := chain(frame, mgl32.Translate3D(0, 3+12*(1-a.open), -13))
	frame = chain(frame, mgl32.Translate3D(0, -6*(1-a.open), 0))
	bar := chain(frame, mgl32.Scale3D(3, 1, 1))
	for i := range a.model.parts {
		p := &a.model.parts[i]
		switch above := (p.low[1]+p.high[1])/2 - a.model.pivots[head][1]; {
		case p.when != gliding:
		case above > 12:
			a.drawPart(s, &wing, p)
		case above < 0:
			a.drawPart(s, &bar, p)
		}
	}
	s.pen(a.light)
	for _, side := range [...]float32{1, -1} {
		fist := chain(frame, mgl32.Translate3D(7*side, 17, -6), turn(0.15, 0.12*side, 0), scale(0.7))
		a.drawArm(s, chain(fist, mgl32.Translate3D(0, 0, -1.6)))
	}
	a.drawStreaks(s, view)
}

// drawStreaks adds the air that rushes past the edges of the view, more of it the faster the actor glides.
func (a *Actor) drawStreaks(s *Sketch, view mgl32.Mat4) {
	const streaks, leastSpeed, fullSpeed = 14, 18, 50
	strength := mgl32.Clamp((a.Airspeed()-leastSpeed)/(fullSpeed-leastSpeed), 0, 1)
	s.pen(a.light)
	s.clear = true
	for i := range int(streaks * strength) {
		lap, part := math.Modf(float64(2.6*a.age + 0.618*float32(i)))
		around := chain(view, turn(0, 0, float32(2.4*float64(i)+1.9*lap)))
		s.colour[3] = 0.35 * strength * sin(math.Pi*float32(part))
		z := 1.7*float32(part) - 2.6
		s.box(&around, cuboid(1.1, -0.003, z, 1.1, 0.003, z+0.5), texture.Blank)
	}
}

// drawShield adds it at the left of the view, and across the view as it is raised.
func (a *Actor) drawShield(s *Sketch, view mgl32.Mat4, right float32) {
	up := a.guard
	place := mgl32.Translate3D(right*mix(-1.35, -0.68, up), mix(-0.7, -0.37, up), mix(-0.8, -0.7+0.1*a.flash, up))
	// The middle of the shield is moved to the origin, with its face away.
	facing := turn(0.05, mix(0.7, 0.2, up)-math.Pi/2, 0)
	m := chain(view, place, facing, scale(0.9*a.model.texel), mgl32.Translate3D(8, -15, 0))
	for i := range a.model.parts {
		if p := &a.model.parts[i]; p.when == shielded {
			a.drawPart(s, &m, p)
		}
	}
}
