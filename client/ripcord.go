package client

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

// panicSpeed is that of a fall of five metres, which no hop over rough ground comes to.
const panicSpeed = 17 * protocol.Metre / protocol.StepsPerSecond

// ripcord follows the keys that open and close a glider, to tell a wish to glide from a hop.
type ripcord struct {
	// keys is those of the last step.
	keys protocol.Buttons
	// pulled is set if Jump has been pressed since the body left the ground.
	pulled bool
}

// follow takes in the keys of a step, and reports whether they ask for the glider to be open. A press of Jump in the
// air does so for the rest of that fall. If it has been held since the leap, it does so once the fall is dangerous.
func (r *ripcord) follow(body *protocol.Body, keys protocol.Buttons) bool {
	pressed := keys &^ r.keys
	r.keys = keys
	const supported = protocol.OnGround | protocol.Swimming | protocol.Climbing
	if body.Stance&supported != 0 || body.Ride != protocol.OnFoot || keys&protocol.Fly != 0 {
		r.pulled = false
		return body.Ride == protocol.OnGlider && pressed&protocol.Sneak == 0 && keys&protocol.Fly == 0
	}
	r.pulled = r.pulled || pressed&protocol.Jump != 0
	return r.pulled && body.Velocity[1] < 0 || keys&protocol.Jump != 0 && body.Velocity[1] < -panicSpeed
}

// glides reports whether the glider is open for the next step. Call it once for each.
func (c *Client) glides(held protocol.Controls) bool {
	s := &c.self
	asked := s.ripcord.follow(&s.body, held.Buttons)
	if !asked || s.body.Ride == protocol.OnGlider { // the server closes one that is no longer worn
		return asked
	}
	return c.play.belongings.Outfit.In(game.BackSlot).Count > 0 && c.cells.overDrop(s.body.Pos)
}
