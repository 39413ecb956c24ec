package history

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// A rollback brings blocks back in the poses that they had. Where it meets what others have changed since, those may no
// longer fit, and nor may the others' blocks. The blocks there are joined afresh.

// maxSharedCells bounds the cells with others' changes that one part of a rollback looks at.
const maxSharedCells = 4096

// rejoining is that work, for one part.
type rejoining struct {
	joiner
	// others is the blocks in and beside the part that others have changed since the author began.
	others map[terrain.CellPos]*blockSet
}

// rejoined returns a part of a rollback with the joining added. It reserves the cells beside the part that this needs.
func (r *rollback) rejoined(ctx context.Context, part cells.Bulk) (cells.Bulk, error) {
	others, err := r.changedByOthers(ctx, part.Cells)
	if err != nil || len(others) == 0 {
		return part, err
	}
	j, own := &rejoining{others: others}, onlyIn(part.Cells, part.Paint)
	shared := slices.DeleteFunc(withNeighbours(slices.Collect(maps.Keys(others))), func(pos terrain.CellPos) bool {
		return others[pos] == nil && !includes(part.Cells, pos)
	})
	part.Cells = sortedCells(slices.Concat(part.Cells, shared))
	part.Look = func(ctx context.Context, cache *cells.Cache) error {
		return j.lookAt(ctx, cache, withNeighbours(shared), own)
	}
	part.Paint = then(own, onlyIn(shared, j.rejoin))
	return part, r.Simulation.Reserve(sim.Reserve{Cells: part.Cells, Halts: []string{r.author}})
}

// changedByOthers returns the blocks in and beside some cells that others have changed since the author began.
func (r *rollback) changedByOthers(ctx context.Context, part []terrain.CellPos) (map[terrain.CellPos]*blockSet, error) {
	changed := map[terrain.CellPos]*blockSet{}
	nearPart := func(box terrain.Box) bool {
		for pos := range terrain.BoxOf(box.Min.Offset(-1, -1, -1), box.Max.Offset(1, 1, 1)).Cells() {
			if includes(part, pos) {
				return true
			}
		}
		return false
	}
	note := func(c *terrain.Change) {
		if isJoining(c) && c.Before.Info().Corner == c.After.Info().Corner {
			return // nothing follows another's links
		}
		const last = terrain.CellSize - 1
		pos, box := c.At.Cell(0), terrain.BoxOf(c.At, c.At)
		if c.Bulk != nil {
			box = terrain.BoxOf(pos.Origin(), pos.Origin().Offset(last, last, last))
		}
		if !nearPart(box) || changed[pos] == nil && len(changed) == maxSharedCells {
			return
		}
		changed[pos] = cmp.Or(changed[pos], new(blockSet))
		eachChanged(c, func(at terrain.BlockPos, _ terrain.Block) { changed[pos].add(at.Local(0)) })
	}
	err := r.Store.Recent(r.since, func(record store.Record) bool {
		isEarlierPart := record.Author == r.undoer && record.Revision > r.latest
		if record.Revision > r.from && !r.isOwn(record.Author) && !isEarlierPart {
			for i := range record.Changes {
				note(&record.Changes[i])
			}
		}
		return record.Revision > r.from && ctx.Err() == nil
	})
	return changed, cmp.Or(err, ctx.Err())
}

// rejoin gives new poses to the blocks of a painted cell that touch both the rollback and a change by another.
func (j *rejoining) rejoin(pos terrain.CellPos, now, patch *terrain.Cell) error {
	var places, painted terrain.Mask
	now.Select(&places, poses.Joins)
	patch.Select(&painted, poses.Joins)
	for i := range places {
		places[i] |= painted[i]
	}
	v := view{j.now.Around(pos), j.patches.Around(pos)}
	eachIn(&places, func(x, y, z int) {
		if j.isSeam(v, pos, x, y, z) {
			patch.Set(x, y, z, v.joined(x, y, z))
		}
	})
	return nil
}

// isSeam reports whether the rollback changes a block that decides the pose of one, and another has changed one too.
func (j *rejoining) isSeam(v view, pos terrain.CellPos, x, y, z int) bool {
	var restored, changed bool
	look := func(x, y, z int) {
		at := pos.Origin().Offset(int32(x), int32(y), int32(z))
		restored = restored || v.after(x, y, z) != v.now(x, y, z)
		changed = changed || j.others[at.Cell(0)].has(at.Local(0))
	}
	look(x, y, z)
	for _, offset := range poses.Followed(v.after(x, y, z)) {
		look(x-int(offset[0]), y-int(offset[1]), z-int(offset[2]))
	}
	return restored && changed
}

// includes reports whether a cell is among some that are in order.
func includes(sorted []terrain.CellPos, pos terrain.CellPos) bool {
	_, found := slices.BinarySearchFunc(sorted, pos, sim.CompareCells)
	return found
}

func sortedCells(all []terrain.CellPos) []terrain.CellPos {
	slices.SortFunc(all, sim.CompareCells)
	return slices.Compact(all)
}

// withNeighbours returns some cells and all those in the world that touch them, in order.
func withNeighbours(some []terrain.CellPos) (all []terrain.CellPos) {
	for _, pos := range some {
		for i := range int32(27) {
			if near := pos.Offset(i%3-1, i/3%3-1, i/9-1); near.InWorld() {
				all = append(all, near)
			}
		}
	}
	return sortedCells(all)
}
