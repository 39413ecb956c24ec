package sim

import (
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
)

// A push is offered to a player's client, which takes it at its next step and marks that step. So both ends predict it
// alike, and the steps that were on their way still count. A client that leaves it too long is pushed all the same.

const (
	// pushPatience is how many steps a client may take before it takes a push: a slow round trip.
	pushPatience = protocol.StepsPerSecond / 2
	// reelingSteps is how long a push takes to die down.
	reelingSteps = protocol.StepsPerSecond / 2
	// maxPush is the most along each axis, which keeps a body among the cells that it holds.
	maxPush = 30 * perSecond
)

// pushes is the pushes that a player has yet to take.
type pushes struct {
	// offered is the one that their client is told of, and next is the latest that has come since.
	offered, next protocol.Vec
	// offeredAt and takenAt are the player's steps then. Taken is set once they have taken any.
	offeredAt, takenAt protocol.Step
	taken              bool
}

func (s *pushes) waiting() bool { return s.offered != protocol.Vec{} }

// isReeling reports whether a push that a player has taken is still moving them.
func (p *Player) isReeling() bool {
	return p.riding.pushes.taken && p.Step-p.riding.pushes.takenAt < reelingSteps
}

// push gives a player a velocity that their client could not foresee.
func (w *World) push(e *Entity, velocity protocol.Vec) {
	for axis, v := range velocity {
		velocity[axis] = min(max(v, -maxPush), maxPush)
	}
	s := &e.Player.riding.pushes
	if s.waiting() {
		s.next = velocity
		return
	}
	s.offered, s.offeredAt = velocity, e.Player.Step
	w.emit(Event{Kind: Corrected, Entity: e})
}

// takePush has the push that is on offer act, if there is one.
func (e *Entity) takePush() {
	s, now := &e.Player.riding.pushes, e.Player.Step
	if s.waiting() {
		move.Push(&e.Body, s.offered)
		*s = pushes{offered: s.next, offeredAt: now, takenAt: now, taken: true}
	}
}

// tickPushes forces a push on a client that has not taken it.
func (w *World) tickPushes(e *Entity) {
	p := e.Player
	// Input comes no more often for the world running fast.
	patience := protocol.Step(pushPatience * max(w.rate/protocol.TicksPerSecond, 1))
	if s := &p.riding.pushes; s.waiting() && p.Step-s.offeredAt > patience {
		e.takePush()
		p.resync()
		w.emit(Event{Kind: Corrected, Entity: e})
	}
}
