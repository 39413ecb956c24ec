package cells

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"terrace.example/terrace/internal/land/base"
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

// save stores the new patches in one transaction, and then shows them.
func (f *fold) save(patches []store.Patch, mark store.Revision) error {
	if err := f.store.Fold(patches, mark); err != nil {
		return err
	}
	f.forget(patches)
	f.noteFailure(false)
	return nil
}

// byNeighbourhood brings together the cells that share coarse ones.
func byNeighbourhood(a, b terrain.CellPos) int {
	return cmp.Or(cmp.Compare(a.Z>>3, b.Z>>3), cmp.Compare(a.X>>3, b.X>>3), cmp.Compare(a.Y>>3, b.Y>>3),
		cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y))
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

// fold turns some cells' changes into new patches at every level.
type fold struct {
	*Cache
	changes map[terrain.CellPos][]*terrain.Change
	cells   []terrain.CellPos

	// under has the base layer's columns for the cells, but not those that are damaged.
	under  map[terrain.ColumnPos]base.Column
	stored map[terrain.CellPos]terrain.Packed
	// outlines has those of the edited cells that share a block with one of cells, short of the far levels.
	outlines map[terrain.CellPos]*store.Outline
	coarse   map[terrain.CellPos]*coarsePatch
}

func (f *fold) run() ([]store.Patch, error) {
	if err := f.read(); err != nil {
		return nil, err
	}
	var patches []store.Patch
	task := runtime.Task{Name: foldTask, Run: func(turn *runtime.Turn) { patches = f.compute(turn) }}
	if err := f.await(task); err != nil {
		return nil, err
	}
	return patches, nil
}

func (f *fold) read() error {
	f.outlines = map[terrain.CellPos]*store.Outline{}
	boxes := map[terrain.Box]bool{}
	var atEveryLevel []terrain.CellPos
	for _, cell := range f.cells {
		boxes[blockAround(cell, firstFarLOD-1)] = true
		for lod := range terrain.MaxLOD + 1 {
			atEveryLevel = append(atEveryLevel, cell.Origin().Cell(lod))
		}
	}
	if err := f.readPatches(atEveryLevel); err != nil {
		return err
	}
	if err := f.readBase(); err != nil {
		return err
	}
	for box := range boxes {
		patches, err := f.store.Outlines(box)
		if err != nil {
			return err
		}
		for _, p := range patches {
			f.outlines[p.Pos] = p.Outline
		}
	}
	return nil
}

// readBase fills in under.
func (f *fold) readBase() error {
	f.under = map[terrain.ColumnPos]base.Column{}
	for _, pos := range f.cells {
		if _, known := f.under[pos.Column()]; known {
			continue
		}
		column, err := f.store.BaseColumn(pos.Column())
		if err == nil {
			f.under[pos.Column()] = base.Column(column)
		} else if !errors.As(err, new(*store.Damage)) {
			return err
		}
	}
	return nil
}

// readPatches fills in stored, with a query for each column. A cell may be listed more than once.
func (f *fold) readPatches(cells []terrain.CellPos) error {
	f.stored = map[terrain.CellPos]terrain.Packed{}
	heights := map[terrain.ColumnPos][]int32{}
	for _, pos := range cells {
		if !slices.Contains(heights[pos.Column()], pos.Y) {
			heights[pos.Column()] = append(heights[pos.Column()], pos.Y)
		}
	}
	for column, ys := range heights {
		patches, err := f.store.PatchesAt(column, ys...)
		if err != nil {
			return err
		}
		for _, p := range patches {
			f.stored[p.Pos] = p.Cell
		}
	}
	return nil
}

// hasLandmark reports whether the generator builds anything in a column.
func (c *Cache) hasLandmark(column terrain.ColumnPos) bool {
	if added := c.Features(); added != nil && added.Builds(column) {
		return true
	}
	hills := c.Hills2()
	return hills != nil && hills.Landmarks().In(canvasColumn(column)) != nil
}

func (f *fold) compute(turn *runtime.Turn) (patches []store.Patch) {
	f.coarse = map[terrain.CellPos]*coarsePatch{}
	var generated, patch terrain.Cell
	work := new(work)
	for _, pos := range f.cells {
		patch.Reset(terrain.Keep)
		e := edits{pos: pos.Column(), patches: []store.Patch{{Pos: pos, Cell: f.stored[pos]}}, recent: f.changes[pos]}
		if err := e.apply(&patch, pos.Y); err != nil {
			continue // a damaged patch is left as it is, and the log has its changes for a repair
		}
		turn.Checkpoint()
		// Over damaged land, the patch keeps every edit.
		under, sound := f.under[pos.Column()]
		if !sound || f.generated(&generated, under, pos.Y) != nil {
			generated.Reset(terrain.Keep)
		}
		var whole *terrain.Cell
		if f.Features() != nil {
			whole = patch.Clone()
		}
		work.study(&patch, &generated, under.Cell(pos.Y) != nil || f.hasLandmark(pos.Column()))
		if under.Cell(pos.Y) == nil {
			work.clearing.study(&generated, &work.placed, &work.dug)
		}
		turn.Checkpoint()
		f.outlines[pos] = work.outline()
		folded := store.Patch{Pos: pos, Cell: patch.Pack(), Outline: f.outlines[pos]}
		// A column keeps its features only if it is known to have been edited, even once its history is pruned.
		if folded.Empty() && whole != nil {
			folded.Cell = whole.Pack()
		}
		patches = append(patches, folded)
		for lod := terrain.LOD(1); lod <= cellLOD; lod++ {
			turn.Checkpoint()
			if coarse := f.coarseAt(pos.Origin().Cell(lod)); coarse != nil {
				work.climb(pos, lod, coarse)
			}
		}
	}
	for lod := cellLOD + 1; lod < firstFarLOD; lod++ {
		done := map[terrain.Box]bool{}
		for _, pos := range f.cells {
			if box := blockAround(pos, lod); !done[box] {
				done[box] = true
				turn.Checkpoint()
				if coarse := f.coarseAt(box.Min.Cell(lod)); coarse != nil {
					x, y, z := box.Min.Local(lod)
					coarse.set(x, y, z, judgeOutlines(box, f.outlines))
				}
			}
		}
	}
	f.judgeFar(turn, work)
	return append(patches, f.packTouched(turn)...)
}

// packTouched returns the coarse patches that are to be saved.
func (f *fold) packTouched(turn *runtime.Turn) (patches []store.Patch) {
	for pos, coarse := range f.coarse {
		if coarse != nil && coarse.touched {
			turn.Checkpoint()
			patches = append(patches, store.Patch{Pos: pos, Cell: coarse.cell.Pack(), Outline: coarse.outline})
		}
	}
	return patches
}

// coarseAt returns a coarse patch to change, or nil for a damaged one, which is left as it is.
func (f *fold) coarseAt(pos terrain.CellPos) *coarsePatch {
	coarse, known := f.coarse[pos]
	if !known {
		coarse = unpackCoarse(f.stored[pos])
		f.coarse[pos] = coarse
	}
	return coarse
}
