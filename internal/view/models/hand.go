package models

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/protocol"
)

// HandView is the vertical field of view that a hand is posed for, in degrees.
const HandView = 70

// changeSeconds is how long a hand takes to put one item away, and again to bring out the next.
const changeSeconds = 0.11

// Hand is the player's own, as seen in the first person.
type Hand struct {
	item    game.Item
	lowered float32
	// drawn is how far a bow is drawn, and aimed eases from 0 to 1 as it is brought before the eye.
	drawn, aimed float32
}

// Update lowers the hand to change what it holds. Drawn is how far a bow in it is drawn, from 0 to 1.
func (h *Hand) Update(item *game.Item, drawn, seconds float32) {
	h.drawn = drawn
	h.aimed += (one(drawn > 0) - h.aimed) * approach(12, seconds)
	if item.Name == h.item.Name {
		h.lowered = max(h.lowered-seconds/changeSeconds, 0)
		return
	}
	h.lowered = min(h.lowered+seconds/changeSeconds, 1)
	if h.lowered == 1 {
		h.item = *item
	}
}

// Draw adds the hand of an actor. View turns from the camera's axes to the world's, and aspect is the
// picture's width over its height.
func (h *Hand) Draw(s *Sketch, a *Actor, view mgl32.Mat4, aspect float32) {
	s.pen(a.light)
	if a.Guise&protocol.Gliding != 0 {
		a.drawGlider(s, view)
		return
	}
	done := 1 - a.swing
	reach, chop := sin(math.Pi*float32(math.Sqrt(float64(done)))), sin(math.Pi*done)
	right, step := mgl32.Clamp(0.3*aspect, 0.2, 0.56), sin(math.Pi*a.pace)*a.effort
	if shielded.holds(a.Guise) {
		a.drawShield(s, view, right)
		s.pen(a.light)
	}
	across := right*(1-0.45*reach) + 0.022*step
	up := -0.44 - 0.025*mgl32.Abs(step) - 0.6*h.lowered + 0.1*reach
	fist := chain(view, mgl32.Translate3D(across, up, -0.78-0.18*chop), turn(-0.85*chop, 0.35*reach, 0.2*reach))
	switch _, flat := s.Atlas.Sprite(&h.item); {
	case h.item.Name == "":
		wrist := chain(fist, mgl32.Translate3D(-0.05, 0.13, -0.06), turn(0.62+0.5*chop, 0.28, 0.35))
		a.drawArm(s, chain(wrist, scale(a.model.texel)))
	case h.item.Tool == game.Bow:
		strain := 0.002 * max(10*h.drawn-9, 0) * sin(40*a.age)
		toEye := mgl32.Translate3D(mix(0, 0.17-right, h.aimed)+strain, mix(0.14, 0.3, h.aimed), 0)
		tilt := angles{-0.1, 0.5, 0.25}.toward(angles{0.09, 0.13, -0.3}, h.aimed)
		s.bow(chain(fist, toEye, tilt.matrix(), scale(0.042)), h.drawn)
	case hafted(&h.item): // its edge is toward the middle of the view
		grip := chain(fist, mgl32.Translate3D(0.05, -0.05, 0), turn(-0.25, -0.8, 0.72))
		s.item(chain(grip, mgl32.Translate3D(0.2, 0.2, 0)), &h.item, 0, 0.62)
	case flat:
		s.item(chain(fist, mgl32.Translate3D(0.05, 0.07, 0), turn(-0.1, -0.75, 0)), &h.item, 0, 0.3)
	default:
		s.item(chain(fist, mgl32.Translate3D(0.04, 0.02, 0), turn(0.1, 0.3, 0)), &h.item, 0.16, 0)
	}
}

// drawArm adds a forearm that runs along +Z from its knuckles, measured in texels.
func (a *Actor) drawArm(s *Sketch, arm mgl32.Mat4) {
	s.colour = a.model.outfit[skin]
	s.box(&arm, cuboid(-1.5, -1.5, 0, 1.5, 1.5, 4.5), texture.Hide)
	s.colour = a.model.outfit[shirt]
	sleeve := texture.Cloth
	if armoured.holds(a.Guise) {
		s.colour, sleeve = a.armourColour(), texture.Hide
	}
	s.box(&arm, cuboid(-1.75, -1.75, 4.5, 1.75, 1.75, 11), sleeve)
}

// Veil tints the view, most at its edges. View and aspect are as for [Hand.Draw].
func (s *Sketch) Veil(view mgl32.Mat4, aspect float32, colour mgl32.Vec4) {
	const spokes, depth = 16, 0.2
	s.clear = true
	reach := 1.5 * depth * float32(math.Tan(HandView*math.Pi/360))
	for spoke := range spokes {
		var corners [4]Vertex
		for i := range corners {
			angle, outer := 2*math.Pi*float32(spoke+i&1)/spokes, float32(i>>1)
			radius := reach * (0.3 + 0.7*outer)
			at := mgl32.Vec4{aspect * radius * sin(angle+math.Pi/2), radius * sin(angle), -depth, 1}
			corners[i] = Vertex{
				Position: view.Mul4x1(at).Vec3(),
				Colour:   colour.Vec3().Vec4(colour[3] * outer),
				Light:    mgl32.Vec3{2: 1},
			}
		}
		s.quad(&corners)
	}
}
