package sim

import (
	"cmp"
	"math"
	"slices"

	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Entity is anything with a body.
type Entity struct {
	ID   protocol.EntityID
	Kind protocol.EntityKind
	// Hidden is set while a new mob looks for its footing.
	Hidden bool
	Look   protocol.Look
	Body   protocol.Body
	Name   string
	// Player is nil unless a client steers it.
	Player *Player

	mind  mind
	drop  *drop
	shows protocol.Appearance // what it holds or is
	// It is seen to swing and to be hurt until these ticks, and may next hit at ready.
	swung, hurt, ready protocol.Tick
	item               octree.ID
	centre             terrain.BlockPos // where its cells were last loaded around
	recent             [8]*cell
	loader             terrain.SurroundingsLoader
}

// index returns the place of an entity, or of the first after it.
func (w *World) index(id protocol.EntityID) (int, bool) {
	return slices.BinarySearchFunc(w.entities, id, func(e *Entity, id protocol.EntityID) int { return cmp.Compare(e.ID, id) })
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
	if p != nil && p.it || e.Kind == protocol.Mob && e.mind.chasing {
		a |= protocol.It
	}
	return a
}

func (e *Entity) box() octree.Box { return move.Sizes[e.Kind].Box(e.Body.Pos) }

func (w *World) add(e *Entity) {
	w.lastID++
	e.ID, e.loader.View, e.centre = w.lastID, aroundCreature, terrain.BlockPos{Y: math.MinInt32}
	if e.Player != nil {
		e.loader.View = aroundPlayer
	}
	e.item, w.entities = w.bodies.Insert(e.box(), e), append(w.entities, e)
	w.emit(Event{Kind: Added, Entity: e})
	if e.drop == nil {
		w.moved(e)
	}
}

// Remove takes an entity out of the world.
type Remove struct{ ID protocol.EntityID }

func (c Remove) apply(w *World) {
	i, ok := w.index(c.ID)
	if !ok {
		return
	}
	e := w.entities[i]
	w.entities = slices.Delete(w.entities, i, i+1)
	switch {
	case e.mind.wild:
		w.wild--
	case e.drop != nil:
		w.drops--
	case e.Player != nil:
		w.closeChest(e)
		w.mods.Left(e.ID, e.Name)
	}
	w.bodies.Remove(e.item)
	for event := range e.loader.Clear() {
		w.load(e, event)
	}
	w.emit(Event{Kind: Removed, Entity: e})
}

func (w *World) step(e *Entity, controls protocol.Controls, steps protocol.Length) {
	w.ground = footing{w, &e.recent}
	w.mover.Step(&w.ground, &e.Body, move.Sizes[e.Kind], controls, steps)
}

// moved brings the octree and the entity's cells up to date with its body.
func (w *World) moved(e *Entity) {
	w.bodies.Move(e.item, e.box())
	ahead := e.Body.Pos
	ahead[1] += protocol.Metre
	for axis, v := range e.Body.Velocity {
		if axis != 1 || max(v, -v)*leadSteps > maxLead { // a jump is not worth following
			ahead[axis] += min(max(v*leadSteps, -maxLead), maxLead)
		}
	}
	if centre := ahead.Block(); centre != e.centre {
		e.centre = centre
		for event := range e.loader.Update(centre) {
			w.load(e, event)
		}
	}
}

// Slice advances the next few entities by a tick. After the last of them the tick ends.
type Slice struct{}

func (Slice) apply(w *World) {
	if w.paused {
		return
	}
	i, _ := w.index(w.cursor + 1)
	w.warm(w.entities[i:min(i+sliceEntities, len(w.entities))])
	for range sliceEntities {
		if i == len(w.entities) {
			w.cursor = 0
			w.tick, w.dayTick = w.tick+1, (w.dayTick+1)%protocol.DayTicks
			w.settle()
			w.mods.Tick()
			w.emit(Event{Kind: Ticked})
			return
		}
		e := w.entities[i]
		w.cursor = e.ID
		switch {
		case e.Player != nil:
			w.tickPlayer(e)
		case e.drop != nil:
			w.tickDrop(e)
		case !w.tickMob(e):
			Remove{e.ID}.apply(w)
		}
		i++
		if i > len(w.entities) || w.entities[i-1] != e { // some have gone
			i, _ = w.index(e.ID + 1)
		}
	}
}

// warm reads the ground under some mobs ahead of their steps. Scattered over a wide land, each would
// wait for memory in turn; in this short loop they wait together.
func (w *World) warm(entities []*Entity) {
	for _, e := range entities {
		at := e.Body.Pos.Block()
		if c := e.recent[parity(at.Cell(0))]; e.Player == nil && c != nil && c.ground != nil {
			w.warmth += c.ground.Sample(at)
		}
	}
}
