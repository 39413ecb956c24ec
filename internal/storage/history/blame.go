package history

import (
	"cmp"
	"context"
	"slices"
	"time"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/terrain"
)

// Edit is one change to one block.
type Edit struct {
	Author        string
	Time          time.Time
	Before, After terrain.Block
}

// Blame returns a block's last few saved edits, newest first. To have joined it from beside is no edit of it. It
// blocks.
func Blame(ctx context.Context, world store.Store, at terrain.BlockPos, most int) (edits []Edit, err error) {
	err = world.History(at.Cell(0), func(r store.Record) bool {
		for _, c := range slices.Backward(r.Changes) {
			if before, after, ok := changeAt(&c, at); ok && len(edits) < most && !poses.Rejoined(before, after) {
				edits = append(edits, Edit{r.Author, r.Time, before, after})
			}
		}
		return len(edits) < most && ctx.Err() == nil
	})
	return edits, cmp.Or(err, ctx.Err())
}

// changeAt returns what a change did to one block, if anything.
func changeAt(c *terrain.Change, at terrain.BlockPos) (before, after terrain.Block, ok bool) {
	if c.Bulk == nil || c.At.Cell(0) != at.Cell(0) {
		return c.Before, c.After, c.Bulk == nil && c.At == at
	}
	was, is, err := unpack(c.Bulk)
	if err != nil {
		return before, after, false
	}
	before, after = was.At(at.Local(0)), is.At(at.Local(0))
	return before, after, after != terrain.Keep
}

func unpack(change *terrain.BulkChange) (before, after *terrain.Cell, err error) {
	before, after = new(terrain.Cell), new(terrain.Cell)
	return before, after, cmp.Or(change.Before.Unpack(before), change.After.Unpack(after))
}
