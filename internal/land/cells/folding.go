package cells

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

const (
	// foldEvery coalesces a burst of edits, so that far viewers get a cell at most four times a second.
	foldEvery = 250 * time.Millisecond
	// foldCells keeps a fold's transaction short, as commits wait behind it.
	foldCells = 96
	// foldRetry is the pause after a fold has failed. The log still has the edits.
	foldRetry = 5 * time.Second
	foldTask  = "fold edits"
)

// KeepFolding folds edits as they are added, until the cache closes.
func (c *Cache) KeepFolding() {
	c.joined.Go(func() {
		for {
			select {
			case <-c.quit:
				return
			case <-c.toFold:
			}
			pause := foldEvery
			if err := c.FoldAll(); err != nil && !errors.Is(err, ErrClosed) {
				c.noteFailure(true)
				c.log.Error("edits are saved, but cannot be folded into cells",
					"event", "fold_failed", "error", err.Error())
				pause = foldRetry
				signal(c.toFold)
			}
			wait := runtime.Task{Name: "pace folding", NotBefore: c.rt.After(pause), Run: func(*runtime.Turn) {}}
			if err := c.await(wait); err != nil {
				return
			}
		}
	})
}

// CatchUp folds at once if folding is behind. It is for a world that no server is running, and blocks.
func (c *Cache) CatchUp() error {
	if c.Behind() {
		return c.FoldAll()
	}
	return nil
}

// FoldAndClose folds until all is folded or ctx ends, and then closes the cache. What is left stays in the
// log. It returns [ErrClosed] if there is any.
func (c *Cache) FoldAndClose(ctx context.Context) error {
	folded := make(chan error, 1)
	go func() { folded <- c.FoldAll() }()
	select {
	case err := <-folded:
		c.Close()
		return err
	case <-ctx.Done():
		c.Close()
		return <-folded
	}
}

// FoldAll folds every edit added so far. It blocks, as Visit does.
//
// It goes cell by cell, so the further behind it is, the more edits each cell's work serves. Only
// the last transaction moves the store's mark: to replay an edit on a patch that has it is harmless.
func (c *Cache) FoldAll() error {
	c.folding <- struct{}{}
	defer func() { <-c.folding }()
	c.mu.Lock()
	recent, through := maps.Clone(c.recent), c.revision
	c.mu.Unlock()
	changes := map[terrain.CellPos][]*terrain.Change{}
	for _, column := range recent {
		for _, change := range column {
			changes[change.At.Cell(0)] = append(changes[change.At.Cell(0)], change)
		}
	}
	for todo := slices.SortedFunc(maps.Keys(changes), byNeighbourhood); len(todo) > 0; {
		f := fold{Cache: c, changes: changes, cells: todo[:min(foldCells, len(todo))]}
		todo = todo[len(f.cells):]
		var mark store.Revision
		if len(todo) == 0 {
			mark = through
		}
		patches, err := f.run()
		if err == nil {
			err = f.save(patches, mark)
		}
		if err != nil {
			return err
		}
	}
	return c.completeFarLevels()
}

// byNeighbourhood brings together the cells that share coarse ones.
func byNeighbourhood(a, b terrain.CellPos) int {
	return cmp.Or(cmp.Compare(a.Z>>3, b.Z>>3), cmp.Compare(a.X>>3, b.X>>3), cmp.Compare(a.Y>>3, b.Y>>3),
		cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y))
}

// save stores the new patches in one transaction, and then shows them.
func (f *fold) save(patches []store.Patch, mark store.Revision) error {
	if err := f.store.Fold(patches, mark); err != nil {
		return err
	}
	f.forget(patches)
	f.noteFailure(false)
	return nil
}

// forget puts the new patches in the place of the changes that they hold.
func (f *fold) forget(patches []store.Patch) {
	f.mu.Lock()
	f.folds++
	f.mu.Unlock()
	columns := map[terrain.ColumnPos][]store.Patch{}
	for _, p := range patches {
		columns[p.Pos.Column()] = append(columns[p.Pos.Column()], p)
	}
	for column, patches := range columns {
		f.repatch(column, patches)
	}
	oldest := map[terrain.ColumnPos]map[int32]int{}
	for _, pos := range f.cells {
		if oldest[pos.Column()] == nil {
			oldest[pos.Column()] = map[int32]int{}
		}
		oldest[pos.Column()][pos.Y] = len(f.changes[pos])
	}
	for column, counts := range oldest {
		f.dropOldest(column, counts)
	}
}

// dropOldest drops a number of a column's changes at each height. It sifts them without the lock,
// as meanwhile they can only be added to.
func (c *Cache) dropOldest(column terrain.ColumnPos, counts map[int32]int) {
	c.mu.Lock()
	all := c.recent[column]
	c.mu.Unlock()
	var kept []*terrain.Change
	dropped := 0
	for _, change := range all {
		y := heightOf(change)
		counts[y]--
		if counts[y] < 0 {
			kept = append(kept, change)
		} else {
			dropped += weightOf(change)
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.weigh(-dropped)
	c.recent[column] = append(kept, c.recent[column][len(all):]...)
	if len(c.recent[column]) == 0 {
		delete(c.recent, column)
	}
}
