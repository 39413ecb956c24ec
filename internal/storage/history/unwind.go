package history

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"strings"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

const (
	// groupCells is how many cells are unwound in one pass over the log. Each takes some 50 KB meanwhile.
	groupCells = 1024
	// The log is read batchChanges at a time, and a change to a whole cell counts as bulkWeight.
	batchChanges, bulkWeight = 1 << 15, 1 << 8
	// maxUnsteady bounds the places that a rollback has tick again.
	maxUnsteady = 4096
)

type blockSet terrain.Mask

func (s *blockSet) add(x, y, z int) { s[z*terrain.CellSize+x] |= 1 << y }

func (s *blockSet) has(x, y, z int) bool { return s != nil && s[z*terrain.CellSize+x]>>y&1 != 0 }

// eachIn calls visit for every block of a set.
func eachIn(set *terrain.Mask, visit func(x, y, z int)) {
	for i, column := range set {
		for ; column != 0; column &= column - 1 {
			visit(i%terrain.CellSize, bits.TrailingZeros32(column), i/terrain.CellSize)
		}
	}
}

// logged is a change, with its record's author, revision and time.
type logged struct {
	terrain.Change
	author   string
	revision store.Revision
	unixMS   int64
}

// unwinding is one cell, on its way back through its changes.
type unwinding struct {
	origin terrain.BlockPos
	// now is the cell as it is, then is the cell before the changes so far, and patch is what is to be restored.
	now, then, patch *terrain.Cell
	// stopped is the blocks that another has edited since, and that therefore go back no further.
	stopped blockSet
	// touched is the blocks that anyone else, or a rollback, has changed since.
	touched blockSet
	// shared is those where some change of the author's may therefore stay.
	shared blockSet
	// reposed is the blocks that another has since joined, opened or switched.
	reposed blockSet
	// rolledBack is the blocks whose edits by an author have been undone already, and so stop nothing.
	rolledBack map[string]*blockSet
	// returnedTo is what earlier rollbacks of this author put back, at the blocks where the changes that they
	// undid are still to come. It is nil until there is one.
	returnedTo *terrain.Cell
	places     map[terrain.BlockPos]*place
	holders    map[terrain.BlockPos]*holder
	// batch is the changes that have been read, and not yet unwound.
	batch []logged
}

// unwind takes some cells back through the log.
func (r *rollback) unwind(
	ctx context.Context, group []terrain.CellPos, places placesByCell,
) (map[terrain.CellPos]*unwinding, error) {
	all := map[terrain.CellPos]*unwinding{}
	for _, pos := range group {
		all[pos] = &unwinding{
			origin:     pos.Origin(),
			patch:      terrain.NewCell(terrain.Keep),
			rolledBack: map[string]*blockSet{},
			places:     places[pos],
			holders:    map[terrain.BlockPos]*holder{},
		}
	}
	err := r.Cells.Visit(ctx, "roll back", slices.Values(group), func(pos terrain.CellPos, now *terrain.Cell) {
		all[pos].now = now.Clone()
		all[pos].then = now.Clone()
	})
	if err == nil {
		err = r.findHolders(ctx, all)
	}
	if err != nil {
		return nil, err
	}
	weight := 0
	var failure error
	err = r.Store.Recent(r.since, func(record store.Record) bool {
		for _, change := range slices.Backward(record.Changes) {
			r.noteUnsteady(record.Author, &change, all)
			if u := all[change.At.Cell(0)]; u != nil {
				u.batch = append(u.batch, logged{change, record.Author, record.Revision, record.Time.UnixMilli()})
				weight++
				if change.Bulk != nil {
					weight += bulkWeight
				}
			}
		}
		if weight >= batchChanges {
			weight = 0
			failure = r.unwindBatches(ctx, all)
		}
		return failure == nil && ctx.Err() == nil
	})
	if err := cmp.Or(err, failure, ctx.Err()); err != nil {
		return nil, err
	}
	return all, r.unwindBatches(ctx, all)
}

// unwindBatches works off each cell's batch in a task of its own, behind input and ticks.
func (r *rollback) unwindBatches(ctx context.Context, all map[terrain.CellPos]*unwinding) error {
	results, started := make(chan error, len(all)), 0
	for _, u := range all {
		if len(u.batch) == 0 {
			continue
		}
		task := cells.TaskIn(ctx, "roll back")
		task.Run = func(turn *runtime.Turn) { results <- r.unwindBatch(turn, u) }
		handle := r.Runtime.Submit(task)
		if !handle.Accepted() {
			return cells.ErrClosed
		}
		started++
	}
	for range started {
		select {
		case err := <-results:
			if err != nil {
				return err
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (r *rollback) unwindBatch(turn *runtime.Turn, u *unwinding) error {
	for i := range u.batch {
		c := &u.batch[i]
		undo := u.undoer(r, c)
		if c.Bulk == nil {
			x, y, z := c.At.Local(0)
			undo(x, y, z, c.Before, c.After)
			continue
		}
		before, after, err := unpack(c.Bulk)
		if err != nil {
			return err
		}
		var touched terrain.Mask
		after.Select(&touched, func(b terrain.Block) bool { return b != terrain.Keep })
		eachIn(&touched, func(x, y, z int) { undo(x, y, z, before.At(x, y, z), after.At(x, y, z)) })
		carryOn := turn.Checkpoint()
		if !carryOn {
			return cells.ErrClosed
		}
	}
	u.batch = nil
	return nil
}

// undoer returns what to do about each block of a change. A block stops at another's edit, unless that was
// itself rolled back. It does not stop at nature's: water that has flowed into a pit is no reason to leave the pit.
// Nor does it stop at a change of pose alone, as when another's fence has joined it.
func (u *unwinding) undoer(r *rollback, c *logged) func(x, y, z int, before, after terrain.Block) {
	own := r.isOwn(c.author)
	_, natural := names.Cause(c.author)
	victim, isRollback := strings.CutPrefix(c.author, names.RollbackPrefix)
	if isRollback && u.rolledBack[victim] == nil {
		u.rolledBack[victim] = new(blockSet)
	}
	rolledBack := u.rolledBack[victim]
	return func(x, y, z int, before, after terrain.Block) {
		if !own {
			u.touched.add(x, y, z)
		} else if u.touched.has(x, y, z) {
			u.shared.add(x, y, z)
		}
		switch {
		case u.stopped.has(x, y, z):
		case own && poses.Same(before, after):
			u.takePoseBack(x, y, z, before, after)
		case poses.Same(before, after):
			if !isRollback {
				u.reposed.add(x, y, z)
			}
		case own:
			u.noteMade(r, c, u.origin.Offset(int32(x), int32(y), int32(z)), before, after)
			u.takeBack(c, x, y, z, before, after)
		case natural:
			if poses.Same(u.then.At(x, y, z), after) { // or else an earlier rollback has undone it
				u.then.Set(x, y, z, before)
			}
		case isRollback:
			rolledBack.add(x, y, z)
			if victim == r.author {
				u.noteReturn(x, y, z, after)
			}
		case !rolledBack.has(x, y, z):
			u.stop(c, x, y, z)
		}
	}
}

// takeBack undoes the author's own change to one block. Where the trail has steps, the block and the items go
// back together or not at all.
func (u *unwinding) takeBack(c *logged, x, y, z int, before, after terrain.Block) {
	returned := u.passReturn(x, y, z, before)
	switch p := u.placeAt(x, y, z); {
	case returned || p != nil && p.isUndone(c.revision, c.unixMS):
		u.shared.add(x, y, z)
	case p != nil && !mayStandFor(u.blockAfter(x, y, z), after):
		u.stop(c, x, y, z)
	case poses.Same(u.then.At(x, y, z), after):
		u.then.Set(x, y, z, before)
		u.patch.Set(x, y, z, before)
	case p != nil: // a rollback of someone else has left another block there
		u.stop(c, x, y, z)
	}
}

// takePoseBack undoes the author's joining, opening or switching of one block, unless another has done so since.
func (u *unwinding) takePoseBack(x, y, z int, before, after terrain.Block) {
	if u.then.At(x, y, z) == after && poses.Same(u.blockAfter(x, y, z), after) && !u.reposed.has(x, y, z) {
		u.then.Set(x, y, z, before)
		u.patch.Set(x, y, z, before)
	}
}

// mayStandFor reports whether one block can be taken back in place of another with no item made or lost. Water may
// have come or gone since a change, but sand that has fallen in or out because of another is theirs.
func mayStandFor(now, left terrain.Block) bool {
	isEmpty := func(b terrain.Block) bool { return b.Has(terrain.Replaceable) && len(b.Info().Boxes) == 0 }
	return poses.Same(now, left) || isEmpty(now) && isEmpty(left)
}

// noteReturn notes the block that an earlier rollback of the author put back, unless a later one went further.
func (u *unwinding) noteReturn(x, y, z int, block terrain.Block) {
	if u.returnedTo == nil {
		u.returnedTo = terrain.NewCell(terrain.Keep)
	}
	if u.returnedTo.At(x, y, z) == terrain.Keep {
		u.returnedTo.Set(x, y, z, block)
	}
}

// passReturn reports whether such a rollback undid the author's change. It undid all of them back to one that
// replaced the block that it put back.
func (u *unwinding) passReturn(x, y, z int, before terrain.Block) bool {
	if u.returnedTo == nil || u.returnedTo.At(x, y, z) == terrain.Keep {
		return false
	}
	if poses.Same(u.returnedTo.At(x, y, z), before) {
		u.returnedTo.Set(x, y, z, terrain.Keep)
	}
	return true
}

// stop keeps a block from going back through a change, or through any before it.
func (u *unwinding) stop(c *logged, x, y, z int) {
	u.stopped.add(x, y, z)
	if p := u.placeAt(x, y, z); p != nil {
		p.stoppedAt = c.revision
	}
}

// leave keeps a block as it is now, and the author's steps there up to a revision.
func (u *unwinding) leave(at terrain.BlockPos, upTo store.Revision) {
	x, y, z := at.Local(0)
	u.patch.Set(x, y, z, terrain.Keep)
	u.shared.add(x, y, z)
	u.stop(&logged{revision: upTo}, x, y, z)
}

func (u *unwinding) placeAt(x, y, z int) *place {
	return u.places[u.origin.Offset(int32(x), int32(y), int32(z))]
}

// blockAfter returns a block as the rollback leaves it.
func (u *unwinding) blockAfter(x, y, z int) terrain.Block {
	if restored := u.patch.At(x, y, z); restored != terrain.Keep {
		return restored
	}
	return u.now.At(x, y, z)
}

// noteBlocks tells each place of the trail which block it is left with.
func (u *unwinding) noteBlocks() {
	for at, p := range u.places {
		p.block = u.blockAfter(at.Local(0))
	}
}

// noteRestored lists the blocks that come back, and then need a tick.
func (r *rollback) noteRestored(u *unwinding, in *sim.Rollback) {
	var ticking terrain.Mask
	u.patch.Select(&ticking, func(b terrain.Block) bool { return r.Rules.RestoredDelay(b) > 0 })
	eachIn(&ticking, func(x, y, z int) {
		if block := u.patch.At(x, y, z); block != u.now.At(x, y, z) {
			r.noteTicking(in, u.origin.Offset(int32(x), int32(y), int32(z)), block)
		}
	})
}

// noteTicking lists a block that comes back, or whose data does, if it then needs a tick.
func (r *rollback) noteTicking(in *sim.Rollback, at terrain.BlockPos, block terrain.Block) {
	if r.Rules.RestoredDelay(block) > 0 && len(in.Restored) < maxUnsteady {
		in.Restored = append(in.Restored, sim.Placement{At: at, Block: block})
	}
}

// noteUnsteady lists a place where water or sand has moved for another, if it is in or beside a cell that is
// being unwound. The rollback may take away what feeds it or holds it up.
func (r *rollback) noteUnsteady(author string, c *terrain.Change, all map[terrain.CellPos]*unwinding) {
	_, natural := names.Cause(author)
	if !natural || r.isOwn(author) || !moves(c.After) || len(r.unsteady) >= maxUnsteady {
		return
	}
	for pos := range terrain.BoxOf(c.At.Offset(-1, -1, -1), c.At.Offset(1, 1, 1)).Cells() {
		if all[pos] != nil && !slices.Contains(r.unsteady, c.At) {
			r.unsteady = append(r.unsteady, c.At)
		}
	}
}

// moves reports whether a block flows or falls. Any other would only do its work too soon, as a crop would grow.
func moves(b terrain.Block) bool {
	return b.Liquid() != terrain.Air || slices.Contains(b.Info().Behaviours, "falling")
}
