package cells

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/digest"
	"terrace.example/terrace/terrain"
)

// MaxBulkCells bounds the work and memory of one bulk edit.
const MaxBulkCells = 1 << 16

// Bulk is an edit of many blocks, which is made whole or not at all.
type Bulk struct {
	// Author is an account, or empty for the console.
	Author string
	// Cells is every level-0 cell that it may touch.
	Cells []terrain.CellPos
	// Box, if set, holds every block that it may touch. Others may go on editing the rest of those cells.
	Box *terrain.Box
	// Look, if set, is called before any cell is painted. It may block.
	Look func(context.Context, *Cache) error
	// Paint puts a cell's new blocks in patch, which starts all Keep. It must not change now, which
	// is the cell as it is. It runs in tier 2, for several cells at once.
	Paint func(pos terrain.CellPos, now, patch *terrain.Cell) error
	// Progress, if set, is told of each cell that is painted, one call at a time.
	Progress func(done, total int)
}

// Check refuses an edit that is too large, or outside the world.
func (b *Bulk) Check() error {
	if len(b.Cells) > MaxBulkCells {
		return fmt.Errorf("the edit touches more than the limit of %d cells of 32³; make it in parts", MaxBulkCells)
	}
	for _, pos := range b.Cells {
		if pos.LOD != 0 || !pos.InWorld() {
			return fmt.Errorf("the edit reaches outside the world, which spans ±%d", terrain.Edge)
		}
	}
	return nil
}

// Prepared is a bulk edit that lacks only its record.
type Prepared struct {
	// Changes has one for each cell that differs, in a fixed order.
	Changes []terrain.Change
	// Blocks is how many differ. If none does, there is nothing to record.
	Blocks int
	// Digest is what the changes add to the world's.
	Digest uint64
	Staged *store.Staged
}

// Prepare works out each cell's difference, and stages them in the store. Nothing else may edit the
// cells until the record is added. It blocks, as Visit does.
func (c *Cache) Prepare(ctx context.Context, b Bulk) (*Prepared, error) {
	if b.Look != nil {
		if err := b.Look(ctx, c); err != nil {
			return nil, err
		}
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	cells := slices.Compact(slices.SortedFunc(slices.Values(b.Cells), byNeighbourhood))
	var mu sync.Mutex
	p, done := new(Prepared), 0
	err := c.Visit(ctx, "prepare a bulk edit", slices.Values(cells), func(pos terrain.CellPos, now *terrain.Cell) {
		patch := scratch.Get().(*terrain.Cell)
		defer scratch.Put(patch)
		patch.Reset(terrain.Keep)
		if err := b.Paint(pos, now, patch); err != nil {
			fail(err)
			return
		}
		changes, blocks := difference(pos, now, patch)
		sum := digest.Of(changes)
		mu.Lock()
		defer mu.Unlock()
		p.Changes = append(p.Changes, changes...)
		p.Blocks += blocks
		p.Digest += sum
		done++
		if b.Progress != nil {
			b.Progress(done, len(cells))
		}
	})
	if err != nil || p.Blocks == 0 {
		return p, err
	}
	slices.SortFunc(p.Changes, func(a, b terrain.Change) int { return byNeighbourhood(a.At.Cell(0), b.At.Cell(0)) })
	p.Staged, err = c.store.Stage(ctx, b.Author, p.Changes)
	if err != nil {
		return nil, NotSaved(err)
	}
	return p, nil
}

// NotSaved says that the store refused an edit, or that it is not known whether it did.
func NotSaved(cause error) error {
	if errors.Is(cause, store.ErrUnanswered) {
		return fmt.Errorf("the edit may or may not have been saved: %w", cause)
	}
	return fmt.Errorf("the edit could not be saved: %w", cause)
}

var wholeWorld = terrain.Box{
	Min: terrain.BlockPos{X: -terrain.Edge, Y: -terrain.Edge, Z: -terrain.Edge},
	Max: terrain.BlockPos{X: terrain.Edge, Y: terrain.Edge, Z: terrain.Edge},
}

// difference returns the change that a patch makes to a cell, if any, and counts its blocks.
// It overwrites both the cell and the patch.
func difference(pos terrain.CellPos, cell, patch *terrain.Cell) ([]terrain.Change, int) {
	var same terrain.Mask
	if !pos.Offset(1, 1, 1).InWorld() { // the far edges pass through a cell
		wholeWorld.Mask(&same, pos)
		for i := range same {
			same[i] = ^same[i]
		}
		patch.Fill(&same, terrain.Keep)
	}
	strip(patch, cell)
	patch.Find(&same, terrain.Keep)
	blocks := terrain.Columns*size - same.Count()
	if blocks == 0 {
		return nil, 0
	}
	cell.Fill(&same, terrain.Keep)
	change := &terrain.BulkChange{Before: cell.Pack(), After: patch.Pack()}
	return []terrain.Change{{At: pos.Origin(), Bulk: change}}, blocks
}
