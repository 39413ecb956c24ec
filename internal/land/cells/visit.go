package cells

import (
	"context"
	"fmt"
	"iter"
	"math"
	goruntime "runtime"
	"slices"
	"sync"

	"terrace.example/terrace/internal/land/base"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// batchCells is the most cells that one task visits: enough that handing it to a worker costs little beside them.
const batchCells = 64

type causeKey struct{}

// WithCause returns a context under which tasks have a cause, as in a [runtime.Task].
func WithCause(ctx context.Context, cause string) context.Context {
	return context.WithValue(ctx, causeKey{}, cause)
}

// TaskIn returns a task of a name, with the context's cause if it has one.
func TaskIn(ctx context.Context, name string) runtime.Task {
	cause, _ := ctx.Value(causeKey{}).(string)
	return runtime.Task{Name: name, Tier: runtime.Background, Cause: cause}
}

// Work runs a tier-2 task of the given name, and waits for it. No task may call it.
func (c *Cache) Work(ctx context.Context, name string, work func()) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	task := TaskIn(ctx, name)
	task.Run = func(*runtime.Turn) { work() }
	return c.await(task)
}

// Visit builds cells in tier-2 tasks of the given name, and passes each to visit, which may
// change it but not keep it. Calls may overlap. Visit blocks, so no task may call it.
func (c *Cache) Visit(
	ctx context.Context, name string, cells iter.Seq[terrain.CellPos], visit func(terrain.CellPos, *terrain.Cell),
) error {
	batches := func(yield func([]terrain.CellPos) bool) {
		var batch []terrain.CellPos
		for pos := range cells {
			if len(batch) == batchCells {
				if !yield(batch) {
					return
				}
				batch = nil
			}
			batch = append(batch, pos)
		}
		if len(batch) > 0 {
			yield(batch)
		}
	}
	task := TaskIn(ctx, name)
	return feed(ctx, batches, func(batch []terrain.CellPos) error { return c.visitBatch(task, batch, visit) })
}

// feed calls a blocking function on each item, from enough goroutines to keep every worker busy,
// until one fails.
func feed[T any](ctx context.Context, items iter.Seq[T], work func(T) error) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	queue := make(chan T, 64)
	var feeders sync.WaitGroup
	for range 4 * goruntime.NumCPU() {
		feeders.Go(func() {
			for item := range queue {
				if ctx.Err() != nil {
					continue
				}
				if err := work(item); err != nil {
					fail(err)
				}
			}
		})
	}
	for item := range items {
		queue <- item
		if ctx.Err() != nil {
			break
		}
	}
	close(queue)
	feeders.Wait()
	return context.Cause(ctx)
}

func (c *Cache) visitBatch(
	task runtime.Task, batch []terrain.CellPos, visit func(terrain.CellPos, *terrain.Cell),
) error {
	columns := map[terrain.ColumnPos]edits{}
	for _, pos := range batch {
		if _, known := columns[pos.Column()]; known {
			continue
		}
		e, err := c.read(pos.Column())
		if err != nil {
			return err
		}
		columns[pos.Column()] = e
	}
	return c.onScratch(task, func(turn *runtime.Turn, cell *terrain.Cell) error {
		for _, pos := range batch {
			if err := columns[pos.Column()].build(c.gen, cell, pos.Y); err != nil {
				return err
			}
			visit(pos, cell)
			if !turn.Checkpoint() {
				return ErrClosed
			}
		}
		return nil
	})
}

// onScratch waits for a task that works on a scratch cell.
func (c *Cache) onScratch(task runtime.Task, work func(*runtime.Turn, *terrain.Cell) error) error {
	var result error
	task.Run = func(turn *runtime.Turn) {
		cell := scratch.Get().(*terrain.Cell)
		defer scratch.Put(cell)
		result = work(turn, cell)
	}
	if err := c.await(task); err != nil {
		return err
	}
	return result
}

// Descend passes each column's cells to visit from the top down, leaving out the empty sky, until it
// returns false or the world ends. It blocks, and columns may overlap, as in Visit.
func (c *Cache) Descend(
	ctx context.Context, columns []terrain.ColumnPos, visit func(terrain.CellPos, *terrain.Cell) bool,
) error {
	descend := func(column terrain.ColumnPos) error { return c.descend(column, visit) }
	return feed(ctx, slices.Values(columns), descend)
}

func (c *Cache) descend(column terrain.ColumnPos, visit func(terrain.CellPos, *terrain.Cell) bool) error {
	e, err := c.read(column)
	if err != nil {
		return err
	}
	return c.onScratch(runtime.Task{Name: "find the surface"}, func(turn *runtime.Turn, cell *terrain.Cell) error {
		_, high := c.gen.Bounds(column)
		e = e.byHeight()
		stored := e.base.WithHeights(e.heights())
		for y := under(math.MaxInt32, stored, high); turn.Checkpoint(); y = under(y, stored, high) {
			if y < base.Bottom(column.LOD) {
				return nil
			}
			if err := e.build(c.gen, cell, y); err != nil {
				return err
			}
			more := visit(column.Cell(y), cell)
			if !more {
				return nil
			}
		}
		return ErrClosed
	})
}

// Surface returns the y of the highest block at x and z that is not air.
func (c *Cache) Surface(x, z int32) (y int32, err error) {
	at, found := terrain.BlockPos{X: x, Z: z}, false
	lx, _, lz := at.Local(0)
	err = c.descend(at.Cell(0).Column(), func(pos terrain.CellPos, cell *terrain.Cell) bool {
		for ly := terrain.CellSize - 1; ly >= 0; ly-- {
			y = pos.Origin().Y + int32(ly)
			found = cell.At(lx, ly, lz) != terrain.Air
			if found {
				return false
			}
		}
		return true
	})
	if err == nil && !found {
		return 0, fmt.Errorf("there is no block at any height at %d,%d", x, z)
	}
	return y, err
}

// Block returns one saved block. It blocks, as Visit does.
func (c *Cache) Block(at terrain.BlockPos) (block terrain.Block, err error) {
	task := runtime.Task{Name: "read a block"}
	err = c.visitBatch(task, []terrain.CellPos{at.Cell(0)}, func(_ terrain.CellPos, cell *terrain.Cell) {
		block = cell.At(at.Local(0))
	})
	return block, err
}
