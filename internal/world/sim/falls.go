package sim

import (
	"cmp"

	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A glider may meet a cliff or the ground at safeImpact. Each impactPerPoint beyond that takes a point of health, up
// to maxImpactDamage, so that a healthy player lives through any crash.
const safeImpact, impactPerPoint, maxImpactDamage = 15 * perSecond, 3 * perSecond, 12

// land follows a player's fall after each step.
func (w *World) land(e *Entity) {
	p, y := e.Player, e.Body.Pos[1]
	switch stance := e.Body.Stance; {
	case stance&(protocol.Flying|protocol.Swimming|protocol.Climbing) != 0:
	case p.arriving || p.cushioned:
		p.cushioned = stance&protocol.OnGround == 0
	case stance&protocol.OnGround != 0:
		w.harm(e, int((p.peak-y-safeFall)/protocol.Metre), mods.ByFall, "fell from too high")
	default:
		y = max(y, p.peak)
	}
	p.peak = y
}

// landRider is [World.land] for a step that began or ended on a ride. No fall hurts in a boat, and under a glider it is
// the speed that does.
func (w *World) landRider(e *Entity, was *protocol.Body, controls protocol.Controls) {
	p, body := e.Player, &e.Body
	switch {
	case body.Ride == protocol.InBoat:
		p.peak, p.cushioned = body.Pos[1], false
	case controls.Buttons&protocol.Glide != 0:
		// A dive that is ended by closing the glider goes on as a fall at that speed.
		p.peak, p.cushioned = body.Pos[1]+move.FallFor(body.Velocity[1]), false
		damage := min((w.impact(e, was.Velocity)-safeImpact)/impactPerPoint, maxImpactDamage)
		w.harm(e, int(damage), mods.ByFall, "crashed in a glider")
	default:
		w.land(e)
	}
}

// impact returns the speed at which a glider's last step has met anything hard. A treetop is soft, and a ledge that is
// under the pilot's eyes only trips them.
func (w *World) impact(e *Entity, before protocol.Vec) (speed protocol.Length) {
	body := &e.Body
	if body.Stance&protocol.OnGround != 0 {
		under := body.Pos
		under[1]--
		if !isSoft(w.blockNear(e, under.Block())) {
			speed = -before[1]
		}
	}
	for _, axis := range [...]int{0, 2} {
		if body.Velocity[axis] != 0 {
			continue
		}
		ahead := body.Pos
		ahead[1] += move.EyeHeight
		ahead[axis] += protocol.Length(cmp.Compare(before[axis], 0)) * (move.PlayerSize.HalfWidth + 1)
		if block := w.blockNear(e, ahead.Block()); block.Solid() && !isSoft(block) {
			speed = max(speed, before[axis], -before[axis])
		}
	}
	return speed
}

func isSoft(b terrain.Block) bool { return b.Info().Material == terrain.MaterialPlant }
