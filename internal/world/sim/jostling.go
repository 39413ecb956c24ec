package sim

import (
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
)

const (
	// A creature that stands looks every jostleTicks whether it is inside another, and moves apart at jostlePace.
	jostleTicks, jostlePace = 10, 30
)

// jostles reports whether it makes room for others. A boat or a boss stays where it is.
func (s *Species) jostles() bool { return s.Habitat != nil || s.added && !s.Boss }

// makeRoom returns the gait that takes a standing walker out of those that it overlaps.
func (w *World) makeRoom(e *Entity) gait {
	m := &e.mind
	if e.species.Medium != Land || !e.species.jostles() {
		return gait{}
	}
	if w.isTurnOf(e, jostleTicks) {
		m.way = w.wayOutOfCrowd(e)
	}
	if m.way == (protocol.Vec{}) {
		return gait{}
	}
	g, open := w.amble(e, m.way, jostlePace)
	if !open { // it tries along the wall next
		m.way = protocol.Vec{m.way[2], 0, -m.way[0]}
	}
	return g
}

// wayOutOfCrowd returns a way that leads from the creatures that one overlaps, or no way if there are none.
func (w *World) wayOutOfCrowd(e *Entity) protocol.Vec {
	var way protocol.Vec
	crowded := false
	w.nearby = w.bodies.AppendInBox(w.nearby[:0], e.box())
	w.herds.effort += overlapToil * len(w.nearby)
	for _, other := range w.nearby {
		if other != e && other.species.jostles() && !other.Hidden {
			crowded = true
			way = vectors.Displaced(way, vectors.Resized(e.wayTo(other.Body.Pos), -protocol.Metre))
		}
	}
	if !crowded {
		return protocol.Vec{}
	}
	// Two in the very same place go different ways.
	return vectors.Displaced(way, vectors.Resized(vectors.RandomWay(w.luck(e)), protocol.Metre/2))
}
