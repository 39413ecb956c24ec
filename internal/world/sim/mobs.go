package sim

import (
	"cmp"
	"slices"

	"terrace.example/terrace/internal/world/digest"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// mind is what a creature is doing.
type mind struct {
	controls protocol.Controls
	underway bool // it has stepped since deciding, so standing still means that it is blocked
	wild     bool // it came by itself, rests now and then, and goes when nobody is near
	chasing  bool
	other    protocol.EntityID // whom it chases or flees, if anyone
	until    protocol.Tick     // when it next decides; for a hidden one, when it gives up
	wounds   int
}

// luck is a random number that depends only on the entity and the tick.
func (w *World) luck(e *Entity) uint64 { return digest.Mix(0, uint64(e.ID)<<40^uint64(w.tick)) }

// luckAt is one that depends only on a place and the tick.
func (w *World) luckAt(at terrain.BlockPos) uint64 {
	return digest.Mix(digest.Mix(digest.Mix(uint64(w.tick), uint64(at.X)), uint64(at.Y)), uint64(at.Z))
}

// sines is 127 times the sine of each sixteenth of a turn.
var sines = [16]int8{0, 49, 90, 117, 127, 117, 90, 49, 0, -49, -90, -117, -127, -117, -90, -49}

func heading(luck uint64) (protocol.Controls, protocol.Angle) {
	return protocol.Controls{X: sines[luck%16], Z: -sines[(luck+4)%16]}, protocol.Angle(luck % 16 << 12)
}

func paced(way protocol.Controls, pace int) protocol.Controls {
	return protocol.Controls{X: int8(int(way.X) * pace / 127), Z: int8(int(way.Z) * pace / 127)}
}

// Spawn adds a creature that stays, and never rests. With no Kind it is the mob.
type Spawn struct {
	At   protocol.Vec
	Kind protocol.EntityKind
}

func (c Spawn) apply(w *World) {
	w.add(&Entity{Kind: cmp.Or(c.Kind, protocol.Mob), Body: protocol.Body{Pos: c.At}})
}

// near returns some of the entities within a distance of one on every axis, by ID.
func (w *World) near(e *Entity, distance protocol.Length, wanted func(*Entity) bool) (found []*Entity) {
	for _, other := range w.around(e, distance) {
		if wanted(other) {
			found = append(found, other)
		}
	}
	slices.SortFunc(found, func(a, b *Entity) int { return cmp.Compare(a.ID, b.ID) })
	return found
}

// around returns all of those, in no order, until the next search.
func (w *World) around(e *Entity, distance protocol.Length) []*Entity {
	var box octree.Box
	for axis, at := range e.Body.Pos {
		box.Min[axis], box.Max[axis] = int64(at-distance), int64(at+distance)
	}
	w.nearby = w.bodies.AppendInBox(w.nearby[:0], box)
	return w.nearby
}

// spawnNear starts a hidden creature some way from a player. It falls, or rises out of the rock, and
// shows itself if it comes to rest on ground that suits it.
func (w *World) spawnNear(player *Entity) {
	if player.Body.Stance&protocol.OnGround == 0 {
		return
	}
	var count [protocol.EntityKinds]int
	for _, e := range w.around(player, keepDistance) {
		count[e.Kind]++
	}
	luck := w.luck(player)
	kind, distance := protocol.Mob+protocol.EntityKind(luck>>8%3), spawnDistance
	switch {
	case w.night() && count[protocol.Prowler] < prowlersNearPlayer:
		kind, distance = protocol.Prowler, prowlDistance
	case count[protocol.Mob]+count[protocol.Sheep]+count[protocol.Pig] >= mobsNearPlayer:
		return
	case count[protocol.Mob] == 0:
		kind = protocol.Mob
	}
	way, _ := heading(luck)
	at := player.Body.Pos
	at[0] += protocol.Length(way.X) * distance / 127
	at[2] += protocol.Length(way.Z) * distance / 127
	if at.InWorld() {
		w.wild++
		w.add(&Entity{Kind: kind, Hidden: true, Body: protocol.Body{Pos: at}, mind: mind{until: w.tick + settleTicks, wild: true}})
	}
}

// suits reports whether a creature appears on a block: never on a floor that someone has laid.
func suits(kind protocol.EntityKind, under terrain.Block) bool {
	name := under.Info().Name
	return name == "grass" || name == "dry_grass" || kind == protocol.Prowler && (name == "sand" || name == "snow")
}

// tickMob advances a creature, and reports whether it stays in the world.
func (w *World) tickMob(e *Entity) bool {
	m := &e.mind
	if e.Hidden && e.Body.Stance&protocol.OnGround != 0 {
		if under, _ := w.block(e.Body.Pos.Block().Offset(0, -1, 0)); !suits(e.Kind, under) {
			return false
		}
		e.Hidden, m.until = false, w.tick
	}
	if w.tick >= m.until {
		if e.Hidden || m.wild && (e.Kind == protocol.Prowler && !w.night() ||
			!slices.ContainsFunc(w.around(e, keepDistance), func(o *Entity) bool { return o.Player != nil })) {
			return false
		}
		w.decide(e)
	}
	if m.other != 0 {
		w.pursue(e)
	}
	controls := m.controls
	if (m.underway || e.Body.Stance&protocol.Swimming != 0) && move.NeedsJump(&e.Body, controls) {
		controls.Buttons = protocol.Jump
	}
	m.underway = controls != protocol.Controls{}
	w.step(e, controls, protocol.StepsPerTick)
	w.moved(e)
	return true
}

// decide takes a new heading for one to three seconds.
func (w *World) decide(e *Entity) {
	m, luck := &e.mind, w.luck(e)
	m.underway, m.other, m.chasing, m.controls = false, 0, false, protocol.Controls{}
	m.until = w.tick + protocol.TicksPerSecond + protocol.Tick(luck>>8%(2*protocol.TicksPerSecond+1))
	if !m.wild {
		m.controls, e.Look.Yaw = heading(luck)
	} else if luck>>32%2 != 0 {
		m.controls, e.Look.Yaw = heading(luck)
		m.controls = paced(m.controls, species[e.Kind].pace)
	}
	if m.wild || e.Kind == protocol.Prowler {
		w.notice(e, luck)
	}
}
