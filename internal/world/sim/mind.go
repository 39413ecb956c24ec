package sim

import (
	"slices"

	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
)

// mind is what a creature is doing.
type mind struct {
	controls protocol.Controls
	// underway is set once it has stepped since deciding, so that standing still means that it is blocked.
	underway bool
	// wild is set if it appeared by itself. It then goes when nobody is near.
	wild bool
	// other is the player that it chases or flees, if any, and chase the goal for which it chases them.
	other protocol.EntityID
	chase *Goal
	// until is when it next decides what to do or, if it is hidden, gives up looking for ground.
	until  protocol.Tick
	wounds int
	// A chaser that has got no further than mark by its next look sidles along what is in its way, until sidled.
	mark   protocol.Vec
	sidled protocol.Tick
}

func (e *Entity) setOff(way heading, pace int) {
	e.mind.controls = way.controls(pace)
	e.Look.Yaw = way.yaw()
}

// tickCreature advances a creature, which may take it out of the world.
func (w *World) tickCreature(e *Entity) {
	m := &e.mind
	if e.Hidden && e.Body.Stance&protocol.OnGround != 0 {
		if !w.suitsGround(e) {
			w.remove(e)
			return
		}
		e.Hidden = false
		m.until = w.tick
	}
	if w.tick >= m.until {
		switch {
		case m.wild && w.outstays(e):
			w.remove(e)
			return
		case e.kept != nil && w.maySave() && !w.playerWithin(e, dormantDistance):
			w.makeDormant(e)
			return
		}
		w.decide(e)
	}
	for i := range e.species.Goals {
		if goal := &e.species.Goals[i]; goal.Tick != nil && !e.Hidden {
			goal.Tick(Creature{w, e, goal})
		}
	}
	if present := w.tickFighter(e); !present {
		return
	}
	if m.other != 0 {
		w.pursue(e)
	}
	controls := m.controls
	if (m.underway || e.Body.Stance&protocol.Swimming != 0) && move.NeedsJump(&e.Body, controls) {
		controls.Buttons = protocol.Jump
	}
	m.underway = controls != protocol.Controls{}
	w.step(e, controls, protocol.StepsPerTick)
	w.moved(e)
	w.tread(e)
	if e.kept != nil && w.age%saveTicks == 0 && w.maySave() {
		w.saveCreature(e)
	}
}

func (w *World) playerWithin(e *Entity, distance protocol.Length) bool {
	isPlayer := func(other *Entity) bool { return other.Player != nil }
	return slices.ContainsFunc(w.around(e.Body.Pos, min(closeDistance, distance)), isPlayer) ||
		slices.ContainsFunc(w.around(e.Body.Pos, distance), isPlayer)
}

// decide asks a creature's goals what it does for the next one to three seconds.
func (w *World) decide(e *Entity) {
	const second = protocol.TicksPerSecond
	luck := w.luck(e)
	until := w.tick + second + protocol.Tick(luck>>8%(2*second+1))
	e.mind = mind{wild: e.mind.wild, wounds: e.mind.wounds, until: until}
	if !e.mind.wild && e.kept == nil { // see Spawn
		e.setOff(randomHeading(luck), FullPace)
		return
	}
	for i := range e.species.Goals {
		if goal := &e.species.Goals[i]; goal.Decide != nil {
			goal.Decide(Creature{w, e, goal})
		}
	}
}

// pursue steers a creature towards the player that it chases, or away from the one that it flees.
func (w *World) pursue(e *Entity) {
	m := &e.mind
	other := w.player(m.other)
	if other == nil || other.Player.dead() || apart(e, other) > giveUpDistance {
		m.other = 0
		m.chase = nil
		m.until = w.tick
		return
	}
	if w.tick < m.sidled {
		return
	}
	x, z := other.Body.Pos[0]-e.Body.Pos[0], other.Body.Pos[2]-e.Body.Pos[2]
	if m.chase == nil {
		x, z = -x, -z
	} else if w.tick%stuckTicks == 0 {
		x, z = w.sidleIfStuck(e, x, z)
	}
	e.runToward(x, z)
	if m.chase == nil || apart(e, other) > touchDistance || w.parted(e, other) {
		return
	}
	m.controls = protocol.Controls{}
	if w.tick >= e.ready && m.chase.Caught != nil {
		e.ready = w.tick + touchTicks
		e.swung = w.tick + gestureTicks
		m.chase.Caught(Creature{w, e, m.chase}, other)
	}
}

// runToward sets a creature off on the heading that is nearest to a direction.
func (e *Entity) runToward(x, z protocol.Length) {
	var best protocol.Length
	for way := range heading(headings) {
		wayX, wayZ := way.times(FullPace)
		if progress := wayX*x + wayZ*z; progress > best {
			best = progress
			e.setOff(way, runningPace)
		}
	}
}

// sidleIfStuck returns the direction to a chaser's prey or, if something has kept it from them, one to the side.
func (w *World) sidleIfStuck(e *Entity, x, z protocol.Length) (protocol.Length, protocol.Length) {
	m, now := &e.mind, e.Body.Pos
	gained := max(now[0]-m.mark[0], m.mark[0]-now[0], now[2]-m.mark[2], m.mark[2]-now[2])
	m.mark = now
	if gained > protocol.Metre/2 || max(x, -x, z, -z) <= touchDistance {
		return x, z
	}
	m.sidled = w.tick + sidleTicks
	if w.luck(e)>>16%2 == 0 {
		return z, -x
	}
	return -z, x
}
