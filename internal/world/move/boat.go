package move

import (
	"cmp"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// sailSpeed is twice a walk, and crawlSpeed is a boat's on land.
	sailSpeed, crawlSpeed = 9 * metre / perSecond, 12 * metre / 10 / perSecond
	// sailGrip lets a boat run on for about six metres.
	sailGrip = 80
	// bobSpeed is how fast a boat comes up through water, which takes it up a waterfall too.
	bobSpeed = 4 * metre / perSecond
)

// Floats reports whether a boat floats in a block: any liquid that is not viscous.
func Floats(b terrain.Block) bool { return b.Liquid() != terrain.Air && !b.Has(terrain.Viscous) }

// Waterline returns the height of the liquid in a block.
func Waterline(at terrain.BlockPos, b terrain.Block) protocol.Length {
	return length(at.Y)*metre + length(b.Liquid().Info().Level)*metre/terrain.FullLevel
}

// sail is a step in a boat, whose feet keep to the surface of the water.
func (m *Mover) sail(world World, body *protocol.Body, size Size, controls protocol.Controls, steps length) {
	if controls.Buttons&protocol.Wait != 0 {
		wait(body, protocol.Controls{})
		return
	}
	depth, overWater, arrived := sound(world, body.Pos)
	if !arrived {
		body.Stance |= protocol.Held
		return
	}
	was, v := *body, &body.Velocity
	body.Stance = 0
	speed, grip := sailSpeed, length(sailGrip)
	v[1] = max(v[1]-gravity*steps, -fallSpeed)
	switch {
	case overWater && depth >= 0:
		body.Stance = protocol.Swimming
		v[1] = min(depth/steps, bobSpeed)
	case was.Stance&protocol.OnGround != 0:
		speed, grip = crawlSpeed, fluidGrip
	case overWater:
		v[1] = max(v[1], (depth-steps+1)/steps)
	}
	x, z := wished(controls, speed)
	v[0], v[2] = approach(v[0], x, grip, steps), approach(v[2], z, grip, steps)
	if body.Stance == protocol.Swimming && !keepOffShore(world, body, size, protocol.Vec{x, 0, z}, steps) {
		*body = was
		body.Stance |= protocol.Held
		return
	}
	m.carry(world, body, &was, size, steps)
}

// keepOffShore has a boat slide along a shore that is level with the water, so that it follows a river. It goes aground
// only if it is steered squarely at the shore, or into a corner. It reports false if it has met a placeholder.
func keepOffShore(world World, body *protocol.Body, size Size, wish protocol.Vec, steps length) (arrived bool) {
	var shore [3]bool
	for _, axis := range [...]int{0, 2} {
		v, bow := body.Velocity[axis], body.Pos
		bow[1]--
		bow[axis] += v*steps + length(cmp.Compare(v, 0))*size.HalfWidth
		block, here := blockAt(world, bow.Block())
		if !here {
			return false
		}
		shore[axis] = v != 0 && block.Solid() && !Floats(block)
	}
	for _, axis := range [...]int{0, 2} {
		towards, along := wish[axis]*length(cmp.Compare(body.Velocity[axis], 0)), wish[2-axis]
		lands := towards > 2*max(along, -along) || towards > 0 && shore[2-axis]
		if shore[axis] && !lands {
			body.Velocity[axis] = 0
		}
	}
	return true
}

// sound returns how far some feet are under the surface of the water, if there is any within a block of them.
func sound(world World, feet protocol.Vec) (depth length, found, arrived bool) {
	for _, up := range [...]int32{1, 0, -1} {
		at := feet.Block().Offset(0, up, 0)
		switch block, here := blockAt(world, at); {
		case !here:
			return 0, false, false
		case Floats(block):
			return Waterline(at, block) - feet[1], true, true
		}
	}
	return 0, false, true
}
