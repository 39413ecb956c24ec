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

// pose returns the angle of each joint, and how many texels the whole is lifted.
func (a *Actor) pose(holding bool) (p [joints]angles, lift float32) {
	step, breath := sin(math.Pi*a.pace)*a.gait, sin(1.7*a.age)
	p[head] = angles{0.8 * mgl32.DegToRad(float32(a.Pitch)), mgl32.DegToRad(float32(a.heading - a.Yaw)), 0}
	p[leftLeg].pitch, p[rightLeg].pitch, p[leftArm].pitch, p[rightArm].pitch = 0.75*step, -0.75*step, -0.7*step, 0.7*step
	p[tail] = angles{-0.15, 0.25 * sin(4*a.age), 0}
	switch a.Kind {
	case protocol.Mob: // it bounds, and wags when it is not running
		lift = 2.5 * mgl32.Abs(step)
		p[leftArm].pitch, p[rightLeg].pitch, p[leftLeg].pitch = 0.7*step, -0.8*step, -0.8*step
		p[tail] = angles{-0.6, 0.5 * sin(9*a.age) * (1 - a.gait), 0}
		p[head].roll = 0.14 * sin(1.1*a.age) * (1 - a.gait)
	case protocol.Sheep, protocol.Pig: // it grazes when it has nowhere to go
		graze := mgl32.Clamp(4*sin(0.5*a.age)-1.6, 0, 1) * max(1-4*a.gait, 0) * (1 - a.topple)
		p[head].pitch += 0.03*breath - graze*(0.9+0.06*sin(11*a.age))
	case protocol.Prowler:
		p[trunk].pitch, p[head].pitch, p[head].roll, p[tail].pitch = -0.28, p[head].pitch+0.28, 0.1*breath, 0.7
		p[leftArm].pitch, p[rightArm].pitch = 0.6+0.8*a.gait-0.2*step, 0.6+0.8*a.gait+0.2*step
	default:
		p[trunk].pitch, p[head].pitch, lift = -0.5*a.crouch, p[head].pitch+0.5*a.crouch, -2*a.crouch
		if holding {
			p[rightArm].pitch = 0.35 + 0.4*p[rightArm].pitch + 0.5*a.crouch
		}
		p[leftArm].pitch += a.climb * 2.3
		p[rightArm].pitch += a.climb * 2.3
	}
	if models[a.Kind].biped {
		spread := 0.05 + 0.025*breath + (0.7+0.35*sin(4*a.age))*one(a.Stance&protocol.Swimming != 0 && a.Stance&protocol.OnGround == 0)
		p[leftArm].roll, p[rightArm].roll = -spread, spread
		// A blow goes up fast and comes down through the rest of its time.
		blow := sin(math.Pi * a.swing * a.swing)
		p[rightArm].pitch += blow * (1.5 + p[head].pitch/2)
		p[rightArm].yaw, p[trunk].yaw = 0.3*blow, 0.25*sin(2*math.Pi*a.swing)
		p[head].yaw -= p[trunk].yaw
	}
	return p, lift
}

// Draw adds the actor, with the item that it holds or is.
func (a *Actor) Draw(s *Sketch, item *game.Item) {
	s.pen(a.light)
	if a.Kind == protocol.Drop {
		s.item(chain(s.at(a.Pos), mgl32.Translate3D(0, 0.26+0.05*sin(2.2*a.age), 0), turn(0, 1.3*a.age, 0)), item, 0.26, 0.44)
		return
	}
	m := &models[a.Kind]
	pose, lift := a.pose(item.Name != "")
	fallen := a.topple * a.topple
	body := chain(s.at(a.Pos), turn(0, mgl32.DegToRad(float32(-a.heading)), 0), scale(m.metres), mgl32.Translate3D(0, lift+4.5*fallen, 0), turn(0, 0, fallen*math.Pi/2))
	var placed [joints]mgl32.Mat4
	for j, pivot := range m.pivots {
		parent := &placed[trunk]
		if joint(j) == trunk || joint(j) == leftLeg || joint(j) == rightLeg {
			parent = &body
		}
		placed[j] = chain(*parent, mgl32.Translate3D(pivot.Elem()), turn(pose[j].pitch, pose[j].yaw, pose[j].roll), mgl32.Translate3D(pivot.Mul(-1).Elem()))
	}
	s.flash = a.flash
	for _, p := range m.parts {
		s.colour = p.dye.colour(&a.dyes)
		s.box(&placed[p.joint], p.box, p.coat)
	}
	const quarter = texture.Size / 2
	s.colour, s.light[2] = white, one(m.glows)
	s.side(&placed[head], m.parts[0].grown(0.06), mesh.North, patch{texture.Faces, float32(m.face % 2 * quarter), float32(m.face / 2 * quarter), quarter, quarter})
	s.pen(a.light)
	if item.Name != "" {
		s.held(chain(placed[rightArm], mgl32.Translate3D(5.7, 12.3, 0), scale(1/m.metres)), item)
	}
	if a.Appearance&protocol.It != 0 {
		s.pen(mgl32.Vec3{2: 1})
		s.colour = mgl32.Vec4{1, 0.82, 0.15, 1}
		above := mgl32.Translate3D(0, m.parts[0].high[1]*m.metres+0.62+0.05*sin(4*a.age), 0)
		s.box(new(chain(s.at(a.Pos), above, turn(0.62, 2.5*a.age, math.Pi/4), scale(1.0/texture.Size))), box{}.grown(1.4), fleece)
	}
}

// Shadow adds a dark disc on the ground below the actor, on each block that it falls on.
func (a *Actor) Shadow(s *Sketch, w World) {
	const depth = 2 // the most metres that it falls
	s.pen(a.light)
	s.clear = true
	feet, radius := mgl64.Vec3(a.Pos), float64(models[a.Kind].shadow)
	low, high := BlockAt(feet.Sub(mgl64.Vec3{radius, depth, radius})), BlockAt(feet.Add(mgl64.Vec3{radius, 0.05, radius}))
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
						return mgl32.Clamp((float32(offset[axis])+texels/texture.Size)/float32(2*radius)+0.5, 0, 1) * texture.Size
					}
					b.low[axis], b.high[axis] = onDisc(b.low[axis]), onDisc(b.high[axis])
				}
				b.high[1] = 0
				if drop > -0.05 && drop < depth {
					s.colour[3] = 0.32 * (1 - drop/depth)
					m := chain(s.at(feet.Sub(mgl64.Vec3{radius, float64(drop) - 0.012, radius})), scale(float32(2*radius)/texture.Size))
					s.side(&m, b, mesh.Up, patch{layer: texture.Shadow})
				}
			}
		}
	}
}
