package sim

import (
	"terrace.example/terrace/protocol"
)

// moved brings the octree and the entity's cells up to date with its body.
func (w *World) moved(e *Entity) {
	w.bodies.Move(e.item, e.box())
	ahead := e.Body.Pos
	ahead[1] += protocol.Metre
	for axis, v := range e.Body.Velocity {
		if axis != 1 || max(v, -v)*leadSteps > maxLead { // a jump is not worth following
			ahead[axis] += min(max(v*leadSteps, -maxLead), maxLead)
		}
	}
	if centre := ahead.Block(); centre != e.centre {
		e.centre = centre
		for event := range e.loader.Update(centre) {
			w.load(e, event)
		}
	}
}
