package sim

import (
	"slices"

	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/terrain"
)

// neighbourhood returns a place and the six beside it.
func neighbourhood(at terrain.BlockPos) [7]terrain.BlockPos {
	return [...]terrain.BlockPos{
		at, at.Offset(0, 1, 0), at.Offset(0, -1, 0),
		at.Offset(1, 0, 0), at.Offset(-1, 0, 0), at.Offset(0, 0, 1), at.Offset(0, 0, -1),
	}
}

// react tells the blocks around each change of it. What they change in turn is told of too, for up to
// maxReactions more changes. Mods are asked about those beforehand, so [World.foresee] must agree with it,
// but for the poses of blocks that join, which they are not asked about.
func (tx *Tx) react() {
	limit := len(tx.record.Changes) + maxReactions
	joins := joining{tx: tx, own: tx.record.Changes[tx.reacted:]}
	for tx.reacted < min(len(tx.record.Changes), limit) {
		change := tx.record.Changes[tx.reacted]
		tx.reacted++
		tx.keepWhole(change)
		joins.follow(change)
		tx.announce(change)
		now, _ := tx.w.block(change.At)
		tx.notify(change.At, losesSupport(change.Before, now))
	}
}

// announce runs the Went and Came hooks of a change.
func (tx *Tx) announce(change terrain.Change) {
	if !poses.Alike(change.Before, change.After) {
		tx.origin = change.At
		tx.runHooks(wentHook, change.At, change.Before)
		tx.runHooks(cameHook, change.At, change.After)
	}
}

// losesSupport reports whether what rests on a place falls when the block there changes so.
func losesSupport(before, after terrain.Block) bool {
	return len(before.Info().Boxes) > 0 && after.Has(terrain.Replaceable) && !poses.Alike(before, after)
}

// keepWhole adds the missing parts of a block that has been set, and removes what is left of the one it replaced.
func (tx *Tx) keepWhole(change terrain.Change) {
	table := &tx.w.behaviours
	now, _ := tx.w.block(change.At)
	if len(table.of(change.Before))+len(table.of(now)) == 0 {
		return
	}
	tx.origin = change.At
	parts := table.parts(change.At, now)
	for _, old := range table.parts(change.At, change.Before) {
		if tx.Block(old.At) == old.Block && !slices.Contains(parts, old) && tx.Check(old.At) == nil {
			tx.Set(old.At, terrain.Air)
		}
	}
	for _, part := range parts {
		if tx.Replaceable(part.At) && tx.Check(part.At) == nil {
			tx.Set(part.At, part.Block)
		}
	}
}

// notify runs the NeighbourChanged hooks around a place. If what was there has gone, the blocks that
// rested on it break.
func (tx *Tx) notify(changed terrain.BlockPos, gone bool) {
	table := &tx.w.behaviours
	for _, at := range neighbourhood(changed) {
		block, _ := tx.w.block(at)
		behaviours := table.of(block)
		if len(behaviours) == 0 {
			continue
		}
		tx.origin = changed
		if gone && table.falls(at, changed, tx.w.block) {
			tx.fall(at)
			continue
		}
		tx.origin = at
		for _, behaviour := range behaviours {
			if behaviour.NeighbourChanged != nil {
				behaviour.NeighbourChanged(tx, at)
			}
		}
	}
}

// fall breaks a block that has lost its support, unless it may not be changed. If its data is still on the disk, that
// waits for a tick, before which the data is read.
func (tx *Tx) fall(at terrain.BlockPos) {
	switch {
	case !tx.w.lacksData(at):
		_ = tx.dig(at, "")
	case tx.Check(at) == nil:
		tx.Schedule(at, 1)
	}
}
