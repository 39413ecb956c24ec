package sim

import (
	"terrace.example/terrace/internal/world/route"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
)

const (
	// No search starts in a tick whose searches have visited tickVisits places, and a slice ends once they have
	// visited sliceVisits. The creatures that wait take turns.
	tickVisits, sliceVisits = 800, 150
	// A creature searches at most every searchTicks, or every lostTicks if it found no whole route.
	searchTicks, lostTicks = protocol.TicksPerSecond / 2, 2 * protocol.TicksPerSecond
	// It searches again when its destination has moved by staleDistance.
	staleDistance = 2 * protocol.Metre
	// It gives a route up if one leg takes legTicks.
	legTicks = 3 * protocol.TicksPerSecond
	// A leg is over within legSlack of its end, and legRise above or below that.
	legSlack, legRise = protocol.Metre / 8, protocol.Metre * 7 / 10
	// Within detourDistance along the ground, a destination on another level needs a route.
	detourDistance = 3 * protocol.Metre
)

// itinerary is the route that a creature follows.
type itinerary struct {
	// The creature is on the leg from the waypoint before next to that one. With next at zero it has no route.
	waypoints []protocol.Vec
	next      int
	legEnds   protocol.Tick
	// destination is where the latest search was asked to lead, and again when there may be another.
	destination protocol.Vec
	again       protocol.Tick
	// queued is set while it waits for a search, and lost if the last found no whole route.
	queued, lost bool
}

func (p *itinerary) drop() { p.next = 0 }

// aimAt sets a creature's destination. It keeps its route unless that is somewhere else altogether.
func (m *mind) aimAt(destination protocol.Vec) {
	if vectors.Length(vectors.Between(m.destination, destination)) > staleDistance {
		m.path.drop()
	}
	m.destination = destination
}

// makeFor returns the gait that brings a creature nearer to a place. It goes straight while nothing is in the way.
func (w *World) makeFor(e *Entity, destination protocol.Vec) gait {
	m, p := &e.mind, &e.mind.path
	m.aimAt(destination)
	stale := vectors.Length(vectors.Between(p.destination, destination)) > staleDistance
	if p.next > 0 {
		if stale {
			w.askForRoute(e)
		}
		if g, onRoute := w.followPath(e); onRoute {
			return g
		}
	}
	way := e.wayTo(destination)
	next, verdict := w.probe(e, way, safeFall)
	rise := destination[1] - e.Body.Pos[1]
	otherLevel := max(rise, -rise) > route.Leap && vectors.Length(way) < detourDistance
	// One that could find no way does not jump down in the hope of one.
	hopeless := p.lost && !stale && next[1] < e.Body.Pos[1]-strollDrop && rise > -strollDrop
	if !verdict.Passable() || otherLevel || hopeless {
		w.askForRoute(e)
	}
	if !verdict.Passable() || hopeless || vectors.Length(way) <= arrivalDistance {
		w.face(e, destination)
		return gait{}
	}
	return gait{way: way, pace: m.pace, climbs: e.jumpsTo(next)}
}

// followPath returns the gait that keeps a creature on its route, unless that is over or has been barred.
func (w *World) followPath(e *Entity) (gait, bool) {
	p := &e.mind.path
	if e.endsLeg() {
		w.startLeg(e, p.next+1)
	}
	if p.next == 0 || w.tick >= p.legEnds {
		p.drop()
		return gait{}, false
	}
	// It aims at a point of the leg a little ahead, which brings it into line for a narrow gap.
	from, to := p.waypoints[p.next-1], p.waypoints[p.next]
	leg, gone := e.progress()
	aim := vectors.Displaced(from, vectors.Resized(leg, gone+lookAhead))
	for axis, extent := range leg {
		if max(extent, -extent) < protocol.Metre/2 || gone+legSlack >= vectors.Length(leg) {
			aim[axis] = to[axis]
		}
	}
	return gait{way: e.wayTo(aim), pace: e.mind.pace, climbs: e.jumpsTo(to)}, true
}

// progress returns the leg that a creature is on, and how far along it it has come. A walker's leg is level.
func (e *Entity) progress() (leg protocol.Vec, gone protocol.Length) {
	p := &e.mind.path
	from := p.waypoints[p.next-1]
	leg = vectors.Between(from, p.waypoints[p.next])
	if e.species.Medium == Land {
		leg[1] = 0
	}
	for axis, moved := range vectors.Between(from, e.Body.Pos) {
		gone += moved * leg[axis]
	}
	return leg, gone / max(vectors.Length(leg), 1)
}

func (e *Entity) endsLeg() bool {
	p := &e.mind.path
	leg, gone := e.progress()
	rise := p.waypoints[p.next][1] - e.Body.Pos[1]
	level := max(rise, -rise) <= legRise || e.Body.Stance&protocol.Swimming != 0
	return gone+legSlack >= vectors.Length(leg) && level
}

// startLeg sends a creature to one of its waypoints. The route ends if there is none, or the land has changed.
func (w *World) startLeg(e *Entity, next int) {
	p := &e.mind.path
	p.drop()
	if next == len(p.waypoints) {
		return
	}
	_, verdict := w.herds.finder.Leg(w.groundOf(e), e.traveller(safeFall), p.waypoints[next-1], p.waypoints[next])
	if verdict.Passable() {
		p.next, p.legEnds = next, w.tick+legTicks
	}
}

// askForRoute puts a creature in the queue for a search, unless it has just had one.
func (w *World) askForRoute(e *Entity) {
	if p := &e.mind.path; !p.queued && w.tick >= p.again {
		p.queued = true
		w.herds.unrouted = append(w.herds.unrouted, e.ID)
	}
}

// serveSearch finds a route for the creature that has waited longest, if this tick has time for that.
func (w *World) serveSearch() {
	h := &w.herds
	if len(h.unrouted) == 0 || !w.maySearch() {
		return
	}
	e := w.entity(h.unrouted[0])
	h.unrouted = h.unrouted[1:]
	if e == nil {
		return
	}
	m, p := &e.mind, &e.mind.path
	p.queued = false
	if !m.findsWay() {
		return
	}
	var whole bool
	p.waypoints, whole = h.finder.Find(w.groundOf(e), e.traveller(safeFall), e.Body.Pos, m.destination, p.waypoints[:0])
	p.destination, p.lost, p.again = m.destination, !whole, w.tick+searchTicks
	if p.lost {
		p.again = w.tick + lostTicks
	}
	w.startLeg(e, 1)
}

// maySearch reports whether this tick has time for another search.
func (w *World) maySearch() bool {
	h := &w.herds
	if h.searching != w.tick {
		h.searching, h.visitsBefore = w.tick, h.finder.Visits
	}
	return h.finder.Visits-h.visitsBefore < tickVisits
}
