package history

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A rollback is one bulk edit if it fits these limits. A larger one is made in parts, so any history can be
// rolled back in bounded memory.
var (
	partCells = cells.MaxBulkCells
	partSteps = 1 << 16
)

// rollback takes back what one author has done since a time.
type rollback struct {
	*Editor
	author string
	since  time.Time
	// undoer is the author of the rollback itself. What comes back when a rollback is undone is its first
	// author's again, so each of the two is the other's undoer.
	undoer string
	// debtor is the one of the two that is no rollback.
	debtor string
	// from is the revision of the author's first change in that time.
	from store.Revision
	// latest is the newest revision from before the rollback began.
	latest store.Revision
	// unsteady is the places that are to tick once the part under way is taken back.
	unsteady []terrain.BlockPos
}

// Rollback takes back what an author has done since a time, and all that followed from it, but for the blocks
// that others have edited since. It returns how many blocks changed. To undo a rollback, roll back its own
// author: [names.RollbackPrefix], and then the first one.
func (e *Editor) Rollback(ctx context.Context, author string, since time.Time) (blocks int, err error) {
	r := &rollback{Editor: e, author: author, since: since, from: math.MaxInt64}
	r.undoer, r.debtor = names.RollbackPrefix+author, author
	if first, undoing := strings.CutPrefix(author, names.RollbackPrefix); undoing {
		r.undoer, r.debtor = first, first
	}
	// Once the author is halted, the cells that they have touched are all that they will.
	halted := sim.Reserve{Halts: []string{author}}
	defer e.Simulation.Release()
	if err := e.Simulation.Reserve(halted); err != nil {
		return 0, err
	}
	for more := true; more; {
		halted.Cells, more, err = r.nextPart(ctx, halted.Cells)
		if err != nil || len(halted.Cells) == 0 {
			return blocks, err
		}
		if err := e.Simulation.Reserve(halted); err != nil {
			return blocks, err
		}
		changed, err := r.takeBack(ctx, halted.Cells)
		if err != nil {
			return blocks, err
		}
		blocks += changed
	}
	return blocks, nil
}

func (r *rollback) isOwn(author string) bool {
	cause, _ := names.Cause(author)
	return cause == r.author
}

// nextPart returns the cells that the author has touched, in order, from after those of the last part.
func (r *rollback) nextPart(
	ctx context.Context, last []terrain.CellPos,
) (part []terrain.CellPos, more bool, err error) {
	steps := map[terrain.CellPos]int{} // how many the trail has in each cell
	var beyond *terrain.CellPos        // the first that there is no room for
	note := func(at terrain.BlockPos, count int) {
		pos := at.Cell(0)
		done := len(last) > 0 && sim.CompareCells(pos, last[len(last)-1]) <= 0
		if done || beyond != nil && sim.CompareCells(pos, *beyond) >= 0 {
			return
		}
		steps[pos] += count
		if len(steps) > 2*partCells {
			sorted := slices.SortedFunc(maps.Keys(steps), sim.CompareCells)
			beyond = &sorted[partCells]
			for _, pos := range sorted[partCells:] {
				delete(steps, pos)
			}
		}
	}
	logErr := r.Store.Recent(r.since, func(record store.Record) bool {
		if len(last) == 0 {
			r.latest = max(r.latest, record.Revision)
		}
		if r.isOwn(record.Author) {
			r.from = min(r.from, record.Revision)
			for i := range record.Changes {
				note(record.Changes[i].At, 0)
			}
		}
		return ctx.Err() == nil
	})
	trailErr := followTrail(ctx, r.Store, r.author, r.since, func(s *step) error {
		note(s.At, 1)
		return nil
	})
	total := 0
	for _, pos := range slices.SortedFunc(maps.Keys(steps), sim.CompareCells) {
		if len(part) == partCells || total >= partSteps {
			break
		}
		part = append(part, pos)
		total += steps[pos]
	}
	return part, beyond != nil || len(part) < len(steps), cmp.Or(logErr, trailErr, ctx.Err())
}

// takeBack rolls back some cells that are reserved.
func (r *rollback) takeBack(ctx context.Context, part []terrain.CellPos) (int, error) {
	places, err := r.placesIn(ctx, part)
	if err != nil {
		return 0, err
	}
	command := sim.Bulk{Rollback: &sim.Rollback{Of: r.author, From: protocol.Revision(r.from), Debtor: r.debtor}}
	patches := map[terrain.CellPos]terrain.Packed{}
	for group := range slices.Chunk(part, groupCells) {
		unwound, err := r.unwind(ctx, group, places)
		if err != nil {
			return 0, err
		}
		if err := r.spareHolders(ctx, unwound); err != nil {
			return 0, err
		}
		keepThingsWhole(r.Rules, unwound)
		for _, pos := range group {
			r.noteRestored(unwound[pos], command.Rollback)
			patches[pos] = unwound[pos].patch.Pack()
			unwound[pos].noteBlocks()
		}
	}
	command.Rollback.Ticks = r.unsteady
	r.unsteady = nil
	if err := r.retrace(ctx, places, &command); err != nil {
		return 0, err
	}
	paint := func(pos terrain.CellPos, _, patch *terrain.Cell) error { return patches[pos].Unpack(patch) }
	edit, err := r.rejoined(ctx, cells.Bulk{Author: r.undoer, Cells: part, Paint: paint})
	if err != nil {
		return 0, err
	}
	return r.commit(ctx, edit, command)
}
