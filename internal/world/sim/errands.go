package sim

import (
	"terrace.example/terrace/internal/world/route"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// errand is why a creature moves as it does.
type errand uint8

const (
	idling     errand = iota // it stands, but makes room for others
	halting                  // it stands
	perching                 // a flyer comes down, and sits
	roaming                  // it runs blindly on, as one from a [Spawn] does
	strolling                // it keeps to its way while that is safe
	dashing                  // it keeps to its way, and runs into whatever is there
	travelling               // it finds its way to its destination
	following                // it finds its way to the other, and stops short of them
	chasing                  // it finds its way to the other, and catches them
	fleeing                  // it runs from the other
)

const (
	// lookAhead is how far a creature makes sure of its way: further than it goes in a tick and a stop.
	lookAhead = protocol.Metre / 2
	// A stroller goes down no more than strollDrop, so that it can climb back.
	strollDrop = route.Leap
	// A traveller has arrived within arrivalDistance, and a follower within followDistance.
	arrivalDistance, followDistance = protocol.Metre / 4, 2 * protocol.Metre
	// A flyer comes at a player this far above their feet.
	swoopHeight = protocol.Metre * 9 / 10
	// One that flees keeps to a way for swerveTicks, unless that is barred.
	swerveTicks = protocol.TicksPerSecond / 2
	// A strolling flyer keeps between these heights over the ground, in blocks.
	lowFlight, highFlight = 2, 8
	// One that comes down to perch does so at perchPace.
	perchPace = 60
)

// setErrand replaces what a creature is doing, for some ticks.
func (w *World) setErrand(e *Entity, errand errand, pace int, ticks protocol.Tick) {
	m := &e.mind
	m.errand, m.pace, m.until = errand, pace, w.tick+ticks
	m.other, m.chase = 0, nil
	m.way, m.sure = protocol.Vec{}, 0
}

func (m *mind) findsWay() bool {
	return m.errand == travelling || m.errand == following || m.errand == chasing
}

// runErrand returns how a creature wants to move in this tick.
func (w *World) runErrand(e *Entity) gait {
	m := &e.mind
	if !m.findsWay() {
		m.path.drop()
	}
	switch m.errand {
	case idling:
		return w.makeRoom(e)
	case perching:
		return w.comeDown(e)
	case strolling:
		return w.stroll(e)
	case dashing:
		if _, verdict := w.probe(e, m.way, safeFall); verdict != route.Perilous {
			return gait{way: m.way, pace: m.pace}
		}
	case travelling:
		if vectors.Length(e.wayTo(m.destination)) > arrivalDistance {
			return w.makeFor(e, m.destination)
		}
	case following, chasing, fleeing:
		return w.heedOther(e)
	case halting, roaming:
	}
	return gait{}
}

// wayTo returns the move from a creature to a place. A walker's is level.
func (e *Entity) wayTo(place protocol.Vec) protocol.Vec {
	way := vectors.Between(e.Body.Pos, place)
	if e.species.Medium == Land {
		way[1] = 0
	}
	return way
}

// traveller returns a creature as routes see it, given how far it would drop.
func (e *Entity) traveller(drop protocol.Length) route.Traveller {
	return route.Traveller{Size: e.species.size(), Medium: e.species.Medium, Drop: drop}
}

// groundOf returns the world as routes and steps read it around an entity. It is valid until the next call.
func (w *World) groundOf(e *Entity) *footing {
	w.ground = footing{w, &e.recent}
	return &w.ground
}

// probe judges what is just ahead of a creature on some way.
func (w *World) probe(e *Entity, way protocol.Vec, drop protocol.Length) (protocol.Vec, route.Verdict) {
	if e.Body.Stance&protocol.OnGround == 0 {
		drop += route.Leap + lookAhead // it may be at the top of a jump
	}
	ahead := vectors.Displaced(e.Body.Pos, vectors.Resized(way, min(vectors.Length(way), lookAhead)))
	return w.herds.finder.Stride(w.groundOf(e), e.traveller(drop), e.Body.Pos, ahead)
}

// amble returns the gait of going some way at leisure, unless that leads into a wall, a pit or a pond.
func (w *World) amble(e *Entity, way protocol.Vec, pace int) (gait, bool) {
	next, verdict := w.probe(e, way, strollDrop)
	if verdict == route.Clear || verdict == route.Wet && e.Body.Stance&protocol.OnGround == 0 {
		return gait{way: way, pace: pace, climbs: e.jumpsTo(next)}, true
	}
	return gait{}, false
}

// stroll goes on along a creature's way. If that is barred, a walker stops, and a flyer or a swimmer turns.
func (w *World) stroll(e *Entity) gait {
	m := &e.mind
	if w.tick < m.sure {
		return gait{way: m.way, pace: m.pace, climbs: m.climbs}
	}
	g, open := w.amble(e, m.way, m.pace)
	switch {
	case open:
		m.sure, m.climbs = w.tick+protocol.Tick(FullPace/max(m.pace, 1)), g.climbs // under half of lookAhead
	case e.species.Medium == Land:
		m.errand = idling
	default:
		m.way = w.anyWay(e)
	}
	return g
}

// anyWay returns a random way for a creature to go. A flyer's keeps it a few metres over the ground.
func (w *World) anyWay(e *Entity) protocol.Vec {
	luck := w.luck(e)
	way := vectors.RandomWay(luck)
	if e.species.Medium == Land {
		return way
	}
	slope := protocol.Length(luck>>48%5) - 2
	if e.species.Medium == Air {
		switch clearance := w.clearance(e); {
		case clearance < lowFlight:
			slope += 2
		case clearance == highFlight:
			slope -= 2
		}
	}
	way[1] = slope * protocol.Metre / 6
	return way
}

// clearance returns how many blocks of open air are under a creature, up to highFlight.
func (w *World) clearance(e *Entity) (blocks int32) {
	for at := e.Body.Pos.Block(); blocks < highFlight; blocks++ {
		if block := w.blockNear(e, at.Offset(0, -1-blocks, 0)); block.Solid() || block.Liquid() != terrain.Air {
			break
		}
	}
	return blocks
}

// comeDown brings a flyer to the ground. Over water or fire it hovers.
func (w *World) comeDown(e *Entity) gait {
	down := protocol.Vec{1: -lookAhead}
	if e.Body.Stance&protocol.OnGround != 0 {
		return gait{sits: true}
	}
	if _, verdict := w.probe(e, down, 0); verdict == route.Perilous {
		e.mind.until = w.tick
		return gait{}
	}
	return gait{way: down, pace: perchPace}
}

// heedOther steers a creature towards the player that it follows or chases, or away from the one that it flees.
func (w *World) heedOther(e *Entity) gait {
	m := &e.mind
	other := w.player(m.other)
	if other == nil || other.Player.dead() || apart(e, other) > giveUpDistance {
		w.setErrand(e, idling, 0, 0)
		return gait{}
	}
	if m.errand == fleeing {
		return w.runFrom(e, other.Body.Pos)
	}
	near := touchDistance + max(e.species.size().HalfWidth-protocol.Metre/2, 0)
	if m.errand == following {
		near = followDistance
	}
	if apart(e, other) > near || w.parted(e, other) {
		destination := other.Body.Pos
		if e.species.Medium == Air {
			destination[1] += swoopHeight
		}
		return w.makeFor(e, destination)
	}
	m.path.drop()
	w.face(e, other.Body.Pos)
	if m.chase != nil && m.chase.Caught != nil && w.tick >= e.ready {
		e.ready = w.tick + touchTicks
		e.swung = w.tick + gestureTicks
		m.chase.Caught(Creature{w, e, m.chase}, other)
	}
	return w.makeRoom(e)
}

// swerves is the turns that one who flees tries, the slightest first.
var swerves = [...]heading{0, 2, headings - 2, 4, headings - 4, 6, headings - 6}

// runFrom returns the gait of getting away from a place, along whatever is in the way.
func (w *World) runFrom(e *Entity, threat protocol.Vec) gait {
	m := &e.mind
	if m.way != (protocol.Vec{}) && !w.isTurnOf(e, swerveTicks) {
		if g, open := w.amble(e, m.way, m.pace); open {
			return g
		}
	}
	away := headingOf(vectors.YawOf(e.Body.Pos[0]-threat[0], e.Body.Pos[2]-threat[2]))
	var rise protocol.Length
	if e.species.Medium == Air && w.clearance(e) < highFlight {
		rise = protocol.Metre * 2 / 3
	}
	for _, swerve := range swerves {
		x, z := ((away + swerve) % headings).times(protocol.Metre)
		m.way = protocol.Vec{x, rise, z}
		if g, open := w.amble(e, m.way, m.pace); open {
			return g
		}
		rise /= 2 // there may be a roof
	}
	m.way = protocol.Vec{}
	return gait{}
}
