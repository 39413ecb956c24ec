package sim

import (
	"terrace.example/terrace/protocol"
)

// land follows a player's fall after each step.
func (w *World) land(e *Entity) {
	p, y := e.Player, e.Body.Pos[1]
	switch stance := e.Body.Stance; {
	case stance&(protocol.Flying|protocol.Swimming|protocol.Climbing) != 0:
	case p.arriving || p.cushioned:
		p.cushioned = stance&protocol.OnGround == 0
	case stance&protocol.OnGround != 0:
		w.harm(e, int((p.peak-y-safeFall)/protocol.Metre), "fell from too high")
	default:
		y = max(y, p.peak)
	}
	p.peak = y
}
