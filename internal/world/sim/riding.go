package sim

import "terrace.example/terrace/protocol"

// riding is what a player's glider or boat needs to remember.
type riding struct{}

// resumeRide makes the body of a player who has joined agree with what they have.
func (w *World) resumeRide(*Entity) {}

// tickRide does the same in each of their ticks, as what they have may have gone.
func (w *World) tickRide(*Entity) {}

// dismount puts a player on their own feet, before they are teleported or lie down.
func (w *World) dismount(*Entity) {}

// push gives a player a velocity that their client could not foresee.
func (w *World) push(e *Entity, velocity protocol.Vec) {
	e.Body.Velocity = velocity
	e.Body.Stance &^= protocol.OnGround
	e.Player.resync()
	w.emit(Event{Kind: Corrected, Entity: e})
}
