package history

import (
	"context"
	"maps"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// holder is a block that has data now, such as a chest that is not empty. If the author made it and others have
// stored something in it, it counts as edited by them, as to take it away would lose that.
type holder struct {
	data restoredData
	// made is the revision at which the author made it, if they did.
	made store.Revision
}

// findHolders reads the data of the blocks in some cells.
func (r *rollback) findHolders(ctx context.Context, all map[terrain.CellPos]*unwinding) error {
	prefixes := map[string]bool{}
	for _, u := range all {
		addPrefixes(prefixes, r.Rules, u.now.Palette()...)
	}
	return r.BlockData().each(ctx, prefixes, maps.Keys(all), func(d sim.PlacedDatum) {
		u := all[d.At.Cell(0)]
		if u == nil {
			return
		}
		if block := u.now.At(d.At.Local(0)); r.Rules.DataKey(d.At, block) == d.Key {
			u.holders[d.At] = &holder{data: restoredData{block: block, key: d.Key, now: d.Value, then: d.Value}}
		}
	})
}

// noteMade notes the author's latest change that made a holder.
func (u *unwinding) noteMade(r *rollback, c *logged, at terrain.BlockPos, before, after terrain.Block) {
	h := u.holders[at]
	if h == nil || h.made != 0 {
		return
	}
	if r.Rules.DataKey(at, after) == h.data.key && r.Rules.DataKey(at, before) != h.data.key {
		h.made = c.revision
	}
}

// spareHolders keeps the blocks that hold something of others' from being taken away.
func (r *rollback) spareHolders(ctx context.Context, all map[terrain.CellPos]*unwinding) error {
	made := map[terrain.BlockPos]*holder{}
	for _, u := range all {
		for at, h := range u.holders {
			if h.made != 0 {
				made[at] = h
			}
		}
	}
	if len(made) == 0 {
		return nil
	}
	// What is left once the author's own steps are taken back is the others'.
	err := followTrail(ctx, r.Store, r.author, r.since, func(s *step) error {
		h := made[s.At]
		if h != nil && s.Key == h.data.key && s.Revision >= h.made && all[s.At.Cell(0)].places[s.At].counts(s) {
			h.data.stepBack(r.Rules, s)
		}
		return nil
	})
	for at, h := range made {
		if h.data.then != nil {
			all[at.Cell(0)].leave(at, h.made)
		}
	}
	return err
}
