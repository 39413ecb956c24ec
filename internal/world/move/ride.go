package move

import (
	"slices"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// ride is a step of a body that has a ride, or that asks for its glider.
func (m *Mover) ride(world World, body *protocol.Body, size Size, controls protocol.Controls, steps length) {
	const supported = protocol.OnGround | protocol.Swimming | protocol.Climbing
	glides := controls.Buttons&protocol.Glide != 0
	if glides && (body.Ride == protocol.InBoat || body.Stance&supported != 0) {
		glides, controls = false, Unglided(controls)
	}
	switch {
	case body.Ride == protocol.InBoat:
		m.sail(world, body, size, controls, steps)
	case glides:
		m.glide(world, body, size, controls)
	default:
		body.Ride = protocol.OnFoot
		m.StepOn(world, body, size, controls, steps)
	}
}

// Unglided returns what is left of a glider's controls for a body that cannot glide.
func Unglided(controls protocol.Controls) protocol.Controls {
	return protocol.Controls{Buttons: controls.Buttons & protocol.Wait}
}

// carry moves a rider by the velocity that their ride has given them, and returns what their feet were in. Near a
// placeholder they stay just as they were, so that they go on at the same speed when it has arrived.
func (m *Mover) carry(world World, body, was *protocol.Body, size Size, steps length) (medium protocol.Stance) {
	// StepOn starts alike. A call that served both would make every walker's step a sixth slower.
	var travel [3]int64
	m.box = size.Box(body.Pos)
	area := m.box
	for axis, v := range body.Velocity {
		travel[axis] = int64(v * steps)
		if m.Border.Radius != 0 && axis != 1 {
			travel[axis] = m.stopAtBorder(body, axis, travel[axis])
		}
		area.Min[axis] += min(travel[axis], 0)
		area.Max[axis] += max(travel[axis], 0)
	}
	area.Max[1] += int64(stepHeight)
	medium = m.survey(world, &area, body.Pos)
	if slices.ContainsFunc(m.obstacles, func(o obstacle) bool { return o.placeholder }) {
		*body = *was
		body.Stance |= protocol.Held
		return 0
	}
	if m.stuck(body, was, size) {
		return medium
	}
	if _, met := m.slide(1, travel[1]); met != nil {
		body.Velocity[1] = 0
		if travel[1] < 0 {
			body.Stance |= protocol.OnGround
		}
	}
	for _, axis := range [...]int{0, 2} {
		start := m.box
		moved, wall := m.slide(axis, travel[axis])
		if wall != nil && body.Stance&(protocol.OnGround|protocol.Swimming) != 0 {
			wall = m.stepUp(&start, axis, travel[axis], moved, wall)
		}
		if wall != nil {
			body.Velocity[axis] = 0
		}
	}
	low := &m.box.Min
	body.Pos = protocol.Vec{length(low[0]) + size.HalfWidth, length(low[1]), length(low[2]) + size.HalfWidth}
	return medium
}

// blockAt returns a block, unless it is in a placeholder. Outside the world there is air.
func blockAt(world World, at terrain.BlockPos) (block terrain.Block, arrived bool) {
	if !at.InWorld() {
		return terrain.Air, true
	}
	ground := world.Ground(at.Cell(0))
	if ground == nil {
		return terrain.Air, false
	}
	return ground.cell.At(at.Local(0)), true
}

// Push gives a body the velocity of a blow. A ride is only nudged along the ground.
func Push(body *protocol.Body, velocity protocol.Vec) {
	if body.Ride != protocol.OnFoot {
		body.Velocity[0] += velocity[0] / 2
		body.Velocity[2] += velocity[2] / 2
		return
	}
	body.Velocity = velocity
	body.Stance &^= protocol.OnGround
}
