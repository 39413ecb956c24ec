package atlas

import (
	"errors"
	"maps"
	"slices"
	"time"

	"terrace.example/terrace/internal/store"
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
)

// KeepFolding folds edits as they are added, until the atlas closes.
func (a *Atlas) KeepFolding() {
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

// FoldAll folds every edit added so far. It blocks, as Visit does.
func (a *Atlas) FoldAll() error {
	a.folding.Lock()
	defer a.folding.Unlock()
	a.mu.Lock()
	todo := a.unfolded
	a.mu.Unlock()
	for len(todo) > 0 {
		n, cells := 0, map[terrain.CellPos]bool{}
		for ; n < len(todo) && len(cells) < foldCells; n++ {
			cells[todo[n].change.At.Cell(0)] = true
		}
		through := todo[n-1].revision
		if n < len(todo) && todo[n].revision == through {
			through-- // part of that record is left. Replaying the rest of it is harmless.
		}
		f := fold{Atlas: a, changes: todo[:n], cells: slices.Collect(maps.Keys(cells))}
		patches, err := f.run()
		if err == nil {
			err = a.store.Fold(patches, through)
		}
		if err != nil {
			return err
		}
		a.folded(n, patches)
		todo = todo[n:]
	}
	return nil
}

// folded forgets the oldest changes, which the store's patches now hold.
func (a *Atlas) folded(n int, patches []store.Patch) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.folds++
	for _, u := range a.unfolded[:n] {
		column := u.change.At.Cell(0).Column()
		if a.recent[column] = a.recent[column][1:]; len(a.recent[column]) == 0 {
			delete(a.recent, column)
		}
	}
	if a.unfolded = a.unfolded[n:]; len(a.unfolded) == 0 {
		a.unfolded = nil
	}
	for _, p := range patches {
		delete(a.edited, store.RegionOf(p.Pos.Column()))
		if s := a.stacks[p.Pos.Column()]; s != nil {
			a.drop(s)
		}
		if p.Pos.LOD > 0 {
			a.markChanged(p.Pos)
		}
	}
}

// fold turns some changes into new patches at every level.
type fold struct {
	*Atlas
	changes []unfolded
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
	var result error
	if err := f.await(runtime.Task{Name: "fold edits", Run: func(turn *runtime.Turn) { patches, result = f.compute(turn) }}); err != nil {
		return nil, err
	}
	return patches, result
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

func (f *fold) compute(turn *runtime.Turn) (patches []store.Patch, err error) {
	f.coarse, f.touched = map[terrain.CellPos]*terrain.Cell{}, map[terrain.CellPos]bool{}
	changes := map[terrain.CellPos][]*terrain.Change{}
	for _, u := range f.changes {
		changes[u.change.At.Cell(0)] = append(changes[u.change.At.Cell(0)], u.change)
	}
	var generated, patch terrain.Cell
	for _, pos := range f.cells {
		patch.Reset(terrain.Keep)
		e := edits{pos.Column(), []store.Patch{{Pos: pos, Cell: f.stored[pos]}}, changes[pos]}
		if err := e.apply(&patch, pos.Y); err != nil {
			return nil, err
		}
		f.gen.Generate(&generated, pos)
		work := newWork(&patch, &generated)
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
	return patches, nil
}

// set changes a block of a coarse patch. A damaged patch is left as it is.
func (f *fold) set(at terrain.BlockPos, lod terrain.LOD, block terrain.Block) {
	pos := at.Cell(lod)
	cell, ok := f.coarse[pos]
	if !ok {
		if cell = new(terrain.Cell); f.stored[pos].Unpack(cell) != nil {
			cell = nil
		}
		f.coarse[pos] = cell
	}
	if x, y, z := at.Local(lod); cell != nil && cell.At(x, y, z) != block {
		cell.Set(x, y, z, block)
		f.touched[pos] = true
	}
}
