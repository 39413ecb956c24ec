package models

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/protocol"
)

// angles is a joint's pitch, yaw and roll, in radians. A pitch swings a limb forward, and lifts a head.
type angles struct{ pitch, yaw, roll float32 }

func (a angles) matrix() mgl32.Mat4 { return turn(a.pitch, a.yaw, a.roll) }

func (a angles) mirrored() angles { return angles{a.pitch, -a.yaw, -a.roll} }

// toward returns the angles that are some part of the way to others.
func (a angles) toward(to angles, part float32) angles {
	return angles{mix(a.pitch, to.pitch, part), mix(a.yaw, to.yaw, part), mix(a.roll, to.roll, part)}
}

// pose is how a model is held in one frame.
type pose struct {
	joints [joints]angles
	// The whole figure is turned about its hips by tilt, and moved up and back by some texels.
	tilt       angles
	lift, back float32
	// growth is the share by which it has swollen, and heat how brightly it flickers, from 0 to 1.
	growth, heat float32
	// step and breath swing between −1 and 1, with each footfall and each breath.
	step, breath float32
	holding      bool
}

// setArms and setLegs take the right one's angles, which the left one mirrors.
func (p *pose) setArms(right angles) { p.joints[rightArm], p.joints[leftArm] = right, right.mirrored() }
func (p *pose) setLegs(right angles) { p.joints[rightLeg], p.joints[leftLeg] = right, right.mirrored() }

func (a *Actor) pose(holding bool) pose {
	p := pose{step: sin(math.Pi*a.pace) * a.effort, breath: sin(1.7 * a.age), holding: holding}
	twist := mgl64.Clamp(math.Remainder(a.heading-a.Yaw, 360), -1.5*neckTurn, 1.5*neckTurn)
	p.joints = [joints]angles{
		head:    {0.8 * mgl32.DegToRad(float32(a.Pitch)), mgl32.DegToRad(float32(twist)), 0},
		leftLeg: {pitch: 0.75 * p.step}, rightLeg: {pitch: -0.75 * p.step},
		leftArm: {pitch: -0.7 * p.step}, rightArm: {pitch: 0.7 * p.step},
		tail: {-0.15, 0.25 * sin(4*a.age), 0},
	}
	if move := a.model.gait.move; move != nil {
		p = move(a, p)
	}
	if a.model.biped {
		a.swingArms(&p)
		a.raiseArms(&p)
		a.ride(&p)
	}
	return p
}

// swingArms spreads a biped's arms to swim, and swings the right one to strike.
func (a *Actor) swingArms(p *pose) {
	afloat := a.Stance&protocol.Swimming != 0 && a.Stance&protocol.OnGround == 0
	spread := 0.05 + 0.025*p.breath + (0.7+0.35*sin(4*a.age))*one(afloat)
	p.joints[leftArm].roll, p.joints[rightArm].roll = -spread, spread
	if a.model.gait.blow != Swung {
		return
	}
	// A blow goes up fast and comes down through the rest of its time.
	blow := sin(math.Pi * a.swing * a.swing)
	p.joints[rightArm].pitch += blow * (1.5 + p.joints[head].pitch/2)
	p.joints[rightArm].yaw = 0.3 * blow
	p.joints[trunk].yaw = 0.25 * sin(2*math.Pi*a.swing)
	p.joints[head].yaw -= p.joints[trunk].yaw
}

// raiseArms holds a biped's shield across its chest, or its bow out ahead with the other hand on the string.
func (a *Actor) raiseArms(p *pose) {
	p.joints[leftArm] = p.joints[leftArm].toward(angles{pitch: 0.55, yaw: -1.35, roll: -0.35}, a.guard)
	if a.model.gait.windUp != Drew {
		return
	}
	const sideways = 0.6
	raised, level := min(4*a.wind, 1), math.Pi/2+p.joints[head].pitch
	p.joints[trunk].yaw += sideways * raised
	p.joints[head].yaw -= sideways * raised
	p.joints[rightArm] = p.joints[rightArm].toward(angles{pitch: level, yaw: -sideways}, raised)
	p.joints[leftArm] = p.joints[leftArm].toward(angles{pitch: level, yaw: -1.1 - 0.35*a.wind}, raised)
}

// place returns the matrix that moves the parts of each joint into the sketch.
func (a *Actor) place(s *Sketch, p *pose) (placed [joints]mgl32.Mat4) {
	m, fallen := &a.model, a.topple*a.topple
	feet := chain(s.at(a.Pos), turn(0, mgl32.DegToRad(float32(-a.heading)), 0), scale(m.texel*a.size()*(1+p.growth)))
	if p.joints[mount] != (angles{}) {
		// A wing swings about its pilot's neck, and a boat about the water.
		feet = chain(feet, about(m.pivots[head].Mul(a.open), p.joints[mount].matrix()))
	}
	placed[mount] = feet
	body := chain(feet, mgl32.Translate3D(0, p.lift+4.5*fallen, p.back), turn(0, 0, fallen*math.Pi/2))
	if p.tilt != (angles{}) {
		body = chain(body, about(m.pivots[trunk], p.tilt.matrix()))
	}
	for j, pivot := range m.pivots[:mount] {
		parent := &placed[trunk]
		if joint(j) == trunk || joint(j) == leftLeg || joint(j) == rightLeg {
			parent = &body
		}
		placed[j] = chain(*parent, about(pivot, p.joints[j].matrix()))
	}
	if a.Guise&protocol.Young != 0 {
		placed[head] = chain(placed[head], about(m.pivots[head], scale(youngHead)))
	}
	return placed
}
