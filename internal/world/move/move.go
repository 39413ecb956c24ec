// Package move advances a body by one step, for the server and for a client's prediction alike.
//
//	var mover move.Mover
//	mover.Step(world, &body, move.PlayerSize, controls, 1)
//
// It uses integers only. A cell that has not arrived is a solid placeholder that gives no
// foothold: it stops a body and keeps the speed of its fall, but nobody jumps from it, climbs it
// or crosses on it.
//
// A body may also hang from a glider, or sit in a boat: see [protocol.Ride].
package move

import (
	"math"

	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Mover holds the memory that a step needs. Its zero value is ready; it serves one goroutine.
type Mover struct {
	// MaxFlySpeed, unless it is zero, is a host's limit in metres a second.
	MaxFlySpeed int
	// Border stops a body that is on its way out. One that is beyond it can only come back.
	Border protocol.Border

	obstacles []obstacle
	box       octree.Box
	// The obstacles are those from low to high, and those that may reach up from as low as under. They are
	// reusable if none depends on where the feet are.
	low, high terrain.BlockPos
	under     int32
	reusable  bool
	cruise    cruise
}

type length = protocol.Length

// Step advances a body by a number of steps in one stride. Players take one at a time.
func (m *Mover) Step(world World, body *protocol.Body, size Size, controls protocol.Controls, steps length) {
	m.reusable, m.cruise.underway = false, false
	m.StepOn(world, body, size, controls, steps)
}

// StepOn is Step in a world that has not changed since the mover's last step, which was of this body.
// It gives the same result, and is quicker while the body stays among the same blocks.
func (m *Mover) StepOn(world World, body *protocol.Body, size Size, controls protocol.Controls, steps length) {
	cruised := steps == 1 && m.cruiseOn(body, controls)
	if cruised {
		return
	}
	m.cruise.underway = false
	if body.Ride != protocol.OnFoot || controls.Buttons&protocol.Glide != 0 {
		m.ride(world, body, size, controls, steps)
		return
	}
	if controls.Buttons&protocol.Wait != 0 {
		wait(body, controls)
		return
	}
	was := *body
	m.accelerate(body, controls, steps)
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
	grounded := was.Stance&protocol.OnGround != 0
	area.Min[1]--
	if grounded {
		area.Max[1] += int64(stepHeight)
	}
	if body.Stance&protocol.Sneaking != 0 {
		area.Min[1] -= int64(sneakDrop)
	}
	body.Stance |= m.survey(world, &area, body.Pos)
	if m.stuck(body, &was, size) {
		return
	}

	fell, floor := m.slide(1, travel[1])
	switch {
	case floor == nil:
	case floor.placeholder && travel[1] < 0 && body.Stance&protocol.Flying == 0:
		body.Velocity, body.Stance = protocol.Vec{0, was.Velocity[1], 0}, body.Stance|protocol.Held
		body.Pos[1] += length(fell)
		return
	case floor.placeholder:
		body.Velocity[1], body.Stance = 0, body.Stance|protocol.Held
	case travel[1] < 0:
		body.Velocity[1], body.Stance = 0, body.Stance|protocol.OnGround
	default:
		body.Velocity[1] = 0
	}
	m.walk(body, 0, travel[0], controls)
	m.walk(body, 2, travel[2], controls)
	low := &m.box.Min
	body.Pos = protocol.Vec{length(low[0]) + size.HalfWidth, length(low[1]), length(low[2]) + size.HalfWidth}
	if steps == 1 {
		m.noteCruise(&was, body, controls, &area)
	}
}

// stopAtBorder returns as much of a distance along the ground as the border allows.
func (m *Mover) stopAtBorder(body *protocol.Body, axis int, distance int64) int64 {
	centre := int64(m.Border.X)
	if axis == 2 {
		centre = int64(m.Border.Z)
	}
	low := (centre - int64(m.Border.Radius)) * int64(metre)
	high := (centre + int64(m.Border.Radius) + 1) * int64(metre)
	allowed := min(max(distance, min(low-m.box.Min[axis], 0)), max(high-m.box.Max[axis], 0))
	if allowed != distance {
		body.Velocity[axis] = 0
	}
	return allowed
}

// wait is a step that needs no ground. The body keeps its place and the speed of its fall, and loses any
// other, so that the next step can lead away.
func wait(body *protocol.Body, controls protocol.Controls) {
	fall := min(body.Velocity[1], 0)
	body.Stance = body.Stance&^protocol.Flying | protocol.Held
	if controls.Buttons&protocol.Fly != 0 {
		fall = 0
		body.Stance = protocol.Flying | protocol.Held
	}
	body.Velocity = protocol.Vec{0, fall, 0}
}

// NeedsJump reports whether a walker must jump to go on: it is in water, or its last step with these
// controls met something. A slight slant along an axis does not count, as it may round to no speed.
func NeedsJump(body *protocol.Body, controls protocol.Controls) bool {
	const slight = 16
	stoppedX := controls.X/slight != 0 && body.Velocity[0] == 0
	stoppedZ := controls.Z/slight != 0 && body.Velocity[2] == 0
	return stoppedX || stoppedZ || body.Stance&protocol.Swimming != 0
}

// stuck deals with a body that is inside something. In a placeholder it waits; in blocks it rises
// until it is clear of them.
func (m *Mover) stuck(body, was *protocol.Body, size Size) bool {
	top := int64(math.MinInt64)
	for i := range m.obstacles {
		switch o := &m.obstacles[i]; {
		case !o.Overlaps(m.box):
		case o.placeholder:
			body.Velocity, body.Stance = was.Velocity, body.Stance|protocol.Held
			return true
		default:
			top = max(top, o.Max[1])
		}
	}
	if top == math.MinInt64 {
		return false
	}
	body.Velocity = protocol.Vec{}
	const low, high = -terrain.Edge * metre, (terrain.Edge + 1) * metre
	for _, axis := range []int{0, 2} {
		body.Pos[axis] = min(max(body.Pos[axis], low+size.HalfWidth), high-size.HalfWidth)
	}
	if body.Pos == was.Pos {
		body.Pos[1] = min(length(top), body.Pos[1]+metre, high)
	}
	return true
}

// accelerate sets the velocity for this step, and the part of the stance that the controls decide.
func (m *Mover) accelerate(body *protocol.Body, controls protocol.Controls, steps length) {
	held := func(b protocol.Buttons) bool { return controls.Buttons&b != 0 }
	grounded, swimming := body.Stance&protocol.OnGround != 0, body.Stance&protocol.Swimming != 0
	climbing, mired := body.Stance&protocol.Climbing != 0, body.Stance&protocol.Mired != 0
	speed, grip, lift := walkSpeed, length(groundGrip), length(0)
	if held(protocol.Jump) {
		lift++
	}
	if held(protocol.Sneak) {
		lift--
	}
	body.Stance = 0
	v := &body.Velocity
	switch {
	case held(protocol.Fly):
		speed, grip, body.Stance = flySpeed, fluidGrip, protocol.Flying
		if held(protocol.Sprint) {
			speed = travelSpeed
		}
		if m.MaxFlySpeed > 0 {
			speed = min(speed, length(m.MaxFlySpeed)*metre/perSecond)
		}
		v[1] = approach(v[1], lift*speed, grip, steps)
	case swimming:
		speed, grip = swimSpeed, fluidGrip
		if mired {
			speed = miredSpeed
		}
		v[1] = approach(v[1], lift*(speed+sinkSpeed)-sinkSpeed, grip, steps)
	case climbing && !grounded:
		speed = climbSpeed
		v[1] = max(v[1]-gravity*steps, -climbSpeed)
		if lift > 0 {
			v[1] = climbSpeed
		} else if lift < 0 {
			v[1] = max(v[1], 0)
		}
	default:
		if held(protocol.Sneak) {
			speed, body.Stance = sneakSpeed, protocol.Sneaking
		} else if held(protocol.Sprint) {
			speed = sprintSpeed
		}
		v[1] = max(v[1]-gravity*steps, -fallSpeed)
		if !grounded {
			grip = airGrip
		} else if held(protocol.Jump) {
			v[1] = jumpSpeed
		}
	}
	x, z := wished(controls, speed)
	v[0], v[2] = approach(v[0], x, grip, steps), approach(v[2], z, grip, steps)
}

// wished returns the velocity along the ground that some controls ask for. A diagonal is no faster.
func wished(controls protocol.Controls, speed length) (x, z length) {
	x, z = length(controls.X), length(controls.Z)
	full := max(root(x*x+z*z), 127)
	return x * speed / full, z * speed / full
}

// root returns a square root, which every processor rounds alike.
func root(square length) length { return length(math.Sqrt(float64(square))) }

// approach rounds away from zero, so that a speed arrives exactly.
func approach(v, target, grip, steps length) length {
	if v == target {
		return v
	}
	change := (max(target-v, v-target)*steps + grip - 1) / grip
	return min(max(target, v-change), v+change)
}

// slide moves the box along an axis as far as it can, and returns how far and what stopped it.
// Where blocks and a placeholder stop it together, it is the blocks.
func (m *Mover) slide(axis int, distance int64) (int64, *obstacle) {
	if distance == 0 {
		return 0, nil
	}
	var stop *obstacle
	b, u, v, room := &m.box, (axis+1)%3, (axis+2)%3, max(distance, -distance)
	for i := range m.obstacles {
		o := &m.obstacles[i]
		if o.Min[u] >= b.Max[u] || b.Min[u] >= o.Max[u] || o.Min[v] >= b.Max[v] || b.Min[v] >= o.Max[v] {
			continue
		}
		gap := o.Min[axis] - b.Max[axis]
		if distance < 0 {
			gap = b.Min[axis] - o.Max[axis]
		}
		if gap >= 0 && (gap < room || gap == room && stop != nil && stop.placeholder) {
			room, stop = gap, o
		}
	}
	if distance < 0 {
		room = -room
	}
	b.Min[axis] += room
	b.Max[axis] += room
	return room, stop
}

// walk moves along the ground: up a low step, out of water at a bank, up a ladder, and not over
// an edge while sneaking.
func (m *Mover) walk(body *protocol.Body, axis int, distance int64, controls protocol.Controls) {
	start, grounded := m.box, body.Stance&protocol.OnGround != 0
	moved, wall := m.slide(axis, distance)
	if wall != nil && grounded {
		wall = m.stepUp(&start, axis, distance, moved, wall)
	}
	if grounded && body.Stance&protocol.Sneaking != 0 && !m.supported() {
		if _, floor := m.slide(1, -int64(sneakDrop)); floor == nil || floor.placeholder {
			m.box, body.Velocity[axis] = start, 0
		}
	}
	switch {
	case wall == nil:
		return
	case wall.placeholder:
		body.Stance |= protocol.Held
	case body.Stance&protocol.Swimming != 0 && controls.Buttons&protocol.Jump != 0:
		body.Velocity[1] = jumpSpeed
	case body.Stance&(protocol.Climbing|protocol.Flying) == protocol.Climbing:
		body.Velocity[1] = max(body.Velocity[1], climbSpeed)
	}
	body.Velocity[axis] = 0
}

// stepUp takes a move that a wall has stopped again, from the lowest top that lets it go further. If there is none
// within a step, it leaves the box where it was stopped. It returns what stops the move in the end.
func (m *Mover) stepUp(start *octree.Box, axis int, distance, moved int64, wall *obstacle) *obstacle {
	stopped := m.box
	for next := wall; !next.placeholder && next.Max[1]-start.Min[1] <= int64(stepHeight); {
		m.box = *start
		if _, ceiling := m.slide(1, next.Max[1]-start.Min[1]); ceiling != nil {
			break
		}
		var further int64
		further, next = m.slide(axis, distance)
		if further != moved {
			return next
		}
	}
	m.box = stopped
	return wall
}

func (m *Mover) supported() bool {
	soles := m.box
	soles.Min[1]--
	for i := range m.obstacles {
		if o := &m.obstacles[i]; !o.placeholder && o.Overlaps(soles) {
			return true
		}
	}
	return false
}
