package sim

import (
	"slices"

	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
)

// mind is what a mob is doing.
type mind struct {
	controls protocol.Controls
	until    protocol.Tick // when it next decides; for a hidden one, when it gives up
	underway bool          // it has stepped since deciding, so standing still means that it is blocked
	wild     bool          // it came by itself, rests now and then, and goes when nobody is near
}

// luck is a random number that depends only on the entity and the tick.
func (w *World) luck(e *Entity) uint64 {
	h := (uint64(e.ID)<<40 ^ uint64(w.tick)) * 0x9e3779b97f4a7c15
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return h ^ h>>32
}

// sines is 127 times the sine of each sixteenth of a turn.
var sines = [16]int8{0, 49, 90, 117, 127, 117, 90, 49, 0, -49, -90, -117, -127, -117, -90, -49}

func heading(luck uint64) (protocol.Controls, protocol.Angle) {
	return protocol.Controls{X: sines[luck%16], Z: -sines[(luck+4)%16]}, protocol.Angle(luck % 16 << 12)
}

// Spawn adds a mob that stays, and never rests.
type Spawn struct{ At protocol.Vec }

func (c Spawn) apply(w *World) { w.add(&Entity{Kind: protocol.Mob, Body: protocol.Body{Pos: c.At}}) }

// near returns the entities within a distance of one on every axis.
func (w *World) near(e *Entity, distance protocol.Length) []*Entity {
	var box octree.Box
	for axis, at := range e.Body.Pos {
		box.Min[axis], box.Max[axis] = int64(at-distance), int64(at+distance)
	}
	w.nearby = w.bodies.AppendInBox(w.nearby[:0], box)
	return w.nearby
}

// spawnNear starts a hidden mob some way from a player. It falls, or rises out of the rock, and
// shows itself if it comes to rest on grass.
func (w *World) spawnNear(player *Entity) {
	if player.Body.Stance&protocol.OnGround == 0 {
		return
	}
	mobs := 0
	for _, e := range w.near(player, keepDistance) {
		if e.Kind == protocol.Mob {
			mobs++
		}
	}
	way, _ := heading(w.luck(player))
	at := player.Body.Pos
	at[0] += protocol.Length(way.X) * spawnDistance / 127
	at[2] += protocol.Length(way.Z) * spawnDistance / 127
	if mobs < mobsNearPlayer && at.InWorld() {
		w.wild++
		w.add(&Entity{Kind: protocol.Mob, Hidden: true, Body: protocol.Body{Pos: at}, mind: mind{until: w.tick + settleTicks, wild: true}})
	}
}

// tickMob advances a mob, and reports whether it stays in the world.
func (w *World) tickMob(e *Entity) bool {
	m, grounded := &e.mind, e.Body.Stance&protocol.OnGround != 0
	if e.Hidden && grounded {
		under := e.Body.Pos.Block()
		under.Y--
		block, _ := w.block(under)
		if name := block.Info().Name; name != "grass" && name != "dry_grass" {
			return false
		}
		e.Hidden, m.until = false, w.tick
	}
	if w.tick >= m.until {
		if e.Hidden || m.wild && !slices.ContainsFunc(w.near(e, keepDistance), func(o *Entity) bool { return o.Player != nil }) {
			return false
		}
		w.decide(e)
	}
	controls := m.controls
	blocked := controls.X != 0 && e.Body.Velocity[0] == 0 || controls.Z != 0 && e.Body.Velocity[2] == 0
	if blocked && m.underway || e.Body.Stance&protocol.Swimming != 0 {
		controls.Buttons = protocol.Jump
	}
	m.underway = true
	w.step(e, controls, protocol.StepsPerTick)
	w.moved(e)
	return true
}

// decide takes a new heading for one to three seconds.
func (w *World) decide(e *Entity) {
	m, luck := &e.mind, w.luck(e)
	m.underway = false
	m.until = w.tick + protocol.TicksPerSecond + protocol.Tick(luck>>8%(2*protocol.TicksPerSecond+1))
	if m.wild && luck>>32%2 == 0 {
		m.controls = protocol.Controls{}
		return
	}
	if m.controls, e.Look.Yaw = heading(luck); m.wild {
		m.controls.X, m.controls.Z = m.controls.X/2, m.controls.Z/2
	}
}
