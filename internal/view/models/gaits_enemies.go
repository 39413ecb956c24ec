package models

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// prowling leans forward, raises its arms as it runs, and rears up before it strikes.
func prowling(a *Actor, p pose) pose {
	p.joints[trunk].pitch = mix(-0.28, 0.15, a.wind)
	p.joints[head].pitch -= p.joints[trunk].pitch
	p.joints[head].roll = 0.1 * p.breath
	p.joints[tail].pitch = 0.7
	p.joints[leftArm].pitch = mix(0.6+0.8*a.effort-0.2*p.step, 2.8, a.wind)
	p.joints[rightArm].pitch = mix(0.6+0.8*a.effort+0.2*p.step, 2.8, a.wind)
	return p
}

// aiming stoops, with its cloak behind it, and straightens to draw its bow.
func aiming(a *Actor, p pose) pose {
	p.joints[trunk].pitch = -0.16 * (1 - a.wind)
	p.joints[head].pitch -= p.joints[trunk].pitch
	p.joints[tail] = angles{pitch: -0.08 - 0.35*a.effort - 0.04*p.breath}
	p.joints[rightArm].pitch = 0.45 + 0.3*p.joints[rightArm].pitch
	return p
}

// scuttling swings its legs from the side, and rears up with its tail over its back before it strikes.
func scuttling(a *Actor, p pose) pose {
	swing, lift := 0.2*p.step, 0.2*sin(math.Pi*(a.pace+0.5))*a.effort
	p.joints[rightArm] = angles{yaw: swing, roll: max(lift, 0)}
	p.joints[leftArm] = angles{yaw: swing, roll: min(lift, 0)}
	p.joints[rightLeg] = angles{yaw: -swing, roll: max(-lift, 0)}
	p.joints[leftLeg] = angles{yaw: -swing, roll: min(-lift, 0)}
	sting := sin(math.Pi * a.swing)
	p.joints[head] = angles{pitch: 0.3*a.wind + 0.04*p.breath}
	p.joints[tail] = angles{0.05*p.breath + 0.25*a.wind - 0.9*sting, 0.1*sin(3*a.age) + 0.12*a.shiver(), 0}
	p.tilt.pitch = 0.45*a.wind - 0.15*sting
	p.lift = 2.5 * a.wind
	return p
}

// swelling waddles, and grows and flickers before it bursts.
func swelling(a *Actor, p pose) pose {
	p.tilt.roll = 0.16*p.step + 0.05*a.shiver()
	p.growth = 0.025*p.breath + 0.6*a.wind
	p.heat = a.wind * (0.55 + 0.45*sin(30*a.wind*a.wind+9*a.age))
	return p
}

// charging backs away, lowers its head and paws the ground, and then gallops with its tusks ahead.
func charging(a *Actor, p pose) pose {
	running := mgl32.Clamp(a.speed/2-2, 0, 1)
	p.joints[trunk].pitch = -0.13*a.wind + 0.06*running*p.step
	p.joints[head].pitch += 0.03*p.breath - 0.4*max(a.wind, running) + 0.9*sin(math.Pi*a.swing)
	p.joints[head].roll = 0.06 * a.shiver()
	p.joints[rightArm].pitch += a.wind * (0.1 + 0.7*sin(13*a.age))
	p.joints[tail].pitch -= 1.4 * max(a.wind, running)
	p.lift, p.back = 1.5*running*mgl32.Abs(p.step), 3.5*a.wind
	return p
}

// flitting never stops beating its wings, and rears with them wide before it dives.
func flitting(a *Actor, p pose) pose {
	beat := sin(20*a.age) * (1 - a.topple)
	p.setArms(angles{roll: 0.15 + beat*(0.8-0.55*a.wind)})
	p.setLegs(angles{})
	p.tilt = angles{pitch: 0.35 + 0.6*a.slope() + 0.8*a.wind, roll: a.bank}
	p.joints[head].pitch = -0.35 - 0.8*a.wind
	p.lift = -0.8 * beat
	return p
}

// stomping rolls from foot to foot, lifts both fists over its head, and brings them down on the ground.
func stomping(a *Actor, p pose) pose {
	bowed := min(3*a.swing, 1)
	raised := max(a.wind, a.aloft) * (1 - bowed)
	p.joints[trunk] = angles{0.22*raised - 0.08 - 0.6*bowed, 0.12 * p.step, 0.05*p.step + 0.01*a.shiver()}
	p.joints[head].pitch = p.joints[head].pitch/2 - p.joints[trunk].pitch/2
	p.joints[tail] = angles{yaw: 1.5 * a.age}
	p.setArms(angles{pitch: mix(0.1+1.1*bowed, 2.75, raised), roll: 0.07 + 0.02*p.breath - 0.25*max(raised, bowed)})
	p.joints[leftArm].pitch -= 0.35 * p.step
	p.joints[rightArm].pitch += 0.35 * p.step
	p.joints[leftLeg].pitch, p.joints[rightLeg].pitch = 0.5*p.step, -0.5*p.step
	p.lift = -1.5 * mgl32.Abs(p.step)
	return p
}
