package cells

import (
	"cmp"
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
	// maxBacklog is over ten seconds of edits at the fastest that they are made.
	maxBacklog = 1 << 18
)

// KeepFolding folds edits as they are added, until the atlas closes.
func (a *Cache) KeepFolding() {
	a.joined.Go(func() {
		for {
			select {
			case <-a.quit:
				return
			case <-a.toFold:
			}
			pause := foldEvery
			if err := a.FoldAll(); err != nil && !errors.Is(err, ErrClosed) {
				a.log.Error("edits are saved, but cannot be folded into cells", "event", "fold_failed", "error", err.Error())
				pause = foldRetry
				signal(a.toFold)
			}
			if a.await(runtime.Task{Name: "pace folding", NotBefore: a.rt.After(pause), Run: func(*runtime.Turn) {}}) != nil {
				return
			}
		}
	})
}

// CatchUp folds at once if edits have come faster than they are folded. That bounds the memory that
// they take, and the time to open the world after a crash. It blocks, as Visit does.
func (a *Cache) CatchUp() error {
	a.mu.Lock()
	behind := a.backlog > maxBacklog
	a.mu.Unlock()
	if behind {
		return a.FoldAll()
	}
	return nil
}

// FoldAll folds every edit added so far. It blocks, as Visit does.
//
// It goes cell by cell, so the further behind it is, the more edits each cell's work serves. Only
// the last transaction moves the store's mark: to replay an edit on a patch that has it is harmless.
func (a *Cache) FoldAll() error {
	a.folding.Lock()
	defer a.folding.Unlock()
	a.mu.Lock()
	recent, through := maps.Clone(a.recent), a.revision
	a.mu.Unlock()
	changes := map[terrain.CellPos][]*terrain.Change{}
	for _, stack := range recent {
		for _, change := range stack {
			changes[change.At.Cell(0)] = append(changes[change.At.Cell(0)], change)
		}
	}
	for todo := slices.SortedFunc(maps.Keys(changes), byNeighbourhood); len(todo) > 0; {
		f, mark := fold{Cache: a, changes: changes, cells: todo[:min(foldCells, len(todo))]}, store.Revision(0)
		todo = todo[len(f.cells):]
		if len(todo) == 0 {
			mark = through
		}
		patches, err := f.run()
		if err == nil {
			err = a.store.Fold(patches, mark)
		}
		if err != nil {
			return err
		}
		f.forget(patches)
	}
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
	for _, p := range patches {
		f.mu.Lock()
		if _, known := f.edited[store.RegionOf(p.Pos.Column())]; known {
			f.edited[store.RegionOf(p.Pos.Column())] = true
		}
		if s := f.stacks[p.Pos.Column()]; s != nil {
			f.repatch(s, p)
		}
		if p.Pos.LOD > 0 {
			f.markChanged(p.Pos)
		}
		f.mu.Unlock()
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

// dropOldest drops a number of a stack's changes at each height. It sifts them without the lock,
// as meanwhile they can only be added to.
func (a *Cache) dropOldest(column terrain.ColumnPos, counts map[int32]int) {
	a.mu.Lock()
	all := a.recent[column]
	a.mu.Unlock()
	var kept []*terrain.Change
	for _, change := range all {
		y := change.At.Cell(0).Y
		counts[y]--
		if counts[y] < 0 {
			kept = append(kept, change)
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.backlog -= len(all) - len(kept)
	a.recent[column] = append(kept, a.recent[column][len(all):]...)
	if len(a.recent[column]) == 0 {
		delete(a.recent, column)
	}
}

// fold turns some cells' changes into new patches at every level.
type fold struct {
	*Cache
	changes map[terrain.CellPos][]*terrain.Change
	cells   []terrain.CellPos

	stored   map[terrain.CellPos]terrain.Packed
	outlines map[terrain.CellPos]*store.Outline // of every edited cell that shares a coarsest block with one of cells
	coarse   map[terrain.CellPos]*terrain.Cell
	touched  map[terrain.CellPos]bool
}

func (f *fold) run() ([]store.Patch, error) {
	if err := f.read(); err != nil {
		return nil, err
	}
	var patches []store.Patch
	if err := f.await(runtime.Task{Name: "fold edits", Run: func(turn *runtime.Turn) { patches = f.compute(turn) }}); err != nil {
		return nil, err
	}
	return patches, nil
}

func (f *fold) read() error {
	f.stored, f.outlines = map[terrain.CellPos]terrain.Packed{}, map[terrain.CellPos]*store.Outline{}
	boxes := map[terrain.Box]bool{}
	for _, cell := range f.cells {
		boxes[blockAround(cell, terrain.MaxLOD)] = true
		for lod := range terrain.MaxLOD + 1 {
			pos := cell.Origin().Cell(lod)
			if _, ok := f.stored[pos]; !ok {
				patch, err := f.store.Patch(pos)
				if err != nil {
					return err
				}
				f.stored[pos] = patch.Cell
			}
		}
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

func (f *fold) compute(turn *runtime.Turn) (patches []store.Patch) {
	f.coarse, f.touched = map[terrain.CellPos]*terrain.Cell{}, map[terrain.CellPos]bool{}
	var generated, patch terrain.Cell
	work := new(work)
	for _, pos := range f.cells {
		patch.Reset(terrain.Keep)
		e := edits{pos.Column(), []store.Patch{{Pos: pos, Cell: f.stored[pos]}}, f.changes[pos]}
		if e.apply(&patch, pos.Y) != nil {
			continue // a damaged patch is left as it is, and the log has its changes for a repair
		}
		turn.Checkpoint()
		f.gen.Generate(&generated, pos)
		work.study(&patch, &generated)
		turn.Checkpoint()
		f.outlines[pos] = work.outline()
		patches = append(patches, store.Patch{Pos: pos, Cell: patch.Pack(), Outline: f.outlines[pos]})
		for lod := terrain.LOD(1); lod <= cellLOD; lod++ {
			turn.Checkpoint()
			work.climb(pos, lod, f.set)
		}
	}
	for lod := cellLOD + 1; lod <= terrain.MaxLOD; lod++ {
		done := map[terrain.Box]bool{}
		for _, pos := range f.cells {
			if box := blockAround(pos, lod); !done[box] {
				done[box] = true
				turn.Checkpoint()
				f.set(box.Min, lod, judgeOutlines(box, f.outlines))
			}
		}
	}
	for pos := range f.touched {
		turn.Checkpoint()
		patches = append(patches, store.Patch{Pos: pos, Cell: f.coarse[pos].Pack()})
	}
	return patches
}

// set changes a block of a coarse patch. A damaged patch is left as it is.
func (f *fold) set(at terrain.BlockPos, lod terrain.LOD, block terrain.Block) {
	pos := at.Cell(lod)
	cell, ok := f.coarse[pos]
	if !ok {
		cell = new(terrain.Cell)
		if f.stored[pos].Unpack(cell) != nil {
			cell = nil
		}
		f.coarse[pos] = cell
	}
	if x, y, z := at.Local(lod); cell != nil && cell.At(x, y, z) != block {
		cell.Set(x, y, z, block)
		f.touched[pos] = true
	}
}
