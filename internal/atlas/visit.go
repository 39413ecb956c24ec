package atlas

import (
	"context"
	"iter"
	"math"
	goruntime "runtime"
	"sync"

	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// batchCells is the most cells of a stack that one task visits.
const batchCells = 16

// Visit builds cells in tier-2 tasks of the given name, and passes each to visit, which may
// change it but not keep it. Calls may overlap. Visit blocks, so no task may call it.
func (a *Atlas) Visit(ctx context.Context, name string, cells iter.Seq[terrain.CellPos], visit func(terrain.CellPos, *terrain.Cell)) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	// Enough batches are under way to keep every worker busy, and no more.
	batches := make(chan []terrain.CellPos, 64)
	var feeders sync.WaitGroup
	for range 2 * goruntime.NumCPU() {
		feeders.Go(func() {
			for batch := range batches {
				if ctx.Err() != nil {
					continue
				}
				if err := a.visitBatch(name, batch, visit); err != nil {
					fail(err)
				}
			}
		})
	}
	var batch []terrain.CellPos
	for pos := range cells {
		if len(batch) == batchCells || len(batch) > 0 && batch[0].Column() != pos.Column() {
			batches <- batch
			batch = nil
		}
		if batch = append(batch, pos); ctx.Err() != nil {
			break
		}
	}
	if len(batch) > 0 {
		batches <- batch
	}
	close(batches)
	feeders.Wait()
	return context.Cause(ctx)
}

func (a *Atlas) visitBatch(name string, batch []terrain.CellPos, visit func(terrain.CellPos, *terrain.Cell)) error {
	return a.inStack(name, batch[0].Column(), func(turn *runtime.Turn, e edits, cell *terrain.Cell) error {
		for _, pos := range batch {
			if err := e.build(a.gen, cell, pos.Y); err != nil {
				return err
			}
			if visit(pos, cell); !turn.Checkpoint() {
				return ErrClosed
			}
		}
		return nil
	})
}

// inStack reads a stack's edits, and waits for a task that works with them on a scratch cell.
func (a *Atlas) inStack(name string, column terrain.ColumnPos, work func(*runtime.Turn, edits, *terrain.Cell) error) error {
	e, err := a.read(column)
	if err != nil {
		return err
	}
	var result error
	if err := a.await(runtime.Task{Name: name, Run: func(turn *runtime.Turn) {
		cell := scratch.Get().(*terrain.Cell)
		defer scratch.Put(cell)
		result = work(turn, e, cell)
	}}); err != nil {
		return err
	}
	return result
}

// Descend passes a stack's cells to visit from the top down, leaving out the empty sky, until it
// returns false. It blocks, as Visit does.
func (a *Atlas) Descend(column terrain.ColumnPos, visit func(terrain.CellPos, *terrain.Cell) bool) error {
	return a.inStack("find the surface", column, func(turn *runtime.Turn, e edits, cell *terrain.Cell) error {
		_, high := a.gen.Bounds(column)
		edited := e.heights()
		for y := under(math.MaxInt32, edited, high); turn.Checkpoint(); y = under(y, edited, high) {
			if err := e.build(a.gen, cell, y); err != nil || !visit(column.Cell(y), cell) {
				return err
			}
		}
		return ErrClosed
	})
}

// Surface returns the highest block that matches at x and z, and its y.
func (a *Atlas) Surface(x, z int32, match func(terrain.Block) bool) (block terrain.Block, y int32, err error) {
	at := terrain.BlockPos{X: x, Z: z}
	lx, _, lz := at.Local(0)
	err = a.Descend(at.Cell(0).Column(), func(pos terrain.CellPos, cell *terrain.Cell) bool {
		for ly := terrain.CellSize - 1; ly >= 0; ly-- {
			if block, y = cell.At(lx, ly, lz), pos.Origin().Y+int32(ly); match(block) {
				return false
			}
		}
		return true
	})
	return block, y, err
}

// Block returns one saved block. It blocks, as Visit does.
func (a *Atlas) Block(at terrain.BlockPos) (block terrain.Block, err error) {
	err = a.visitBatch("read a block", []terrain.CellPos{at.Cell(0)}, func(_ terrain.CellPos, cell *terrain.Cell) { block = cell.At(at.Local(0)) })
	return block, err
}
