package protocol

// EntityID names an entity. It is never reused while a server runs.
type EntityID uint32

// EntityKind is what an entity is.
type EntityKind uint8

// The kinds of entity.
const (
	Player EntityKind = iota
	Mob
	EntityKinds
)

func (k EntityKind) String() string { return [EntityKinds]string{"player", "mob"}[k] }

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
	sampleX:      {"x", 16, "1/32 m, modulo 2,048 m"},
	sampleY:      {"y", 16, "1/32 m, modulo 2,048 m"},
	sampleZ:      {"z", 16, "1/32 m, modulo 2,048 m"},
	sampleVX:     {"velocity.x", 10, "1/128 m a tick"},
	sampleVZ:     {"velocity.z", 10, "1/128 m a tick"},
	sampleYaw:    {"yaw", 7, "1/128 turn"},
	samplePitch:  {"pitch", 7, "1/128 turn"},
	sampleStance: {"stance", 5, "on ground 1, flying 2, sneaking 4, swimming 8"},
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
		position(b.Pos[0]), position(b.Pos[1]), position(b.Pos[2]), velocity(b.Velocity[0]), velocity(b.Velocity[2]),
		int16(look.Yaw >> angleShift), int16(look.Pitch >> angleShift), int16(b.Stance &^ Held),
	}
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

// Stance returns what the entity found on its last step.
func (s Sample) Stance() Stance { return Stance(s[sampleStance]) }
