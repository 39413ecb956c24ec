package repair

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// Repair checks a world, and if it is damaged puts in its place one made of all that can be read.
// Cells come from the log, and where that has gaps, from the cells that are sound.
func Repair(ctx context.Context, rt *runtime.Runtime, at store.Location) (*Report, error) {
	r, err := Check(ctx, at)
	if err != nil || r.OK {
		return r, err
	}
	if at.URL != "" {
		return r, errors.New("a world is repaired in a folder; " +
			"move it to one with world copy, repair that, and copy it back under a new name")
	}
	r.Original, err = store.Repair(ctx, at.Dir, func(world *store.Salvage) error {
		r.Lost = world.Losses[:min(len(world.Losses), maxListed)]
		return cells.Use(rt, world, "", func(cache *cells.Cache) error { return rebuild(ctx, world, cache) })
	})
	if err != nil {
		return r, fmt.Errorf("cannot repair %v: %w", at, err)
	}
	after, err := Check(ctx, at)
	if err == nil && !after.OK {
		err = errors.New("after the repair, " + after.Damaged[0])
	}
	r.OK, r.Cells, r.Changes = err == nil, after.Cells, after.Changes
	return r, err
}

// rebuildBytes is how much of the log's bulk edits is folded at once.
const rebuildBytes = 64 << 20

// rebuild makes a salvage's cells from its log, and then gives it the digest of what they hold.
func rebuild(ctx context.Context, world *store.Salvage, cache *cells.Cache) error {
	// Folding an empty change in each cell that was kept makes its coarse levels again.
	var touch store.Record
	for pos := range world.Kept {
		nothing := &terrain.BulkChange{After: store.Unedited}
		touch.Changes = append(touch.Changes, terrain.Change{At: pos.Origin(), Bulk: nothing})
	}
	cache.Add([]store.Record{touch})
	edited, bytes := maps.Clone(world.Kept), 0
	err := world.Replay(func(records []store.Record) error {
		for i, r := range records {
			records[i].Changes = slices.DeleteFunc(r.Changes, func(c terrain.Change) bool {
				edited[c.At.Cell(0)] = true
				if c.Bulk != nil {
					bytes += len(c.Bulk.Before.Body) + len(c.Bulk.After.Body)
				}
				return r.Revision <= world.Before.Folded && world.Kept[c.At.Cell(0)]
			})
		}
		cache.Add(records)
		if bytes > rebuildBytes {
			bytes = 0
			return cache.FoldAll()
		}
		return errors.Join(cache.CatchUp(), ctx.Err())
	})
	if err != nil {
		return err
	}
	if err := cache.FoldAll(); err != nil {
		return err
	}
	last := store.Record{Revision: world.Info().Revision + 1, Time: time.Now()}
	for pos := range edited {
		sum, err := cellDigest(world, cache.Generator(), pos, nil)
		if err != nil {
			return err
		}
		last.Digest += sum
	}
	return world.Append([]store.Record{last})
}
