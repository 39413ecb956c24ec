package sim

import (
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/route"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
)

const (
	// sprintPace is that of a player's sprint. A creature goes faster than that, up to topPace, by longer steps.
	sprintPace, topPace = 192, 288
	// paceSpeed is the speed of a flyer or a swimmer at [FullPace], which is that of a walker.
	paceSpeed = 43 * perSecond / 10
	// A creature turns by up to maxTurn in a tick.
	maxTurn = protocol.Angle(1 << 13)
	// One that has been thrown has no control until it lands, or for reelTicks. A flyer has it back after tumbleTicks.
	reelTicks, tumbleTicks = protocol.TicksPerSecond, protocol.TicksPerSecond / 4
	// maxToss is the fastest that a push lifts an animal: not enough to take it over a fence.
	maxToss = 5 * perSecond
	// One that stands still takes a step only every standTicks, to see whether it still has a floor.
	standTicks = 4
	// A fish on land flops about every flopTicks.
	flopTicks = protocol.TicksPerSecond * 3 / 4
)

// gait is how a creature wants to move in one tick. The zero value keeps still.
type gait struct {
	// way may be of any length.
	way  protocol.Vec
	pace int
	// climbs is set if a walker may jump onto what stops it.
	climbs bool
	// sits is set if a flyer folds its wings.
	sits bool
}

// jumpsTo reports whether a place is too high for a walker to step onto. It jumps at nothing lower, as from a layer
// of snow that could take it over a fence.
func (e *Entity) jumpsTo(place protocol.Vec) bool { return place[1]-e.Body.Pos[1] > protocol.Metre/2 }

// advance moves a creature by a tick, and reports whether it has taken a step.
func (w *World) advance(e *Entity) bool {
	m := &e.mind
	before := e.Body.Pos
	var g gait
	if !w.reels(e) && e.Body.Stance&protocol.Held == 0 {
		g = w.runErrand(e)
	}
	if g.way[0]|g.way[2] != 0 && m.faced <= w.tick {
		e.Look.Yaw += min(max(vectors.YawOf(g.way[0], g.way[2])-e.Look.Yaw, -maxTurn), maxTurn)
	}
	stands := g.pace == 0 && (g.sits || e.species.Medium == Land) && e.Body.Stance == protocol.OnGround
	if stands && e.Body.Velocity == (protocol.Vec{}) && !w.isTurnOf(e, standTicks) {
		m.underway = false
		return false
	}
	switch e.species.Medium {
	case Land:
		w.walk(e, g)
	case Water:
		w.swim(e, g)
	case Air:
		w.fly(e, g)
	}
	if e.Body.Pos[1] > before[1] && e.Body.Velocity == (protocol.Vec{}) && e.Body.Stance&protocol.OnGround == 0 {
		w.squeezeOut(e, before)
	}
	m.velocity, m.grounded = e.Body.Velocity, e.Body.Stance&protocol.OnGround != 0
	return true
}

// reels reports whether a creature is still carried by a push or a leap: a velocity that its steps did not give it.
func (w *World) reels(e *Entity) bool {
	m, v := &e.mind, &e.Body.Velocity
	if *v == m.velocity {
		if m.grounded || e.Body.Stance&protocol.Swimming != 0 {
			m.reeling = 0
		}
		return w.tick < m.reeling
	}
	m.path.drop()
	m.reeling = w.tick + reelTicks
	switch {
	case e.species.Medium != Land:
		m.reeling = w.tick + tumbleTicks
	case e.species.Enemy:
	case m.grounded:
		v[1] = min(v[1], maxToss)
	default: // so that one blow after another does not lift it
		v[1] = min(v[1], m.velocity[1])
	}
	return true
}

func (w *World) walk(e *Entity, g gait) {
	m := &e.mind
	pace, steps := protocol.Length(min(g.pace, topPace)), protocol.Length(protocol.StepsPerTick)
	var controls protocol.Controls
	if pace > sprintPace && m.grounded {
		steps = (steps*pace + sprintPace/2) / sprintPace
	}
	if pace > FullPace {
		controls.Buttons = protocol.Sprint
		pace = min(pace, sprintPace) * FullPace / sprintPace
	}
	way := vectors.Resized(g.way, pace)
	controls.X, controls.Z = int8(way[0]), int8(way[2])
	stopped := g.climbs && m.underway && move.NeedsJump(&e.Body, controls)
	if stopped || e.Body.Stance&protocol.Swimming != 0 {
		controls.Buttons |= protocol.Jump
		steps = protocol.StepsPerTick
	}
	m.underway = way != protocol.Vec{}
	w.step(e, controls, steps)
}

func (w *World) fly(e *Entity, g gait) {
	if g.sits || w.tick < e.mind.reeling {
		w.step(e, protocol.Controls{}, protocol.StepsPerTick)
		return
	}
	w.thrust(e, g)
}

// thrust drives a weightless body. A tick of flight without controls keeps four sevenths of its velocity, so adding
// three quarters of a speed holds that speed.
func (w *World) thrust(e *Entity, g gait) {
	speed := paceSpeed * protocol.Length(min(g.pace, topPace)) / FullPace
	e.Body.Velocity = vectors.Displaced(e.Body.Velocity, vectors.Resized(g.way, speed*3/4))
	w.step(e, protocol.Controls{Buttons: protocol.Fly}, protocol.StepsPerTick)
}

// swim moves a fish, which never leaves the water by itself. Out of it, it flops about.
func (w *World) swim(e *Entity, g gait) {
	before, size := e.Body.Pos, e.species.size()
	if !route.Submerged(w.groundOf(e), size, before) {
		if e.mind.grounded && w.isTurnOf(e, flopTicks) {
			way := randomHeading(w.luck(e))
			e.Body.Velocity, e.Body.Stance, e.Look.Yaw = way.hop(hopSpeed), 0, way.yaw()
		}
		w.step(e, protocol.Controls{}, protocol.StepsPerTick)
		return
	}
	w.thrust(e, g)
	if !route.Submerged(w.groundOf(e), size, e.Body.Pos) {
		e.Body.Pos, e.Body.Velocity = before, protocol.Vec{}
	}
	e.Body.Stance = protocol.Swimming
}

// squeezeOut is for a creature that has risen out of a block, such as a gate that was shut on it. If it can, it goes
// to the nearest side of where it was instead, so that it does not come out on top of its pen.
func (w *World) squeezeOut(e *Entity, from protocol.Vec) {
	const stride = protocol.Metre / 8
	ground, size := w.groundOf(e), e.species.size()
	if w.herds.finder.Fits(ground, size, from) {
		return
	}
	for distance := stride; distance <= size.HalfWidth+protocol.Metre/2; distance += stride {
		for way := heading(0); way < headings; way += 2 {
			x, z := way.times(distance)
			if aside := vectors.Displaced(from, protocol.Vec{x, 0, z}); w.herds.finder.Fits(ground, size, aside) {
				e.Body.Pos = aside
				return
			}
		}
	}
}

// face turns a creature towards a place, whichever way it moves in this tick.
func (w *World) face(e *Entity, place protocol.Vec) {
	if x, z := place[0]-e.Body.Pos[0], place[2]-e.Body.Pos[2]; x|z != 0 {
		e.Look.Yaw = vectors.YawOf(x, z)
		e.mind.faced = w.tick + 1
	}
}
