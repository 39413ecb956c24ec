package sim

import (
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
)

// riding is what a player's glider, boat and pushes need to remember.
type riding struct {
	flight flight
	pushes pushes
	// sneaking is set if their last step in a boat had Sneak, and leaving once they have pressed it there.
	sneaking, leaving bool
	// overruled is set once a step has asked for a glider that they do not have.
	overruled bool
}

// resumeRide makes the body of a player who has joined agree with what they have.
func (w *World) resumeRide(e *Entity) {
	p, body := e.Player, &e.Body
	switch {
	case p.kit.Vehicle.Count > 0:
		body.Ride = protocol.InBoat
		body.Stance &^= protocol.Flying
	case !p.wearsGlider() || body.Ride == protocol.InBoat:
		body.Ride = protocol.OnFoot
	case *body == protocol.Body{Pos: body.Pos}: // only their place was saved, and that may be in mid-flight
		p.cushioned = true
	}
}

// tickRide does the same in each of their ticks, as what they have may have gone.
func (w *World) tickRide(e *Entity) {
	p, ride := e.Player, e.Body.Ride
	hasBoat := p.kit.Vehicle.Count > 0
	switch {
	case ride == protocol.InBoat && !hasBoat, ride == protocol.OnGlider && !p.wearsGlider():
		w.dismount(e)
		w.emit(Event{Kind: Corrected, Entity: e})
	case ride != protocol.InBoat && hasBoat && w.maySave():
		tx := w.begin(nil, 0)
		tx.stowBoat(e)
		tx.finish()
	}
	w.tickFlight(e)
	w.tickPushes(e)
}

// dismount puts a player on their own feet, before they are teleported or lie down. Their next tick puts their boat
// in their inventory.
func (w *World) dismount(e *Entity) {
	e.Player.riding = riding{}
	if e.Body.Ride != protocol.OnFoot {
		e.Body.Ride = protocol.OnFoot
		e.Player.resync()
	}
}

// stepRider takes a step of a player who has a ride, or who asks for their glider.
func (w *World) stepRider(e *Entity, controls protocol.Controls) {
	r, was := &e.Player.riding, e.Body
	if controls.Buttons&protocol.Glide != 0 && !e.Player.wearsGlider() {
		controls = move.Unglided(controls)
		r.overruled = true
	}
	if was.Ride == protocol.InBoat {
		sneaking := controls.Buttons&protocol.Sneak != 0
		r.leaving = r.leaving || sneaking && !r.sneaking
		r.sneaking = sneaking
	}
	w.step(e, controls, 1)
	if e.Player.survival() {
		w.landRider(e, &was, controls)
	}
}

// endSteps does what a player's steps have asked for that their client could not predict, and reports whether it must
// be told of its body.
func (w *World) endSteps(e *Entity) bool {
	r := &e.Player.riding
	if !r.leaving && !r.overruled {
		return false
	}
	if r.leaving {
		w.leaveBoat(e)
	}
	r.leaving, r.overruled = false, false
	e.Player.resync()
	return true
}
