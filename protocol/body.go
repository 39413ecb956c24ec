package protocol

import "math"

// Buttons is the keys that are held.
type Buttons uint8

// In flight, in water and on a ladder, Jump goes up and Sneak goes down. Wait is no key: a client sets it
// on a step that meets ground which has not arrived, and the body then stays where it is at both ends.
// Nor are the last two keys. A client sets Glide on each step that its glider is open for, and Pushed on the one
// that takes the push of a [State].
const (
	Jump Buttons = 1 << iota
	Sneak
	Sprint
	Fly
	Wait
	Glide
	Pushed
)

// Controls is what a body is told to do for one step.
type Controls struct {
	// X and Z are the way to go in world axes; a length of 127 is full speed. With [Glide] they are the look instead:
	// X is its yaw in 256ths of a turn, and Z its pitch in 512ths.
	X, Z    int8
	Buttons Buttons
}

// Toward returns the controls for a direction. One shorter than 1 goes more slowly.
func Toward(x, z float64, buttons Buttons) Controls {
	length := max(math.Hypot(x, z), 1)
	return Controls{int8(math.Round(x / length * 127)), int8(math.Round(z / length * 127)), buttons}
}

// Gliding returns the controls that keep a glider open, and steer it along a look.
func (l Look) Gliding() Controls {
	yaw := (int(l.Yaw) + 1<<7) >> 8
	pitch := (int(l.Pitch) + 1<<6) >> 7
	return Controls{int8(yaw), int8(min(max(pitch, -127), 127)), Glide}
}

// Stance is what a body found on its last step.
type Stance uint8

// Held means that a placeholder stopped it or that it waited, Climbing that it is on a ladder, and Mired that what
// it swims in is viscous. A boat that floats is Swimming.
const (
	OnGround Stance = 1 << iota
	Flying
	Sneaking
	Swimming
	Held
	Climbing
	Mired
)

// Ride is what carries a body.
type Ride uint8

// The rides.
const (
	OnFoot Ride = iota
	OnGlider
	InBoat
)

// Body is all that movement knows of an entity. Pos is the middle of its feet.
type Body struct {
	Pos, Velocity Vec
	Stance        Stance
	Ride          Ride `json:",omitempty"`
}

// Check is a digest of the body, by which a server tells whether a client predicted it.
func (b *Body) Check() uint32 {
	h := uint64(b.Stance) | uint64(b.Ride)<<8
	for axis := range b.Pos {
		h = (h ^ h>>29 + uint64(b.Pos[axis])) * 0x9e3779b97f4a7c15
		h = (h ^ h>>29 + uint64(b.Velocity[axis])) * 0x9e3779b97f4a7c15
	}
	return uint32(h >> 32)
}

func (v *Vec) fields(c *codec, name string) {
	for axis := range v {
		signed(c, c.axisName(name, axis), &v[axis])
	}
}

func (l *Look) fields(c *codec) {
	fixed(c, "yaw", &l.Yaw)
	fixed(c, "pitch", &l.Pitch)
}

func (b *Body) fields(c *codec) {
	b.Pos.fields(c, "pos")
	b.Velocity.fields(c, "velocity")
	fixed(c, "stance", &b.Stance)
	fixed(c, "ride", &b.Ride)
}
