package history

import (
	"context"
	"slices"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/terrain"
)

// Undo takes back one of a player's bulk edits and what followed from it, within a box that holds the edit's. It
// spares each block that has changed since, and each chest or sign that now holds something else. It returns how many
// blocks changed, and whether anything did.
func (e *Editor) Undo(
	ctx context.Context, author, player string, done *sim.Reversal, within terrain.Box,
) (blocks int, changed bool, err error) {
	u := newUndoing(e.Rules, done, within)
	b := Bulk{
		Bulk:      cells.Bulk{Author: author, Cells: u.cells(), Box: &done.Box, Paint: u.paint},
		LimitedAs: player, Stirs: done.Stirs, Data: u.data(), Joins: &Joins{Within: within, Keeps: true},
		undone: slices.Concat(done.Trail, done.FollowedTrail),
	}
	reserved := sim.Reserve{Box: &within, Cells: u.cellsBeyond(), Author: player, Edits: &done.Box}
	defer e.Simulation.Release()
	if err := e.Simulation.Reserve(reserved); err != nil {
		return 0, false, err
	}
	u.saved, err = e.BlockData().In(ctx, e.Rules, within)
	if err != nil {
		return 0, false, err
	}
	return e.editReserved(ctx, b, reserved)
}

// undoing is a bulk edit on its way back.
type undoing struct {
	rules  Rules
	within terrain.Box
	// bulk is the edit's change to each cell, and followed what nature has done there since because of it.
	bulk     map[terrain.CellPos]*terrain.BulkChange
	followed map[terrain.CellPos][]terrain.Change
	trail    map[terrain.CellPos][]trail.Entry
	// left is the digest of each value that the edit set, and saved is the values as they are now.
	left  map[string]uint64
	saved map[terrain.BlockPos][]byte
}

func newUndoing(rules Rules, done *sim.Reversal, within terrain.Box) *undoing {
	u := &undoing{
		rules: rules, within: within, bulk: map[terrain.CellPos]*terrain.BulkChange{},
		followed: map[terrain.CellPos][]terrain.Change{}, trail: map[terrain.CellPos][]trail.Entry{},
		left: map[string]uint64{},
	}
	for _, change := range done.Changes {
		u.bulk[change.At.Cell(0)] = change.Bulk
	}
	for _, change := range done.Followed {
		u.followed[change.At.Cell(0)] = append(u.followed[change.At.Cell(0)], change)
	}
	for _, entry := range slices.Concat(done.Trail, done.FollowedTrail) {
		if contents.IsMemoKey(entry.Key) {
			continue
		}
		u.trail[entry.At.Cell(0)] = append(u.trail[entry.At.Cell(0)], entry)
		u.left[entry.Key] = entry.After
	}
	return u
}

// cells returns those that it may touch. Some may be there twice.
func (u *undoing) cells() (all []terrain.CellPos) {
	for pos := range u.bulk {
		all = append(all, pos)
	}
	for pos := range u.trail {
		all = append(all, pos)
	}
	return append(all, u.cellsBeyond()...)
}

// cellsBeyond returns those in which anything followed, in order.
func (u *undoing) cellsBeyond() (all []terrain.CellPos) {
	for pos := range u.followed {
		all = append(all, pos)
	}
	slices.SortFunc(all, sim.CompareCells)
	return all
}

// data returns what the blocks held before the edit. That is the first value among a place's entries.
func (u *undoing) data() map[terrain.BlockPos][]byte {
	data := map[terrain.BlockPos][]byte{}
	for _, entries := range u.trail {
		for _, entry := range entries {
			if data[entry.At] == nil {
				data[entry.At] = entry.Before
			}
		}
	}
	return data
}

func (u *undoing) paint(pos terrain.CellPos, now, patch *terrain.Cell) error {
	then, origin := now.Clone(), pos.Origin()
	takeBack := func(x, y, z int, before, after terrain.Block) {
		block := then.At(x, y, z)
		if poses.Same(block, after) && !u.wouldLose(origin.Offset(int32(x), int32(y), int32(z)), block, before) {
			then.Set(x, y, z, before)
			patch.Set(x, y, z, before)
		}
	}
	for _, change := range slices.Backward(u.followed[pos]) {
		x, y, z := change.At.Local(0)
		if u.within.Contains(change.At) || u.rules.DataKey(change.At, then.At(x, y, z)) == "" {
			takeBack(x, y, z, change.Before, change.After)
		}
	}
	var touched, within terrain.Mask
	if change := u.bulk[pos]; change != nil {
		before, after, err := unpack(change)
		if err != nil {
			return err
		}
		after.Select(&touched, func(b terrain.Block) bool { return b != terrain.Keep })
		u.within.Mask(&within, pos)
		touched.And(&within)
		eachIn(&touched, func(x, y, z int) { takeBack(x, y, z, before.At(x, y, z), after.At(x, y, z)) })
	}
	// Where the edit changed only what a block holds, the block is set as it is, so that its data goes back.
	for _, entry := range u.trail[pos] {
		x, y, z := entry.At.Local(0)
		block := now.At(x, y, z)
		stays := !(*blockSet)(&touched).has(x, y, z) && u.rules.DataKey(entry.At, block) == entry.Key
		if stays && entry.After == trail.Digest(u.saved[entry.At]) {
			patch.Set(x, y, z, block)
		}
	}
	return nil
}

// wouldLose reports whether putting an earlier block back would lose something that the edit did not leave there.
func (u *undoing) wouldLose(at terrain.BlockPos, block, earlier terrain.Block) bool {
	value, holds := u.saved[at]
	if !holds {
		return false
	}
	key := u.rules.DataKey(at, block)
	left, set := u.left[key]
	staysAsItIs := !set && key == u.rules.DataKey(at, earlier)
	return !staysAsItIs && trail.Digest(value) != left
}
