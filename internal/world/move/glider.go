package move

import (
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A glider goes where its pilot looks, but sags below that line as it slows. Gravity works along its path just as it
// does in a fall, and drag only takes away, so no way of flying gains energy.

// whole is 1, for sines and other fractions.
const whole length = 1 << 20

const (
	// steepestClimb is the sine of the highest look that counts: 45°.
	steepestClimb = whole * 707 / 1000
	// steepestStall is the sine of the steepest path that a lack of speed leads to: 27°. So a glider that has just
	// opened gets clear of a mountainside.
	steepestStall = whole * 45 / 100
	// The path closes on the look by one part in this many each step: a third of a second up or down, and somewhat
	// more to the side.
	pitchGrip, turnGrip = 40, 72
	// turnDrag is the share of gravity that the tightest turn adds to the drag.
	turnDrag = whole / 8
	// Under steerageSpeed along the ground, a glider has no heading to turn from.
	steerageSpeed = 2 * metre / perSecond
	// openingRoom is the drop that a glider needs under it to open: more than a hop over a dip.
	openingRoom = 5 * metre / 2
)

// polar is how a glider flies at each tenth of its top speed, in thousandths. Sag is how far the sine of its path lies
// under that of the look, and drag is a share of gravity. With a level look it settles at about 37 m/s, and goes
// 16 m for each that it sinks.
var polar = [...]struct{ sag, drag length }{
	{1500, 60}, {1500, 120}, {1150, 260}, {750, 200}, {450, 120}, {270, 80},
	{160, 58}, {80, 50}, {25, 50}, {0, 62}, {0, 120},
}

// glide is one step under a glider, which closes on the ground and in a liquid.
func (m *Mover) glide(world World, body *protocol.Body, size Size, controls protocol.Controls) {
	body.Ride, body.Stance = protocol.OnGlider, 0
	if controls.Buttons&protocol.Wait != 0 {
		body.Stance = protocol.Held
		return
	}
	was := *body
	body.Velocity = soar(body.Velocity, controls, m.topSpeed())
	medium := m.carry(world, body, &was, size, 1)
	body.Stance |= medium &^ protocol.Climbing
	if body.Stance&(protocol.OnGround|protocol.Swimming) != 0 {
		body.Ride = protocol.OnFoot
	}
}

// topSpeed is the fastest that terrain is streamed for, or the host's limit.
func (m *Mover) topSpeed() length {
	if m.MaxFlySpeed > 0 {
		return min(travelSpeed, length(m.MaxFlySpeed)*metre/perSecond)
	}
	return travelSpeed
}

// soar returns a glider's velocity a step later.
func soar(v protocol.Vec, controls protocol.Controls, top length) protocol.Vec {
	speed := root(v[0]*v[0] + v[1]*v[1] + v[2]*v[2])
	sag, drag := polarAt(min(speed, top) * whole / top)

	// These are the sines of the look, of the path that it asks for, and of the path that is flown.
	looked := min(sine(length(controls.Z)), steepestClimb)
	asked := max(looked-sag, min(looked, -steepestStall))
	rise := -whole
	if speed > 0 {
		rise = v[1] * whole / speed
	}
	rise += (asked - rise) / pitchGrip

	east, south, bank := turn(v, 2*length(controls.X))
	drag += turnDrag * bank / whole
	speed = min(max(speed-scaled(gravity, rise+drag), 0), top)
	along := scaled(speed, root(whole*whole-rise*rise))
	return protocol.Vec{scaled(along, east), scaled(speed, rise), scaled(along, south)}
}

// polarAt reads the polar at a share of the top speed.
func polarAt(share length) (sag, drag length) {
	const last = length(len(polar) - 1)
	row := min(share*last/whole, last-1)
	past := share*last - row*whole
	slower, faster := polar[row], polar[row+1]
	return (slower.sag*(whole-past) + faster.sag*past) / 1000, (slower.drag*(whole-past) + faster.drag*past) / 1000
}

// turn returns the heading of a velocity that has turned for a step towards a yaw, and how hard it turned.
func turn(v protocol.Vec, yaw length) (east, south, bank length) {
	toEast, toSouth := sine(yaw), -sine(yaw+quarterTurn)
	east, south = toEast, toSouth
	if along := root(v[0]*v[0] + v[2]*v[2]); along >= steerageSpeed {
		east, south = v[0]*whole/along, v[2]*whole/along
		bank = (east*toSouth - south*toEast) / whole
		switch behind := east*toEast+south*toSouth < 0; {
		case behind && bank < 0:
			bank = -whole
		case behind:
			bank = whole
		}
		east, south = east-south*bank/whole/turnGrip, south+east*bank/whole/turnGrip
	}
	size := root(east*east+south*south) + 1
	return east * whole / size, south * whole / size, max(bank, -bank)
}

// Angles here are in 512ths of a turn.
const quarterTurn, halfTurn = 128, 256

// sine is Bhaskara's approximation, which is within 0.002.
func sine(angle length) length {
	within := angle & (halfTurn - 1)
	arch := within * (halfTurn - within)
	value := whole * 16 * arch / (5*halfTurn*halfTurn - 4*arch)
	if angle&halfTurn != 0 {
		return -value
	}
	return value
}

// scaled returns a fraction of a length, to the nearest unit.
func scaled(of, fraction length) length {
	product := of * fraction
	if product < 0 {
		return (product - whole/2) / whole
	}
	return (product + whole/2) / whole
}

// OverDrop reports whether there is room under a body's feet to open a glider.
func OverDrop(world World, feet protocol.Vec) bool {
	for at := feet.Block(); at.Y >= (feet[1] - openingRoom).Block(); at.Y-- {
		if block, _ := blockAt(world, at); block.Solid() {
			return false
		}
	}
	return true
}

// FallFor returns the height from which a body falls to reach a downward velocity. It is zero for an upward one.
func FallFor(velocity protocol.Length) protocol.Length {
	down := min(velocity, 0)
	return down * down / (2 * gravity)
}

// Approaching returns the cell that a body is heading for. Under a glider that is well over a second ahead, and
// otherwise it is the one that the body is in.
func Approaching(body *protocol.Body) terrain.CellPos {
	const steps = perSecond * 5 / 4
	ahead := body.Pos
	if body.Ride == protocol.OnGlider {
		for axis, v := range body.Velocity {
			ahead[axis] += v * steps
		}
	}
	return ahead.Block().Cell(0)
}
