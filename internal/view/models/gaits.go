package models

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/protocol"
)

// gait is a creature's own way of moving, of standing about and of fighting.
type gait struct {
	// move turns a plain walk into it.
	move func(a *Actor, p pose) pose
	// These are the events of a footfall, of the start of a wind-up, of a blow, and of a blow that ends a leap.
	step, windUp, blow, leapBlow Events
	// end is what it does as it goes from the world, and woundEnd what it does if it goes during a wind-up.
	end, woundEnd Events
	// windSeconds is how long a wind-up takes to show in full.
	windSeconds float32
	// hasBow is set if it always carries one.
	hasBow bool
}

// walking returns the gait of what has feet, and cries out before it strikes.
func walking(move func(*Actor, pose) pose) gait {
	return gait{move: move, step: Stepped, windUp: Called, blow: Swung, windSeconds: 0.3}
}

// gaitsByName gives the meaning of a model's Gait.
var gaitsByName = map[string]gait{
	"grazing": walking(grazing), "bounding": walking(bounding), "prowling": walking(prowling),
	"scuttling": walking(scuttling), "charging": walking(charging),
	"upright":  {move: upright, step: Stepped, windUp: Drew, blow: Swung, windSeconds: 1},
	"pecking":  {move: pecking},
	"swimming": {move: swimming},
	"flapping": {move: flapping},
	"flitting": {move: flitting, windUp: Called, blow: Swung, windSeconds: 0.3},
	"aiming":   {move: aiming, step: Stepped, windUp: Drew, blow: Loosed, windSeconds: 0.8, hasBow: true},
	"swelling": {move: swelling, step: Stepped, windUp: Swelled, woundEnd: Burst, windSeconds: 1.4},
	"stomping": {move: stomping, step: Stomped, windUp: Called, blow: Swung, leapBlow: Slammed, windSeconds: 0.6},
	"darting":  {move: darting, end: Struck},
	"floating": {move: floating},
}

// upright stoops to sneak, holds an item forward, and reaches up to climb.
func upright(a *Actor, p pose) pose {
	p.joints[trunk].pitch = -0.5 * a.crouch
	p.joints[head].pitch += 0.5 * a.crouch
	p.lift = -2 * a.crouch
	if p.holding {
		p.joints[rightArm].pitch = 0.35 + 0.4*p.joints[rightArm].pitch + 0.5*a.crouch
	}
	p.joints[leftArm].pitch += a.climb * 2.3
	p.joints[rightArm].pitch += a.climb * 2.3
	return p
}

// darting points along its look, and spins as it flies.
func darting(a *Actor, p pose) pose {
	p.tilt = angles{
		pitch: mgl32.DegToRad(float32(a.Pitch)), yaw: mgl32.DegToRad(float32(a.heading - a.Yaw)),
		roll: math.Pi * a.pace,
	}
	return p
}

// floating rocks, unless it is aground.
func floating(a *Actor, p pose) pose {
	if a.Stance&protocol.OnGround == 0 {
		p.joints[mount] = a.rocking()
	}
	return p
}
