package sim

import (
	"slices"

	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// maxMissiles bounds those in flight. Creatures stop shooting at half of that, which leaves the rest to players.
	maxMissiles = 256
	// missileTicks is how long one flies at most: longer than an arrow that is shot straight up.
	missileTicks = 8 * protocol.TicksPerSecond
	// missileGravity is the speed downwards that one gains in each tick: 12 m/s in a second.
	missileGravity = 12 * perSecond / protocol.TicksPerSecond
	// missileMargin is how near it must pass a body to hit, beyond its own width. Bodies are seen a little in the past.
	missileMargin = protocol.Metre / 8
	// missileRebound is how far short of its end a missile drops, so that it lies in the open.
	missileRebound = protocol.Metre / 8
)

// missile is an arrow or the like in flight. Its body's position is its middle. One whose medium is air flies straight.
type missile struct {
	blow Blow
	// by is who has shot it. For a player, exposed is set if they could then have fought another.
	by                  protocol.EntityID
	fromPlayer, exposed bool
	// pile is how it is saved, if it can be picked up again.
	pile *drop
	// until is when it drops wherever it is.
	until protocol.Tick
}

// missileKind returns the kind of a missile. A wrong name is a programmer's mistake.
func (w *World) missileKind(name string) protocol.EntityKind {
	kind := slices.IndexFunc(w.species, func(s Species) bool { return s.Missile && s.Name == name })
	if kind < 0 {
		panic("the table of creatures has no missile called " + name)
	}
	return protocol.EntityKind(kind)
}

func (w *World) launchMissile(name string, m *missile, from, velocity protocol.Vec) *Entity {
	m.until = w.tick + missileTicks
	body := protocol.Body{Pos: from, Velocity: velocity}
	e := &Entity{Kind: w.missileKind(name), Body: body, Look: vectors.LookAlong(velocity), missile: m}
	w.missiles++
	w.add(e)
	return e
}

func (w *World) endFlight(e *Entity) {
	w.missiles--
	w.remove(e)
}

// tickMissile moves a missile on, as far as the first thing in its way. It waits for cells that have not arrived, and a
// player's waits while nothing can be saved.
func (w *World) tickMissile(e *Entity) {
	m, from, velocity := e.missile, e.Body.Pos, e.Body.Velocity
	if m.fromPlayer && !w.maySave() {
		return
	}
	if e.species.Medium != Air {
		velocity[1] -= missileGravity
	}
	flight := vectors.Scaled(velocity, protocol.StepsPerTick, 1)
	to := vectors.Displaced(from, flight)
	if w.tick >= m.until || !to.InWorld() || w.Border().Excludes(to.Block()) {
		w.landMissile(e, nil)
		return
	}
	if w.allArrived(terrain.BoxOf(from.Block(), to.Block())) {
		share, stopped := w.firstSolid(from, to)
		target, share := w.firstBody(e, to, share)
		e.Body.Velocity = velocity
		e.Look = vectors.LookAlong(velocity)
		if stopped || target != nil {
			flown := protocol.Length(share * float64(vectors.Length(flight)))
			e.Body.Pos = vectors.Displaced(from, vectors.Resized(flight, max(flown-missileRebound, 0)))
			w.landMissile(e, target)
			return
		}
		e.Body.Pos = to
	}
	w.moved(e)
}

// allArrived reports whether the world holds every block of a box.
func (w *World) allArrived(box terrain.Box) bool {
	for pos := range box.Cells() {
		if c := w.cell(pos); c == nil || c.ground == nil {
			return false
		}
	}
	return true
}

// firstBody returns the first body that a missile meets on its way to a place, before some share of that way, and the
// share at which it does. With none, it returns nil and the share that it was given.
func (w *World) firstBody(e *Entity, to protocol.Vec, before float64) (first *Entity, share float64) {
	from, margin := e.Body.Pos, e.species.size().HalfWidth+missileMargin
	inTheWay := func(other *Entity) bool {
		isBody := other.drop == nil && other.missile == nil && !other.Hidden
		return isBody && other.ID != e.missile.by && (other.Player == nil || !other.Player.dead())
	}
	share = before
	for _, other := range w.near(e, vectors.Length(vectors.Between(from, to))+margin, inTheWay) {
		entry, meets := padded(other.box(), margin).Entry(pointOf(from), pointOf(to))
		if meets && entry < share &&
			w.touches(vectors.Displaced(from, partOf(vectors.Between(from, to), entry)), other) {
			first, share = other, entry
		}
	}
	return first, share
}

// partOf returns a share of a vector, from 0 to 1.
func partOf(v protocol.Vec, share float64) protocol.Vec {
	return vectors.Scaled(v, protocol.Length(share*float64(protocol.Metre)), protocol.Metre)
}

// touches reports whether nothing is between a point and the nearest part of a body. The margin around a body may
// reach through a door.
func (w *World) touches(point protocol.Vec, e *Entity) bool {
	body, nearest := padded(e.box(), -4*graze), point
	for axis := range nearest {
		nearest[axis] = min(max(point[axis], protocol.Length(body.Min[axis])), protocol.Length(body.Max[axis]))
	}
	return !w.obstructed(point, nearest)
}

// landMissile ends a flight, at a body or with none. A player's arrow that has hurt nothing can be picked up.
func (w *World) landMissile(e, target *Entity) {
	m, way := e.missile, e.Body.Velocity
	w.endFlight(e)
	if !m.fromPlayer {
		if target != nil && target.Player != nil {
			m.blow.Damage = w.creatureDamage(m.blow.Damage)
			m.blow.by = w.entity(m.by)
			w.hitPlayer(target, m.blow, way)
		}
		return
	}
	by := w.player(m.by)
	hits := by != nil && target != nil && w.mayShoot(m, by, target)
	harms := hits && (target.Player != nil || target.species.Health > 0)
	if hits && target.Player != nil {
		w.fight(by, target, m.blow, way)
	}
	tx := w.begin(nil, 0)
	if hits && target.Player == nil {
		tx.record.Author = by.Name
		tx.hitCreature(by, target, m.blow, way)
	}
	if p := m.pile; p != nil {
		tx.save(p.key, nil)
		tx.onUndo(func() { w.lay(p) })
		if !harms {
			fallen := p.savedDrop
			fallen.At = clearOfEdges(e.Body.Pos)
			tx.toss(fallen, protocol.Vec{1: -perSecond}, shownTicks)
		}
	}
	tx.finish()
}

// clearOfEdges returns the nearest place at which a pile is wholly in the same block. One that reached into a wall
// would rise through it.
func clearOfEdges(at protocol.Vec) protocol.Vec {
	const slack = protocol.Metre / 3
	middle := vectors.Displaced(protocol.Standing(at.Block()), protocol.Vec{1: slack})
	for axis := range at {
		at[axis] = min(max(at[axis], middle[axis]-slack), middle[axis]+slack)
	}
	return at
}

// mayShoot reports whether a player's missile may hurt what it has met.
func (w *World) mayShoot(m *missile, by, target *Entity) bool {
	if target.Player != nil {
		return m.exposed && w.mayFight(by, target)
	}
	return w.sheltered(by, target) == ""
}
