package sim

import (
	"terrace.example/terrace/internal/world/route"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A wild animal becomes a kept one when someone has shown that they want it: they have tended it, shut it in, or led
// it for a while, to a fence or into their area.

const (
	// An animal is shut in if it cannot get penRadius away, which is within the cells that it holds.
	penRadius = 12
	// One that has been led looks every ledTicks whether it is, and any other every unledTicks.
	ledTicks, unledTicks = protocol.TicksPerSecond, 3 * protocol.TicksPerSecond
	// One that has followed for keptAfterFollowing is kept wherever it is, as its pen may be too wide for it to see.
	keptAfterFollowing = 5 * protocol.TicksPerSecond
)

// isBarrier reports whether a block is one that pens are made of: a fence, a wall, a gate or a door.
func isBarrier(block terrain.Block) bool {
	joint := block.Info().Joint
	fencing := joint == terrain.FenceJoint || joint == terrain.WallJoint || joint == terrain.GateJoint
	return fencing || block.Shape() == terrain.ShapeDoor
}

// tickLivestock keeps a wild animal that has been penned. It saves a kept one that has come to another block while
// it is led or from a gateway, so that a crash cannot put it back outside a gate that was shut behind it.
func (w *World) tickLivestock(e *Entity, from terrain.BlockPos) {
	m, moved := &e.mind, e.Body.Pos.Block() != from
	if m.errand == following {
		m.followed++
	}
	switch {
	case !w.maySave():
	case e.kept != nil:
		if moved && (m.errand == following || w.blockNear(e, from).Has(terrain.Usable)) {
			w.saveCreature(e)
		}
	case m.wild && w.isWanted(e, moved):
		w.tame(e)
	}
}

// isWanted reports whether a wild animal is to be kept. Moved is set if it has just come to another block.
func (w *World) isWanted(e *Entity, moved bool) bool {
	m := &e.mind
	if m.errand == following && (m.followed >= keptAfterFollowing || moved && w.isAtFarm(e)) {
		return true
	}
	every := protocol.Tick(unledTicks)
	if m.followed > 0 {
		every = ledTicks
	}
	return w.isTurnOf(e, every) && w.maySearch() && w.isPenned(e)
}

// isAtFarm reports whether an animal is beside a barrier, or in an area.
func (w *World) isAtFarm(e *Entity) bool {
	at := e.Body.Pos.Block()
	for i := range int32(9) {
		if isBarrier(w.blockNear(e, at.Offset(i%3-1, 0, i/3-1))) {
			return true
		}
	}
	return w.areas.At(at) != nil
}

// isPenned reports whether an animal is shut in by someone's doing: it was led there, or there are barriers about.
func (w *World) isPenned(e *Entity) bool {
	if !e.species.Livestock || w.keptCount >= maxKept || w.lacksGround(e) {
		return false
	}
	at := e.Body.Pos.Block()
	low, high := at.Offset(-penRadius, -1, -penRadius), at.Offset(penRadius, 1, penRadius)
	meant := e.mind.followed > 0 || w.cellsHave(low, high, isBarrier)
	return meant && w.isShutIn(e, e.species, e.Body.Pos)
}

// isShutIn reports whether a creature is a walker that could not get away from a place near an entity.
func (w *World) isShutIn(near *Entity, s *Species, at protocol.Vec) bool {
	walker := route.Traveller{Size: s.size(), Drop: safeFall}
	return s.Medium == Land && !w.herds.finder.Escapes(w.groundOf(near), walker, at, penRadius*protocol.Metre)
}

// tame keeps a wild creature, if the world has room and can save.
func (w *World) tame(e *Entity) {
	Creature{w: w, e: e}.Record(func(tx *Tx) {
		if tx.adopt(e) == nil {
			tx.recordCreature(e)
		}
	})
}

// adopt makes a kept creature of one that is not. The caller records it.
func (tx *Tx) adopt(e *Entity) error {
	w, wild, habitat := tx.w, e.mind.wild, e.mind.habitat
	if w.keptCount >= maxKept {
		return errFullWorld
	}
	k := &keptCreature{key: tx.newCreatureKey(), kind: e.Kind, id: e.ID, entity: e}
	k.state = savedCreature{Kind: e.species.Name, Added: e.species.added, By: e.mind.spawner}
	w.keptCount++
	e.kept = k
	w.setWild(e, false)
	values := e.mind.values
	tx.onUndo(func() {
		if k.entity == nil {
			w.forget(k)
			return
		}
		w.keptCount--
		k.entity.kept = nil
		m := &k.entity.mind
		m.habitat, m.spawner, m.values = habitat, k.state.By, values
		w.setWild(k.entity, wild)
	})
	for _, d := range values {
		tx.setValue(e.beast(), d.Key, d.Value)
	}
	return nil
}

func (w *World) setWild(e *Entity, wild bool) {
	switch {
	case wild && !e.mind.wild:
		w.wild++
	case !wild && e.mind.wild:
		w.wild--
	}
	e.mind.wild = wild
}
