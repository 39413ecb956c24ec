package move

import (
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
	m.carry(world, body, &was, size, steps)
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
