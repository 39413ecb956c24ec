package cells

import (
	"maps"
	"math"
	"slices"
	"time"

	"terrace.example/terrace/internal/land/current"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// readPoll is how often [Cache.Redefine] looks whether the reads that it waits for have ended.
const readPoll = 2 * time.Millisecond

// Redefine changes the blocks that mods define, here and in the store. It blocks, and no bulk edit may be under way.
//
// It first calls change, which returns the new definitions once no more edits will be added that have the old ones.
// Nothing is folded meanwhile, as a fold would take a block's old row and its new one for different blocks.
func (c *Cache) Redefine(change func() ([]terrain.Block, error)) error {
	select {
	case c.folding <- struct{}{}:
	case <-c.quit:
		return ErrClosed
	}
	defined, err := change()
	if err == nil {
		c.store.UseBlocks(defined)
		err = c.awaitReads()
		c.update(current.New(defined))
	}
	<-c.folding
	return err
}

// awaitReads returns when the reads from the store that are under way have ended.
func (c *Cache) awaitReads() error {
	c.mu.Lock()
	reads := slices.Collect(maps.Keys(c.reading))
	c.mu.Unlock()
	for {
		c.mu.Lock()
		reads = slices.DeleteFunc(reads, func(read *columnRead) bool { return !c.reading[read] })
		c.mu.Unlock()
		if len(reads) == 0 {
			return nil
		}
		wait := runtime.Task{Name: "pace folding", NotBefore: c.rt.After(readPoll), Run: func(*runtime.Turn) {}}
		if err := c.await(wait); err != nil {
			return err
		}
	}
}

// update brings the recent changes up to date, and forgets the columns that are not. Those count as changed.
func (c *Cache) update(blocks *current.Blocks) {
	c.mu.Lock()
	edited := slices.Collect(maps.Keys(c.recent))
	c.mu.Unlock()
	for _, pos := range edited {
		c.updateRecent(pos, blocks)
	}
	c.mu.Lock()
	cached := slices.Collect(maps.Keys(c.columns))
	c.mu.Unlock()
	for _, pos := range cached {
		c.mu.Lock()
		if col := c.columns[pos]; col != nil && col.outdatedBy(blocks) {
			c.forgetColumn(pos)
		} else if col != nil && c.Features() != nil {
			col.version++ // a cell that is being generated may have an ore's old row
		}
		c.mu.Unlock()
	}
}

func (c *Cache) updateRecent(pos terrain.ColumnPos, blocks *current.Blocks) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !slices.ContainsFunc(c.recent[pos], blocks.OutdatesChange) {
		return
	}
	updated := slices.Clone(c.recent[pos])
	for i, change := range updated {
		updated[i] = new(blocks.Change(*change))
		c.weigh(weightOf(updated[i]) - weightOf(change))
	}
	c.recent[pos] = updated
	c.forgetColumn(pos)
}

// forgetColumn has a column made again for whoever follows any of its cells. The caller holds the lock.
func (c *Cache) forgetColumn(pos terrain.ColumnPos) {
	if col := c.columns[pos]; col != nil {
		c.drop(col)
	}
	c.changed[pos] = ColumnChange{Top: math.MaxInt32, Replaced: true}
}

func (col *cachedColumn) outdatedBy(blocks *current.Blocks) bool {
	patchIsOld := func(p store.Patch) bool { return blocks.Outdates(p.Cell.Palette) }
	cellIsOld := func(e *entry) bool {
		return blocks.Outdates(e.natural.Palette) || blocks.Outdates(e.cell.Palette) ||
			slices.ContainsFunc(e.later, blocks.OutdatesChange)
	}
	for _, stored := range col.base.Cells {
		if blocks.Outdates(stored.Cell.Palette) {
			return true
		}
	}
	return slices.ContainsFunc(col.patches, patchIsOld) || slices.ContainsFunc(col.cells, cellIsOld)
}
