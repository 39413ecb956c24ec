package models

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/protocol"
)

const (
	// rides is the guises in which a figure is carried, and points the way that it goes.
	rides = protocol.Gliding | protocol.Boating
	// A rower sits seatTexels lower than they stand, and takes a stroke for each strokeMetres.
	seatTexels, strokeMetres = 8.5, 6
	// A sleeper's feet are bedTexels from the middle of the bed's foot.
	bedTexels = 7.5
	// steepestBank is in radians.
	steepestBank = 0.75
)

// steer follows how the actor travels, and turns one that rides to point that way.
func (a *Actor) steer(moved mgl64.Vec3, seconds float32) {
	was := a.velocity
	a.velocity = was.Add(narrow(moved).Mul(1 / max(seconds, 1e-3)).Sub(was).Mul(approach(7, seconds)))
	a.speed = a.velocity.Len()
	var turned float64
	if a.levelSpeed() > 0.5 {
		course := courseOf(a.velocity)
		turned = math.Remainder(course-courseOf(was), 360)
		if a.Guise&rides != 0 {
			a.heading += math.Remainder(course-a.heading, 360) * float64(approach(9, seconds))
		}
	}
	rate := mgl32.DegToRad(float32(turned)) / max(seconds, 1e-3)
	a.bank += (mgl32.Clamp(-0.6*rate, -steepestBank, steepestBank) - a.bank) * approach(3.5, seconds)
}

// courseOf returns the yaw of a direction, in degrees.
func courseOf(v mgl32.Vec3) float64 { return mgl64.RadToDeg(math.Atan2(float64(v[0]), float64(-v[2]))) }

func (a *Actor) levelSpeed() float32 { return mgl32.Vec2{a.velocity[0], a.velocity[2]}.Len() }

// slope returns how steeply it climbs, in radians. It is level when it is slow.
func (a *Actor) slope() float32 {
	return float32(math.Atan2(float64(a.velocity[1]), float64(a.levelSpeed()+1)))
}

func (a *Actor) rocking() angles {
	return angles{pitch: 0.018*sin(1.3*a.age) + 0.006*min(a.speed, 8), roll: 0.03 * sin(1.7*a.age)}
}

// ride lays a figure under its wing or in its bed, or seats it at its oars.
func (a *Actor) ride(p *pose) {
	switch {
	case a.Guise&protocol.Sleeping != 0:
		p.joints = [joints]angles{head: {yaw: 0.3}}
		p.setArms(angles{roll: 0.06 + 0.02*p.breath})
		hips := a.model.pivots[trunk]
		p.tilt, p.lift, p.back = angles{pitch: math.Pi / 2, yaw: math.Pi}, 2.4-hips[1], bedTexels-hips[1]
	case a.Guise&protocol.Boating != 0:
		reach, feather := sin(math.Pi*a.pace)*a.effort, sin(math.Pi*(a.pace+0.5))*a.effort
		p.joints[mount] = a.rocking()
		p.joints[mount].roll += 0.12 * a.bank
		p.joints[trunk] = angles{pitch: -0.2 * reach}
		p.joints[head].pitch += 0.2 * reach
		p.setArms(angles{pitch: 1.15 + 0.2*reach, yaw: 0.45 * reach, roll: 0.1 + 0.22*feather})
		p.setLegs(angles{pitch: math.Pi / 2, yaw: -0.1})
		p.lift = -seatTexels
	case a.Guise&protocol.Gliding != 0:
		const prone = 1.4
		p.joints[mount] = angles{pitch: 0.8 * a.slope() * a.open, roll: a.bank * a.open}
		p.joints[trunk] = angles{}
		p.joints[head].pitch = 0.8*prone*a.open + (p.joints[head].pitch-p.joints[mount].pitch)/2
		p.joints[head].yaw = 0
		p.setArms(angles{pitch: 2.25, roll: 0.42})
		p.setLegs(angles{pitch: -0.1 + 0.04*sin(5*a.age)})
		// It turns about its hips, and its neck stays where it was.
		spine := a.model.pivots[head][1] - a.model.pivots[trunk][1]
		p.tilt = angles{pitch: -prone * a.open}
		p.lift, p.back = spine*(1-sin(math.Pi/2-prone*a.open)), spine*sin(prone*a.open)
	}
}

// Blades returns where a rower's oars meet the water.
func (a *Actor) Blades() [2]mgl64.Vec3 {
	const metres = 1.25
	z, x := math.Sincos(mgl64.DegToRad(a.heading))
	aside := mgl64.Vec3{x, 0, z}.Mul(metres)
	return [2]mgl64.Vec3{aside.Add(a.Pos), aside.Mul(-1).Add(a.Pos)}
}

// EyeShift returns how far its eye is from where it would be if it stood, in metres.
func (a *Actor) EyeShift() mgl64.Vec3 {
	const crouchMetres = 0.25
	return mgl64.Vec3{1: -float64(crouchMetres*a.crouch + seatTexels*a.model.texel*a.seated)}
}

// Roll returns how far its view leans into a turn, in radians.
func (a *Actor) Roll() float32 { return 0.3 * a.bank * a.open }

// Airspeed returns how many metres a second it glides at, or zero.
func (a *Actor) Airspeed() float32 { return a.speed * a.open }
