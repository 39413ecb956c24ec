package move

import (
	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
)

// cruise is a walk at a steady speed over a level floor, which is what most steps are. Until the body comes
// among other blocks, each step is just like the last.
type cruise struct {
	underway bool
	controls protocol.Controls
	// body is what the last step led to, and area what it surveyed.
	body protocol.Body
	area octree.Box
}

// noteCruise looks at a single step that has been taken.
func (m *Mover) noteCruise(was, body *protocol.Body, controls protocol.Controls, area *octree.Box) {
	steady := body.Stance == protocol.OnGround && was.Stance == body.Stance && was.Velocity == body.Velocity
	steady = steady && !m.Border.Excludes(m.low) && !m.Border.Excludes(m.high)
	if steady && was.Pos[1] == body.Pos[1] && m.reusable && m.onlyFloor(body.Pos[1]) {
		m.cruise = cruise{underway: true, controls: controls, body: *body, area: *area}
	}
}

// onlyFloor reports whether the obstacles are a block under the feet in each column, and nothing else.
func (m *Mover) onlyFloor(feet length) bool {
	for i := range m.obstacles {
		if o := &m.obstacles[i]; o.placeholder || o.Max[1] != int64(feet) {
			return false
		}
	}
	return len(m.obstacles) == int(m.high.X-m.low.X+1)*int(m.high.Z-m.low.Z+1)
}

// cruiseOn takes a single step if it is one more of a cruise, and reports whether it was.
func (m *Mover) cruiseOn(body *protocol.Body, controls protocol.Controls) bool {
	c := &m.cruise
	if !c.underway || controls != c.controls || *body != c.body {
		return false
	}
	for axis, v := range body.Velocity {
		c.area.Min[axis] += int64(v)
		c.area.Max[axis] += int64(v)
		c.body.Pos[axis] += v
	}
	if low, high := blocksOf(&c.area); low != m.low || high != m.high {
		return false
	}
	*body = c.body
	return true
}
