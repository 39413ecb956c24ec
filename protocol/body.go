package protocol

import "math"

// Buttons is the keys that are held.
type Buttons uint8

// In flight, in water and on a ladder, Jump goes up and Sneak goes down. Wait is no key: a client sets it
// on a step that meets ground which has not arrived, and the body then stays where it is at both ends.
const (
	Jump Buttons = 1 << iota
	Sneak
	Sprint
	Fly
	Wait
)

// Controls is what a body is told to do for one step.
type Controls struct {
	// X and Z are the way to go in world axes; a length of 127 is full speed.
	X, Z    int8
	Buttons Buttons
}

// Toward returns the controls for a direction. One shorter than 1 goes more slowly.
func Toward(x, z float64, buttons Buttons) Controls {
	length := max(math.Hypot(x, z), 1)
	return Controls{int8(math.Round(x / length * 127)), int8(math.Round(z / length * 127)), buttons}
}

// Stance is what a body found on its last step.
type Stance uint8

// Held means that a placeholder stopped it or that it waited, Climbing that it is on a ladder, and Mired that what
// it swims in is viscous.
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
