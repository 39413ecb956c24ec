package models

import "github.com/go-gl/mathgl/mgl32"

// gait turns a plain walk into a creature's own way of moving and of standing about.
type gait func(a *Actor, p pose) pose

// gaitsByName gives the meaning of a model's Gait.
var gaitsByName = map[string]gait{"upright": upright, "prowling": prowling, "grazing": grazing, "bounding": bounding}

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

// prowling leans forward, and raises its arms as it runs.
func prowling(a *Actor, p pose) pose {
	p.joints[trunk].pitch = -0.28
	p.joints[head].pitch += 0.28
	p.joints[head].roll = 0.1 * p.breath
	p.joints[tail].pitch = 0.7
	p.joints[leftArm].pitch = 0.6 + 0.8*a.effort - 0.2*p.step
	p.joints[rightArm].pitch = 0.6 + 0.8*a.effort + 0.2*p.step
	return p
}

// grazing lowers its head now and then, when it has nowhere to go.
func grazing(a *Actor, p pose) pose {
	graze := mgl32.Clamp(4*sin(0.5*a.age)-1.6, 0, 1) * max(1-4*a.effort, 0) * (1 - a.topple)
	p.joints[head].pitch += 0.03*p.breath - graze*(0.9+0.06*sin(11*a.age))
	return p
}

// bounding leaps with its legs in pairs, and wags its tail when it is not running.
func bounding(a *Actor, p pose) pose {
	p.lift = 2.5 * mgl32.Abs(p.step)
	p.joints[leftArm].pitch = 0.7 * p.step
	p.joints[leftLeg].pitch, p.joints[rightLeg].pitch = -0.8*p.step, -0.8*p.step
	p.joints[tail] = angles{-0.6, 0.5 * sin(9*a.age) * (1 - a.effort), 0}
	p.joints[head].roll = 0.14 * sin(1.1*a.age) * (1 - a.effort)
	return p
}
