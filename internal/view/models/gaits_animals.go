package models

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/protocol"
)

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

// pecking nods as it walks, pecks when it stands, and flaps when it falls or is hurt.
func pecking(a *Actor, p pose) pose {
	peck := mgl32.Clamp(5*sin(0.9*a.age)-2.5, 0, 1) * max(1-4*a.effort, 0) * (1 - a.topple) * (1 - a.aloft)
	p.joints[trunk].pitch = -0.5 * peck
	p.joints[head].pitch += 0.3*sin(2*math.Pi*a.pace)*a.effort - peck*(0.9+0.3*sin(17*a.age))
	flap := max(a.aloft, a.flash) * (1.1 + 0.6*sin(30*a.age))
	p.setArms(angles{roll: flap})
	p.joints[tail].yaw /= 3
	return p
}

// swimming bends from side to side, and flops about on land.
func swimming(a *Actor, p pose) pose {
	wave := sin(5*a.age+math.Pi*a.pace) * (0.5 + 0.5*a.effort) * (1 - a.topple)
	p.joints[head] = angles{}
	p.joints[tail] = angles{yaw: 0.7 * wave}
	p.setArms(angles{yaw: 0.4 * sin(6*a.age)})
	p.tilt = angles{pitch: 0.6 * a.slope(), yaw: -0.14 * wave}
	if a.Stance&(protocol.OnGround|protocol.Swimming) == protocol.OnGround && a.topple == 0 {
		p.tilt.roll, p.lift = math.Pi/2, 3*max(sin(9*a.age), 0)-1
	}
	return p
}

// flapping beats its wings in bursts, soars between them, and folds them to perch.
func flapping(a *Actor, p pose) pose {
	burst := mgl32.Clamp(0.9+2*sin(1.6*a.age)+3*a.slope(), 0, 1)
	beat, folded := burst*sin(24*a.age)*a.aloft, 1-a.aloft
	p.setArms(angles{pitch: -1.2 * folded, roll: 0.15*a.aloft + 0.85*beat - 1.45*folded})
	p.setLegs(angles{pitch: -1.2 * a.aloft})
	p.joints[head].yaw += 0.6 * folded * mgl32.Clamp(6*sin(1.9*a.age), -1, 1)
	p.joints[tail].yaw = 0
	p.tilt = angles{pitch: 0.6*a.slope()*a.aloft + 0.3*folded, roll: a.bank * a.aloft}
	p.lift = -0.3 * beat
	return p
}
