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

// leastEnemyLight is the brightness that a model which shows in the dark keeps there.
const leastEnemyLight = 0.36

// Draw adds the actor, with the item that it holds or is.
func (a *Actor) Draw(s *Sketch, item *game.Item) {
	m := &a.model
	if m.isItem() {
		s.pen(a.light)
		bob := mgl32.Translate3D(0, 0.26+0.05*sin(2.2*a.age), 0)
		s.item(chain(s.at(a.Pos), bob, turn(0, 1.3*a.age, 0)), item, 0.26, 0.44)
		return
	}
	pose := a.pose(item.Name != "")
	placed := a.place(s, &pose)
	s.pen(a.light)
	s.flash = max(a.flash, pose.heat)
	for i := range m.parts {
		if p := &m.parts[i]; p.when.holds(a.Guise) {
			a.drawPart(s, &placed[p.joint], p)
		}
	}
	if m.hasFace {
		const quarter = texture.Size / 2
		layer, x, y := m.face.Place()
		s.colour = white
		s.light[2] = one(m.glows)
		face := patch{layer, float32(x), float32(y), quarter, quarter}
		s.side(&placed[m.parts[0].joint], m.parts[0].grown(0.06), mesh.North, face)
	}
	a.drawHeld(s, &placed[rightArm], item)
	if a.Appearance&protocol.It != 0 {
		s.pen(mgl32.Vec3{2: 1})
		s.colour = mgl32.Vec4{1, 0.82, 0.15, 1}
		above := mgl32.Translate3D(0, m.parts[0].high[1]*m.texel+0.62+0.05*sin(4*a.age), 0)
		mark := chain(s.at(a.Pos), above, turn(0.62, 2.5*a.age, math.Pi/4), scale(1.0/texture.Size))
		s.box(&mark, box{}.grown(1.4), texture.Fleece)
	}
}

// drawPart adds a part, given the matrix of its joint.
func (a *Actor) drawPart(s *Sketch, joint *mgl32.Mat4, p *part) {
	s.colour = p.colour
	if p.plated {
		s.colour = a.armourColour()
	}
	s.light[2] = max(one(p.glows)*(1-a.topple), leastEnemyLight*one(a.model.glows))
	if p.turn != nil {
		joint = new(joint.Mul4(*p.turn))
	}
	s.box(joint, p.box, p.coat)
}

func (a *Actor) armourColour() mgl32.Vec4 {
	return colourOf(armourColours[min(max(a.Guise.Armour(), game.Stone), game.Star)])
}

// drawHeld adds what is in the right fist, given the matrix of that arm.
func (a *Actor) drawHeld(s *Sketch, arm *mgl32.Mat4, item *game.Item) {
	m := &a.model
	hasBow := m.gait.hasBow || item.Tool == game.Bow
	if !m.biped || !hasBow && item.Name == "" || a.Guise&(rides|protocol.Sleeping) != 0 {
		return
	}
	s.pen(a.light)
	s.light[2] = leastEnemyLight * one(m.glows)
	fist := chain(*arm, mgl32.Translate3D(m.pivots[rightArm].Add(mgl32.Vec3{0.2, -9.7, 0}).Elem()))
	if hasBow {
		s.bow(chain(fist, turn(-math.Pi/2, 0, 0), scale(1.15)), a.wind)
		return
	}
	s.held(chain(fist, scale(1/m.texel)), item)
}

// Shadow adds a dark disc on the ground below the actor, on each block that it falls on.
func (a *Actor) Shadow(s *Sketch, w World) {
	const depth = 2 // the most metres that it falls
	s.pen(a.light)
	s.clear = true
	feet, radius := mgl64.Vec3(a.Pos), float64(a.model.shadow*a.size())
	if radius == 0 || a.Guise&(protocol.Boating|protocol.Sleeping) != 0 {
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
