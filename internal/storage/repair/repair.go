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
		return r, errors.New("a world is repaired in a folder; move it to one with world copy, repair that, and copy it back under a new name")
	}
	r.Original, err = store.Repair(ctx, at.Dir, func(world *store.Salvage) error {
		r.Lost = world.Losses[:min(len(world.Losses), maxListed)]
		return cells.Use(rt, world, "", func(cells *cells.Cache) error { return rebuild(ctx, world, cells) })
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

func rebuild(ctx context.Context, world *store.Salvage, cells *cells.Cache) error {
	// To fold a change of nothing takes a cell that was kept up to the coarse levels.
	var touch store.Record
	for pos := range world.Kept {
		touch.Changes = append(touch.Changes, terrain.Change{At: pos.Origin(), Bulk: &terrain.BulkChange{After: terrain.Packed{Palette: []terrain.Block{terrain.Keep}}}})
	}
	cells.Add([]store.Record{touch})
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
		cells.Add(records)
		if bytes > rebuildBytes {
			bytes = 0
			return cells.FoldAll()
		}
		return errors.Join(cells.CatchUp(), ctx.Err())
	})
	if err != nil {
		return err
	}
	if err := cells.FoldAll(); err != nil {
		return err
	}
	gen, err := terrain.NewGenerator(world.Info().Recipe)
	if err != nil {
		return err
	}
	last := store.Record{Revision: world.Info().Revision + 1, Time: time.Now()}
	for pos := range edited {
		sum, err := cellDigest(world, gen, pos, nil)
		if err != nil {
			return err
		}
		last.Digest += sum
	}
	return world.Append([]store.Record{last})
}
