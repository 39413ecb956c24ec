package cells

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"
	"time"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/terrain"
)

// eachBlock calls visit on every block that a change touches.
func eachBlock(c *terrain.Change, visit func(x, y, z int, before, after terrain.Block)) error {
	if c.Bulk == nil {
		x, y, z := c.At.Local(0)
		visit(x, y, z, c.Before, c.After)
		return nil
	}
	var before, after terrain.Cell
	if err := cmp.Or(c.Bulk.Before.Unpack(&before), c.Bulk.After.Unpack(&after)); err != nil {
		return err
	}
	var touched terrain.Mask
	after.Select(&touched, func(b terrain.Block) bool { return b != terrain.Keep })
	for i, column := range &touched {
		for ; column != 0; column &= column - 1 {
			x, y, z := i%size, bits.TrailingZeros32(column), i/size
			visit(x, y, z, before.At(x, y, z), after.At(x, y, z))
		}
	}
	return nil
}

// Edit is one change to one block.
type Edit struct {
	Author        string
	Time          time.Time
	Before, After terrain.Block
}

// Blame returns a block's last few saved edits, newest first. It blocks.
func (c *Cache) Blame(ctx context.Context, at terrain.BlockPos, most int) (edits []Edit, err error) {
	var before, after terrain.Cell
	err = c.store.History(at.Cell(0), func(r store.Record) bool {
		for _, change := range slices.Backward(r.Changes) {
			if bulk := change.Bulk; bulk != nil && change.At.Cell(0) == at.Cell(0) {
				if err := cmp.Or(bulk.Before.Unpack(&before), bulk.After.Unpack(&after)); err != nil {
					continue
				}
				change = terrain.Change{At: at, Before: before.At(at.Local(0)), After: after.At(at.Local(0))}
			}
			if change.Bulk == nil && change.At == at && change.After != terrain.Keep && len(edits) < most {
				edits = append(edits, Edit{r.Author, r.Time, change.Before, change.After})
			}
		}
		return len(edits) < most && ctx.Err() == nil
	})
	return edits, cmp.Or(err, ctx.Err())
}

// maxRollbackBytes bounds the history that a rollback holds: millions of single edits.
const maxRollbackBytes = 256 << 20

type authored struct {
	author string
	change *terrain.Change
}

// Rollback returns a bulk edit that undoes all that an author has done since a time, except in the blocks
// that others have edited afterwards. To undo a rollback, roll its own author back. It blocks.
func Rollback(ctx context.Context, world store.Store, author string, since time.Time) (Bulk, error) {
	cells := map[terrain.CellPos][]authored{} // newest first
	err := world.Recent(since, func(r store.Record) bool {
		if r.Author == author {
			for _, c := range r.Changes {
				cells[c.At.Cell(0)] = nil
			}
		}
		return len(cells) <= maxBulkCells && ctx.Err() == nil
	})
	gather := func(ctx context.Context) error {
		bytes := 0
		err := world.Recent(since, func(r store.Record) bool {
			for _, c := range slices.Backward(r.Changes) {
				if list, ok := cells[c.At.Cell(0)]; ok {
					cells[c.At.Cell(0)] = append(list, authored{r.Author, &c})
					bytes += 64
					if c.Bulk != nil {
						bytes += len(c.Bulk.Before.Body) + len(c.Bulk.After.Body)
					}
				}
			}
			return bytes <= maxRollbackBytes && ctx.Err() == nil
		})
		if bytes > maxRollbackBytes {
			return fmt.Errorf("the edits to go through pass the limit of %d MB; choose a shorter time",
				maxRollbackBytes>>20)
		}
		return cmp.Or(err, ctx.Err())
	}
	// When a rollback is undone, the blocks that come back count as their first author's again.
	by, undoing := strings.CutPrefix(author, RollbackOf)
	if !undoing {
		by = RollbackOf + author
	}
	paint := func(pos terrain.CellPos, now, patch *terrain.Cell) error {
		return unwind(author, cells[pos], now.Clone(), patch)
	}
	bulk := Bulk{Author: by, Cells: slices.Collect(maps.Keys(cells)), Begin: gather, Paint: paint}
	return bulk, cmp.Or(err, ctx.Err())
}

type blockSet terrain.Mask

func (s *blockSet) add(x, y, z int)      { s[z*size+x] |= 1 << y }
func (s *blockSet) has(x, y, z int) bool { return s != nil && s[z*size+x]>>y&1 != 0 }

// unwind takes a cell back through its changes, and puts in patch the blocks that the author replaced.
// A block goes no further back than another author's edit, unless that edit was itself rolled back.
// Nature's edits do not stop it:
// water that has flowed into a pit is no reason to leave the pit.
func unwind(author string, changes []authored, cell, patch *terrain.Cell) error {
	stopped, undone := new(blockSet), map[string]*blockSet{}
	for _, c := range changes {
		victim, isRollback := strings.CutPrefix(c.author, RollbackOf)
		if isRollback && undone[victim] == nil {
			undone[victim] = new(blockSet)
		}
		rolledBack, mine, natural := undone[victim], c.author == author, c.author == Nature
		err := eachBlock(c.change, func(x, y, z int, before, after terrain.Block) {
			switch {
			case stopped.has(x, y, z):
			case mine || natural:
				if cell.At(x, y, z) == after { // or else an earlier rollback has undone it
					cell.Set(x, y, z, before)
					if mine {
						patch.Set(x, y, z, before)
					}
				}
			case isRollback:
				rolledBack.add(x, y, z)
			case !rolledBack.has(x, y, z):
				stopped.add(x, y, z)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
