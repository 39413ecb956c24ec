package protocol

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"terrace.example/terrace/terrain"
)

// Length is a distance in 65,536ths of a metre. Movement uses nothing else, so that every
// processor agrees on it.
type Length int64

// Metre is the edge of a block.
const (
	Metre      Length = 1 << metreShift
	metreShift        = 16
)

// Block returns the coordinate of the block that holds this one.
func (l Length) Block() int32 { return int32(l >> metreShift) }

// Metres returns the length as a number of metres.
func (l Length) Metres() float64 { return float64(l) / float64(Metre) }

// Vec is a position, or a movement for each step: X, Y, Z.
type Vec [3]Length

// VecOf converts metres, and returns an error for a place outside the world.
func VecOf(metres [3]float64) (Vec, error) {
	var v Vec
	for axis, m := range metres {
		if !(m >= -terrain.Edge && m < terrain.Edge+1) {
			digits := strconv.FormatFloat(m, 'f', -1, 64)
			return v, fmt.Errorf("%s is outside the world, which spans ±%d", digits, terrain.Edge)
		}
		v[axis] = Length(math.Floor(m * float64(Metre)))
	}
	return v, nil
}

// Standing returns the middle of a block's floor.
func Standing(p terrain.BlockPos) Vec {
	return Vec{Length(p.X)*Metre + Metre/2, Length(p.Y) * Metre, Length(p.Z)*Metre + Metre/2}
}

// Block returns the block that holds a position.
func (v Vec) Block() terrain.BlockPos {
	return terrain.BlockPos{X: v[0].Block(), Y: v[1].Block(), Z: v[2].Block()}
}

// InWorld reports whether the position is within the world's edges.
func (v Vec) InWorld() bool {
	return min(v[0], v[1], v[2]) >= -terrain.Edge*Metre && max(v[0], v[1], v[2]) < (terrain.Edge+1)*Metre
}

// Metres returns the position in metres.
func (v Vec) Metres() [3]float64 { return [3]float64{v[0].Metres(), v[1].Metres(), v[2].Metres()} }

// Tick counts the world's turns since the server started.
type Tick uint64

// Step counts a player's movement steps.
type Step uint32

// The rates of the simulation.
const (
	TicksPerSecond = 20
	StepsPerSecond = 120
	StepsPerTick   = StepsPerSecond / TicksPerSecond
	TickPeriod     = time.Second / TicksPerSecond
	StepPeriod     = time.Second / StepsPerSecond
	// DayTicks is the length of a day and a night: twenty minutes. Zero is midnight.
	DayTicks = 24000
)

// ParseTimeOfDay returns the tick of the day that HH:MM stands for.
func ParseTimeOfDay(text string) (Tick, error) {
	t, err := time.Parse("15:04", text)
	if err != nil {
		return 0, fmt.Errorf("%q is not a time of day; write HH:MM, such as 06:30 or 18:00", text)
	}
	return Tick((t.Hour()*60 + t.Minute()) * DayTicks / (24 * 60)), nil
}

// Angle is a direction in 65,536ths of a turn.
type Angle int16

// AngleOf converts degrees.
func AngleOf(degrees float64) Angle {
	return Angle(int64(math.Round(math.Mod(degrees, 360) * 65536 / 360)))
}

// Degrees returns the angle, from −180 up to 180.
func (a Angle) Degrees() float64 { return float64(a) * 360 / 65536 }

// Look is where a head points. Yaw 0 looks along −Z and 90° along +X; pitch 90° looks up.
type Look struct{ Yaw, Pitch Angle }
