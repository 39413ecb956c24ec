package sim

import (
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// A glider's cells are loaded around where it will be in gliderLeadSteps, which is at most 30 m away.
	gliderLeadSteps = protocol.StepsPerSecond * 6 / 10
	// Its client is warned of a placeholder gliderWarningSteps ahead. At any speed, that is in a neighbouring cell.
	gliderWarningSteps = protocol.StepsPerSecond / 2
	// One who wears a glider and falls at plungeSpeed may open it at any moment, and is led as if they had.
	plungeSpeed = 15 * perSecond
)

// aroundGlider reaches a second and a half ahead at the top speed, and round the tightest turn.
var aroundGlider = terrain.View{Metres: 48, Detail: terrain.MinDetail}

// moved brings the octree and the entity's cells up to date with its body.
func (w *World) moved(e *Entity) {
	w.bodies.Move(e.item, e.box())
	ahead := e.Body.Pos
	ahead[1] += protocol.Metre
	view, soaring := e.loader.View, e.isSoaring()
	if soaring {
		view = aroundGlider
	} else if e.Player != nil {
		view = aroundPlayer
	}
	for axis, v := range e.Body.Velocity {
		switch {
		case soaring:
			ahead[axis] += v * gliderLeadSteps
		case axis != 1 || max(v, -v)*leadSteps > maxLead: // a jump is not worth following
			ahead[axis] += min(max(v*leadSteps, -maxLead), maxLead)
		}
	}
	if centre := ahead.Block(); centre != e.centre || view != e.loader.View {
		e.centre, e.loader.View = centre, view
		for event := range e.loader.Update(centre) {
			w.load(e, event)
		}
	}
}

// isSoaring reports whether an entity is gliding, or may be about to at speed.
func (e *Entity) isSoaring() bool {
	plunging := e.Body.Velocity[1] < -plungeSpeed && e.Player != nil && e.Player.wearsGlider()
	return plunging || e.Body.Ride == protocol.OnGlider
}
