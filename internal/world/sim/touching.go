package sim

import (
	"slices"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// blockNear is [World.block] for a place beside an entity, for which it is quicker. One that is not loaded is air.
func (w *World) blockNear(e *Entity, at terrain.BlockPos) terrain.Block {
	near := footing{w, &e.recent}
	if ground := near.Ground(at.Cell(0)); ground != nil {
		return ground.Cell().At(at.Local(0))
	}
	return terrain.Air
}

// treads reports whether an entity is a living body that stands on something.
func (e *Entity) treads() bool {
	alive := e.drop == nil && e.missile == nil && !e.Hidden && (e.Player == nil || !e.Player.dead())
	return alive && e.Body.Stance&protocol.OnGround != 0
}

// tread runs the Trodden hooks of the block that an entity's feet are in. What they do is nature's, because of it.
func (w *World) tread(e *Entity) {
	if !e.treads() {
		return
	}
	at := e.Body.Pos.Block()
	for _, behaviour := range w.behaviours.of(w.blockNear(e, at)) {
		if behaviour.Trodden == nil || !w.maySave() {
			continue
		}
		author := names.Nature // which no area trusts
		if e.Player != nil {
			author = e.Name
		}
		tx := w.beginNatural(cause{author: author})
		tx.origin, tx.heeds, tx.usesDoor = at, author, w.isOpenDoor(at)
		allowed := e.Player == nil || w.halted(e) == "" && (tx.usesDoor || e.Player.Privileges.Has(protocol.MayBuild))
		if allowed && tx.Check(at) == nil && (e.Player == nil || w.mayTread(e, at)) {
			behaviour.Trodden(tx, at)
			tx.finish()
		}
	}
}

// IsTrodden reports whether a player or a creature has its feet in a block.
func (tx *Tx) IsTrodden(at terrain.BlockPos) bool {
	w := tx.w
	w.nearby = w.bodies.AppendInBox(w.nearby[:0], move.BlockBox(at, 1))
	return slices.ContainsFunc(w.nearby, func(e *Entity) bool { return e.treads() && e.Body.Pos.Block() == at })
}
