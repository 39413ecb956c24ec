package cells

import (
	"errors"
	"slices"

	"terrace.example/terrace/internal/land/base"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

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

// buildsIn reports whether a landmark or a mod's structure reaches into a column.
func (c *Cache) buildsIn(column terrain.ColumnPos) bool {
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
		work.study(&patch, &generated, under.Cell(pos.Y) != nil || f.buildsIn(pos.Column()))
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
			if coarse := f.coarseAt(pos.Origin().Cell(lod)); coarse != nil {
				work.climb(turn, pos, lod, coarse)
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
