package sim

import (
	"errors"
	"slices"

	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// rousedDistance is how far apart two of a kind are roused at least, and how far away players hear of it.
const rousedDistance = 32 * protocol.Metre

// Rouse adds a built-in creature that is kept, standing on the block at a place, and tells the players around. It
// returns why it cannot: there is no room, or another of its kind is near.
func (tx *Tx) Rouse(name string, on terrain.BlockPos) error {
	w := tx.w
	kind, err := w.kindNamed(terrain.OwnPrefix + name)
	if err != nil {
		return err
	}
	probe := &Entity{Body: protocol.Body{Pos: protocol.Standing(on)}}
	fits := func() bool { return w.herds.finder.Fits(w.groundOf(probe), w.species[kind].size(), probe.Body.Pos) }
	probe.Body.Pos[1] += move.Height(tx.Block(on))
	if !fits() {
		probe.Body.Pos = protocol.Standing(on.Offset(0, 1, 0)) // a low block may be sunk in a floor
	}
	switch {
	case w.hasKindNear(kind, probe.Body.Pos):
		return errors.New(words.One(name) + " is awake already")
	case !fits():
		return errors.New("there is no room for " + words.One(name) + "; clear the space above and around")
	}
	if err := tx.summon(name, probe.Body.Pos); err != nil {
		return err
	}
	isPlayer := func(e *Entity) bool { return e.Player != nil }
	for _, player := range w.near(probe, rousedDistance, isPlayer) {
		w.tell(player, words.One(name)+" has woken")
	}
	return nil
}

// hasKindNear reports whether a creature of a kind is within rousedDistance of a place, dormant or not.
func (w *World) hasKindNear(kind protocol.EntityKind, at protocol.Vec) bool {
	dormant := w.dormant.AppendInBox(nil, boxAround(at, rousedDistance))
	return slices.ContainsFunc(dormant, func(k *keptCreature) bool { return k.kind == kind }) ||
		slices.ContainsFunc(w.around(at, rousedDistance), func(e *Entity) bool { return e.Kind == kind })
}

// Amend is for a Placed hook. If a player in survival has placed the block, it gives that another state, as though they
// had named it. So history never holds the first, and no rollback brings it back.
func (tx *Tx) Amend(at terrain.BlockPos, state terrain.Block) {
	if tx.record.By == nil || !tx.survival() {
		return
	}
	for i, change := range slices.Backward(tx.record.Changes) {
		if change.At == at {
			tx.record.Changes[i].After = state
			tx.w.cell(at.Cell(0)).ground.Set(at, state)
			return
		}
	}
}
