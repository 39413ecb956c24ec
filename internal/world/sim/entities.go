package sim

import (
	"math"
	"slices"

	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Entity is anything with a body.
type Entity struct {
	ID   protocol.EntityID
	Kind protocol.EntityKind
	// Hidden is set for a scout, which looks for a place where wild creatures can appear.
	Hidden bool
	// removed is set once it has left the world.
	removed  bool
	scouting scouting
	Look     protocol.Look
	Body     protocol.Body
	Name     string
	// Player is nil unless a client steers it.
	Player *Player

	species *Species
	kept    *keptCreature // nil unless it is a creature that is saved
	drop    *drop
	missile *missile
	fighter fighter
	shows   protocol.Appearance // what it holds or is
	// It is seen to swing and to be hurt until these ticks, and may next hit at ready.
	swung, hurt, ready protocol.Tick
	item               octree.ID
	centre             terrain.BlockPos // where its cells were last loaded around
	recent             [8]*cell
	mind               mind
	loader             terrain.SurroundingsLoader
}

// index returns the place of an entity, or of the first after it.
func (w *World) index(id protocol.EntityID) (int, bool) {
	return slices.BinarySearch(w.ids, id)
}

func (w *World) entity(id protocol.EntityID) *Entity {
	if i, ok := w.index(id); ok {
		return w.entities[i]
	}
	return nil
}

// player returns nil unless the entity is a player.
func (w *World) player(id protocol.EntityID) *Entity {
	if e := w.entity(id); e != nil && e.Player != nil {
		return e
	}
	return nil
}

// Appearance returns how an entity looks now.
func (w *World) Appearance(e *Entity) protocol.Appearance {
	a, p := e.shows, e.Player
	if w.tick < e.swung {
		a |= protocol.Swinging
	}
	if w.tick < e.hurt {
		a |= protocol.Hurt
	}
	if p != nil && p.dead() {
		a |= protocol.Dead
	}
	if p != nil && p.it {
		a |= protocol.It
	}
	if e.mind.chase != nil {
		a |= e.mind.chase.Chasing
	}
	return a
}

func (e *Entity) box() octree.Box { return e.species.size().Box(e.Body.Pos) }

// add puts an entity in the world, and gives it an ID unless it has had one.
func (w *World) add(e *Entity) {
	if e.ID == 0 {
		w.newestID++
		e.ID = w.newestID
	}
	e.species = &w.species[e.Kind]
	e.centre = terrain.BlockPos{Y: math.MinInt32} // nowhere, so that its first move loads its cells
	e.loader.View = aroundCreature
	if e.Player != nil {
		e.loader.View = aroundPlayer
	}
	e.item = w.bodies.Insert(e.box(), e)
	i, _ := w.index(e.ID)
	w.entities = slices.Insert(w.entities, i, e)
	w.ids = slices.Insert(w.ids, i, e.ID)
	w.emit(Event{Kind: Added, Entity: e})
	if e.drop == nil && e.missile == nil {
		w.moved(e)
	}
}

// Remove takes a player out of the world.
type Remove struct{ ID protocol.EntityID }

func (c Remove) apply(w *World) {
	if e := w.player(c.ID); e != nil {
		w.saveCondition(e)
		w.attend(e.Player.region, -1)
		forget(e.Player.past.done)
		forget(e.Player.past.undone)
		w.remove(e)
	}
}

func (w *World) remove(e *Entity) {
	e.removed = true
	i, _ := w.index(e.ID)
	w.entities = slices.Delete(w.entities, i, i+1)
	w.ids = slices.Delete(w.ids, i, i+1)
	switch {
	case e.mind.wild:
		w.wild--
		w.herds.countFor(e.mind.spawner, -1)
	case e.drop != nil:
		w.drops--
	case e.Player != nil:
		delete(w.accounts, e.Player.account)
		w.closeChest(e)
		w.getUp(e)
		w.setOverride(e, false)
		w.mods.Left(e.ID, e.Name)
	}
	w.bodies.Remove(e.item)
	for event := range e.loader.Clear() {
		w.load(e, event)
	}
	w.emit(Event{Kind: Removed, Entity: e})
}

func (w *World) step(e *Entity, controls protocol.Controls, steps protocol.Length) {
	w.mover.Step(w.groundOf(e), &e.Body, e.species.size(), controls, steps)
}
