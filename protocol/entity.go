package protocol

import (
	"cmp"
	"strconv"

	"terrace.example/terrace/game"
)

// EntityID names an entity. It is never reused while a server runs.
type EntityID uint32

// EntityKind is what an entity is: a place in its server's table of creatures.
type EntityKind uint32

// Every table of creatures starts with these kinds. A Mob plays tag. A Prowler hunts by night. A Drop
// is a stack of items on the ground.
const (
	Player EntityKind = iota
	Mob
	Sheep
	Pig
	Prowler
	Drop
	// EntityKinds counts the kinds that have a constant. A server's table may hold more.
	EntityKinds
)

// String returns the name of a kind that has a constant, and the number of any other, whose name only
// the server's table gives.
func (k EntityKind) String() string {
	if k >= EntityKinds {
		return "kind " + strconv.FormatUint(uint64(k), 10)
	}
	return [EntityKinds]string{"player", "mob", "sheep", "pig", "prowler", "drop"}[k]
}

// Appearance is how an entity looks, beyond where it is: some flags, and the number of an item.
type Appearance uint16

// Swinging and Hurt last a quarter of a second. It is for whoever is "it" in a game of tag.
const (
	Swinging Appearance = 1 << iota
	Hurt
	Dead
	It
	itemShift = iota
)

// itemBits is how much of an item's number fits beside the flags. The rest is in a [Guise]: see [Paged].
const itemBits = 16 - itemShift

// Showing returns the appearance of holding or being an item, given its number in the catalogue. A number
// that no catalogue has shows nothing.
func Showing(item int) Appearance {
	if item < 0 || item > game.MaxItems {
		return 0
	}
	return Appearance(item % (1 << itemBits) << itemShift)
}

// Item returns the number in the catalogue of what a player holds or a drop is, or zero. Where mods have added
// thousands of items, that takes [Guise.Unpaged] too. For a guardian it is the percentage of its health that is left.
func (a Appearance) Item() int { return int(a >> itemShift) }

// Sample is an entity's state as snapshots carry it, indexed as [SampleFields] is.
type Sample [len(SampleFields)]int16

// The places in a Sample.
const (
	sampleX = iota
	sampleY
	sampleZ
	sampleVX
	sampleVZ
	sampleYaw
	samplePitch
	sampleStance
	sampleAppearance
)

// SampleField describes one number of a [Sample].
type SampleField struct {
	Name string
	// Bits is its width when it is sent whole.
	Bits uint8
	Unit string
}

// SampleFields drives the snapshot codec.
var SampleFields = [...]SampleField{
	sampleX:          {"x", 16, "1/32 m, modulo 2,048 m"},
	sampleY:          {"y", 16, "1/32 m, modulo 2,048 m"},
	sampleZ:          {"z", 16, "1/32 m, modulo 2,048 m"},
	sampleVX:         {"velocity.x", 10, "1/128 m a tick"},
	sampleVZ:         {"velocity.z", 10, "1/128 m a tick"},
	sampleYaw:        {"yaw", 7, "1/128 turn"},
	samplePitch:      {"pitch", 7, "1/128 turn"},
	sampleStance:     {"stance", 16, "on ground 1, flying 2, sneaking 4, swimming 8, and 16 times the guise"},
	sampleAppearance: {"appearance", 16, "swinging 1, hurt 2, dead 4, it 8, and 16 times an item's number or health"},
}

const (
	positionShift = metreShift - 5
	velocityShift = metreShift - 7
	angleShift    = 16 - 7
)

// SampleOf quantises an entity's state.
func SampleOf(b *Body, look Look) Sample {
	position := func(l Length) int16 { return int16((l + 1<<positionShift/2) >> positionShift) }
	velocity := func(l Length) int16 {
		return int16(min(max((l*StepsPerTick+1<<velocityShift/2)>>velocityShift, -511), 511))
	}
	return Sample{
		sampleX: position(b.Pos[0]), sampleY: position(b.Pos[1]), sampleZ: position(b.Pos[2]),
		sampleVX: velocity(b.Velocity[0]), sampleVZ: velocity(b.Velocity[2]),
		sampleYaw: int16(look.Yaw >> angleShift), samplePitch: int16(look.Pitch >> angleShift),
		sampleStance: int16(b.Stance &^ (Held | Climbing | Mired)),
	}
}

// With returns the sample with an appearance.
func (s Sample) With(appearance Appearance) Sample {
	s[sampleAppearance] = int16(appearance)
	return s
}

// Predict returns where the entity is some ticks later if it goes straight on.
func (s Sample) Predict(ticks int32) Sample {
	const shift = positionShift - velocityShift
	s[sampleX] += int16((int32(s[sampleVX])*ticks + 1<<shift/2) >> shift)
	s[sampleZ] += int16((int32(s[sampleVZ])*ticks + 1<<shift/2) >> shift)
	return s
}

// Pos returns the entity's position, given any point within 1,000 m of it.
func (s Sample) Pos(near Vec) (pos Vec) {
	for axis, l := range near {
		l >>= positionShift
		pos[axis] = (l + Length(s[sampleX+axis]-int16(l))) << positionShift
	}
	return pos
}

// Look returns where the entity's head points.
func (s Sample) Look() Look {
	return Look{Angle(s[sampleYaw] << angleShift), Angle(s[samplePitch] << angleShift)}
}

// Appearance returns how the entity looks.
func (s Sample) Appearance() Appearance { return Appearance(s[sampleAppearance]) }

// Stance returns what the entity found on its last step.
func (s Sample) Stance() Stance { return Stance(s[sampleStance] & (1<<guiseShift - 1)) }

// guiseShift is the bits of a stance that a sample keeps.
const guiseShift = 4

// In returns the sample with a guise.
func (s Sample) In(guise Guise) Sample {
	s[sampleStance] = int16(s.Stance()) | int16(guise<<guiseShift)
	return s
}

// Guise returns what the entity wears and is doing.
func (s Sample) Guise() Guise { return Guise(s[sampleStance]) >> guiseShift }

// Snapshot is the entities near a player.
type Snapshot struct {
	// Tick is the low bits of its beat: see [Clock].
	Tick uint16
	// Base is how many beats older the newest snapshot is that the client has acknowledged; zero if there is none.
	Base  uint8
	Epoch Epoch
	// Agreed is the low bits of the last step that the client is known to have predicted rightly.
	Agreed   uint16
	Entities []byte
	// State is nil unless the client needs it.
	State *State
}

func (m *Snapshot) fields(c *codec) {
	fixed(c, "tick", &m.Tick)
	fixed(c, "base", &m.Base)
	fixed(c, "epoch", &m.Epoch)
	fixed(c, "agreed", &m.Agreed)
	c.bytes("entities", &m.Entities, MaxServerMessage)
	if c.ended() || c.mode == writing && m.State == nil {
		return
	}
	hasState := true
	c.flag("has_state", &hasState)
	if !hasState {
		return
	}
	state := cmp.Or(m.State, new(State))
	state.fields(c)
	if c.mode == reading {
		m.State = state
	}
}
