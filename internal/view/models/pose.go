package models

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/protocol"
)

// angles is a joint's pitch, yaw and roll, in radians. A pitch swings a limb forward, and lifts a head.
type angles struct{ pitch, yaw, roll float32 }

// pose is how a model is held in one frame.
type pose struct {
	joints [joints]angles
	// lift is how many texels the whole is raised.
	lift float32
	// step and breath swing between −1 and 1, with each footfall and each breath.
	step, breath float32
	holding      bool
}

func (a *Actor) pose(holding bool) pose {
	p := pose{step: sin(math.Pi*a.pace) * a.effort, breath: sin(1.7 * a.age), holding: holding}
	p.joints = [joints]angles{
		head:    {0.8 * mgl32.DegToRad(float32(a.Pitch)), mgl32.DegToRad(float32(a.heading - a.Yaw)), 0},
		leftLeg: {pitch: 0.75 * p.step}, rightLeg: {pitch: -0.75 * p.step},
		leftArm: {pitch: -0.7 * p.step}, rightArm: {pitch: 0.7 * p.step},
		tail: {-0.15, 0.25 * sin(4*a.age), 0},
	}
	if a.model.gait != nil {
		p = a.model.gait(a, p)
	}
	if a.model.biped {
		a.swingArms(&p)
	}
	return p
}

// swingArms spreads a biped's arms to swim, and swings the right one to strike.
func (a *Actor) swingArms(p *pose) {
	afloat := a.Stance&protocol.Swimming != 0 && a.Stance&protocol.OnGround == 0
	spread := 0.05 + 0.025*p.breath + (0.7+0.35*sin(4*a.age))*one(afloat)
	p.joints[leftArm].roll, p.joints[rightArm].roll = -spread, spread
	// A blow goes up fast and comes down through the rest of its time.
	blow := sin(math.Pi * a.swing * a.swing)
	p.joints[rightArm].pitch += blow * (1.5 + p.joints[head].pitch/2)
	p.joints[rightArm].yaw = 0.3 * blow
	p.joints[trunk].yaw = 0.25 * sin(2*math.Pi*a.swing)
	p.joints[head].yaw -= p.joints[trunk].yaw
}

// place returns the matrix that moves the parts of each joint into the sketch.
func (a *Actor) place(s *Sketch, p *pose) (placed [joints]mgl32.Mat4) {
	fallen := a.topple * a.topple
	body := chain(
		s.at(a.Pos), turn(0, mgl32.DegToRad(float32(-a.heading)), 0), scale(a.model.texel),
		mgl32.Translate3D(0, p.lift+4.5*fallen, 0), turn(0, 0, fallen*math.Pi/2),
	)
	for j, pivot := range a.model.pivots {
		parent := &placed[trunk]
		if joint(j) == trunk || joint(j) == leftLeg || joint(j) == rightLeg {
			parent = &body
		}
		bend := turn(p.joints[j].pitch, p.joints[j].yaw, p.joints[j].roll)
		placed[j] = chain(*parent, mgl32.Translate3D(pivot.Elem()), bend, mgl32.Translate3D(pivot.Mul(-1).Elem()))
	}
	return placed
}

// Draw adds the actor, with the item that it holds or is.
func (a *Actor) Draw(s *Sketch, item *game.Item) {
	s.pen(a.light)
	m := &a.model
	if m.isItem() {
		bob := mgl32.Translate3D(0, 0.26+0.05*sin(2.2*a.age), 0)
		s.item(chain(s.at(a.Pos), bob, turn(0, 1.3*a.age, 0)), item, 0.26, 0.44)
		return
	}
	pose := a.pose(item.Name != "")
	placed := a.place(s, &pose)
	s.flash = a.flash
	for _, p := range m.parts {
		s.colour = p.colour
		s.box(&placed[p.joint], p.box, p.coat)
	}
	if m.hasFace {
		const quarter = texture.Size / 2
		face := patch{texture.Faces, float32(m.face % 2 * quarter), float32(m.face / 2 * quarter), quarter, quarter}
		s.colour = white
		s.light[2] = one(m.glows)
		s.side(&placed[m.parts[0].joint], m.parts[0].grown(0.06), mesh.North, face)
	}
	s.pen(a.light)
	if item.Name != "" {
		s.held(chain(placed[rightArm], mgl32.Translate3D(5.7, 12.3, 0), scale(1/m.texel)), item)
	}
	if a.Appearance&protocol.It != 0 {
		s.pen(mgl32.Vec3{2: 1})
		s.colour = mgl32.Vec4{1, 0.82, 0.15, 1}
		above := mgl32.Translate3D(0, m.parts[0].high[1]*m.texel+0.62+0.05*sin(4*a.age), 0)
		mark := chain(s.at(a.Pos), above, turn(0.62, 2.5*a.age, math.Pi/4), scale(1.0/texture.Size))
		s.box(&mark, box{}.grown(1.4), texture.Fleece)
	}
}

// Shadow adds a dark disc on the ground below the actor, on each block that it falls on.
func (a *Actor) Shadow(s *Sketch, w World) {
	const depth = 2 // the most metres that it falls
	s.pen(a.light)
	s.clear = true
	feet, radius := mgl64.Vec3(a.Pos), float64(a.model.shadow)
	if radius == 0 {
		return
	}
	low := BlockAt(feet.Sub(mgl64.Vec3{radius, depth, radius}))
	high := BlockAt(feet.Add(mgl64.Vec3{radius, 0.05, radius}))
	at := high
	for at.X = low.X; at.X <= high.X; at.X++ {
		for at.Z = low.Z; at.Z <= high.Z; at.Z++ {
			for at.Y = high.Y; at.Y > low.Y && !w.Block(at).Solid(); {
				at.Y--
			}
			for _, e := range w.Block(at).Info().Collision {
				b, offset := boxOf(e), Corner(at).Sub(feet)
				drop := float32(-offset[1]) - b.high[1]/texture.Size
				// From here on the box is in texels of the disc.
				for _, axis := range [...]int{0, 2} {
					onDisc := func(texels float32) float32 {
						metres := float32(offset[axis]) + texels/texture.Size
						return mgl32.Clamp(metres/float32(2*radius)+0.5, 0, 1) * texture.Size
					}
					b.low[axis], b.high[axis] = onDisc(b.low[axis]), onDisc(b.high[axis])
				}
				b.high[1] = 0
				if drop > -0.05 && drop < depth {
					s.colour[3] = 0.32 * (1 - drop/depth)
					corner := feet.Sub(mgl64.Vec3{radius, float64(drop) - 0.012, radius})
					m := chain(s.at(corner), scale(float32(2*radius)/texture.Size))
					s.side(&m, b, mesh.Up, patch{layer: texture.Shadow})
				}
			}
		}
	}
}
