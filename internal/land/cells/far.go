package cells

import (
	"maps"
	"slices"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// A block of a far level spans up to 32³ level-0 cells, too many to read for one edit. But it is exactly one cell
// of the level that is cellLOD finer, its source, so it is judged by the outline of that cell's patch.
const (
	firstFarLOD    terrain.LOD = 9
	firstSourceLOD             = firstFarLOD - cellLOD
	lastSourceLOD              = terrain.MaxLOD - cellLOD
)

// farCellOf returns the cell that holds the block which a source decides.
func farCellOf(source terrain.CellPos) terrain.CellPos {
	return source.Origin().Cell(source.LOD + cellLOD)
}

// judgeFar judges the far blocks whose sources have been touched, and gives those sources their outlines.
func (f *fold) judgeFar(turn *runtime.Turn, work *work) {
	for _, pos := range slices.Collect(maps.Keys(f.coarse)) {
		source := f.coarse[pos]
		if pos.LOD < firstSourceLOD || pos.LOD > lastSourceLOD || source == nil || !source.touched {
			continue
		}
		turn.Checkpoint()
		work.measure(&source.cell)
		source.outline = work.outline()
		if far := f.coarseAt(farCellOf(pos)); far != nil {
			x, y, z := pos.Origin().Local(pos.LOD + cellLOD)
			far.set(x, y, z, work.judgeCube(wholeCell))
		}
	}
}

// completeFarLevels gives the far levels to a world that was folded without them. A source's outline is saved
// together with the block that it decides, so the sources that have none are the work that is left, even after
// a crash. The caller holds the folding token.
func (c *Cache) completeFarLevels() error {
	if c.farComplete {
		return nil
	}
	for lod := firstSourceLOD; lod <= lastSourceLOD; lod++ {
		if err := c.store.WithoutOutlines(lod, foldCells, c.foldSources); err != nil {
			return err
		}
	}
	c.farComplete = true
	return nil
}

// foldSources judges and saves the far blocks of some stored patches.
func (c *Cache) foldSources(sources []store.Patch) error {
	f := fold{Cache: c, coarse: map[terrain.CellPos]*coarsePatch{}}
	var farCells []terrain.CellPos
	for _, source := range sources {
		farCells = append(farCells, farCellOf(source.Pos))
	}
	if err := f.readPatches(farCells); err != nil {
		return err
	}
	var patches []store.Patch
	judge := func(turn *runtime.Turn) {
		for _, source := range sources {
			turn.Checkpoint()
			f.stored[source.Pos] = source.Cell
			if coarse := f.coarseAt(source.Pos); coarse != nil {
				coarse.touched = true
			}
		}
		f.judgeFar(turn, new(work))
		patches = f.packTouched(turn)
	}
	if err := c.await(runtime.Task{Name: foldTask, Run: judge}); err != nil {
		return err
	}
	return f.save(patches, 0)
}
