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

// Rouse adds a creature that is kept, standing on the block at a place, and tells the players around. It returns why
// it cannot: there is no room, or another of its kind is near.
func (tx *Tx) Rouse(name string, on terrain.BlockPos) error {
	w := tx.w
	kind, err := w.kindNamed(name)
	if err != nil {
		return err
	}
	feet, size := protocol.Standing(on), w.species[kind].size()
	feet[1] += move.Height(tx.Block(on))
	if !w.hasRoomFor(size, feet) {
		feet = protocol.Standing(on.Offset(0, 1, 0)) // a low block may be sunk in a floor
	}
	switch {
	case w.hasKindNear(kind, feet):
		return errors.New(words.One(name) + " is awake already")
	case !w.hasRoomFor(size, feet):
		return errors.New("there is no room for " + words.One(name) + "; clear the space above and around")
	}
	if err := tx.Summon(name, feet); err != nil {
		return err
	}
	isPlayer := func(e *Entity) bool { return e.Player != nil }
	for _, player := range w.near(&Entity{Body: protocol.Body{Pos: feet}}, rousedDistance, isPlayer) {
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

// hasRoomFor reports whether a body with its feet at a place is among blocks that have arrived, and in none of them.
func (w *World) hasRoomFor(size move.Size, feet protocol.Vec) bool {
	body := size.Box(feet)
	low := movedBy(feet, protocol.Vec{-size.HalfWidth, 0, -size.HalfWidth}).Block()
	high := movedBy(feet, protocol.Vec{size.HalfWidth, size.Height, size.HalfWidth}).Block()
	for at := low; at.Y <= high.Y; at.Y++ {
		for at.Z = low.Z; at.Z <= high.Z; at.Z++ {
			for at.X = low.X; at.X <= high.X; at.X++ {
				block, loaded := w.block(at)
				overlaps := func(part terrain.Extent) bool { return move.PartBox(at, part).Overlaps(body) }
				if !loaded || slices.ContainsFunc(block.Info().Collision, overlaps) {
					return false
				}
			}
		}
	}
	return true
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
