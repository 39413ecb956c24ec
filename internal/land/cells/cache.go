package cells

import (
	"container/list"
	"fmt"
	"slices"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/terrain"
)

const (
	// cacheBytes holds about twenty thousand surface cells: ten players' horizons.
	cacheBytes = 32 << 20
	// What a column and a cell cost besides their packed bytes.
	columnBytes, entryBytes = 200, 280
	// maxRegions bounds the memory of which regions have edits.
	maxRegions = 1 << 15
)

// cachedColumn is what is cached of one column of cells. The cache's lock guards it.
type cachedColumn struct {
	pos     terrain.ColumnPos
	patches []store.Patch // replaced, but never changed
	cells   []*entry
	version uint64 // goes up with every edit, and when the column is dropped
	bytes   int
	place   *list.Element
}

// entry is a finished cell. It never changes.
type entry struct {
	y    int32
	cell terrain.Packed
	gaps terrain.Skylight
}

func (col *cachedColumn) entry(y int32) *entry {
	for _, e := range col.cells {
		if e.y == y {
			return e
		}
	}
	return nil
}

// column returns a column, or nil if its patches would have to be read from the store.
func (c *Cache) column(pos terrain.ColumnPos) *cachedColumn {
	if col := c.columns[pos]; col != nil {
		c.used.MoveToFront(col.place)
		return col
	}
	if edited, known := c.edited[store.RegionOf(pos)]; known && !edited {
		return c.addColumn(pos, nil)
	}
	return nil
}

func patchBytes(p store.Patch) int { return len(p.Cell.Body) + entryBytes/2 }

// repatch gives a column a new patch.
func (c *Cache) repatch(col *cachedColumn, p store.Patch) {
	patches, bytes := slices.Clone(col.patches), 0
	i, found := findPatch(patches, p.Pos.Y)
	if found {
		bytes -= patchBytes(patches[i])
		patches = slices.Delete(patches, i, i+1)
	}
	if !p.Empty() {
		bytes += patchBytes(p)
		patches = slices.Insert(patches, i, store.Patch{Pos: p.Pos, Cell: p.Cell})
	}
	col.patches = patches
	// A cached level-0 cell stays right, as it was made with the changes that the patch has taken in.
	if p.Pos.LOD > 0 {
		col.version++
		c.discard(col, p.Pos.Y)
	}
	c.charge(col, bytes)
}

func (c *Cache) addColumn(pos terrain.ColumnPos, patches []store.Patch) *cachedColumn {
	col, bytes := &cachedColumn{pos: pos, patches: patches}, columnBytes
	for _, p := range patches {
		bytes += patchBytes(p)
	}
	col.place = c.used.PushFront(col)
	c.columns[pos] = col
	c.charge(col, bytes)
	return col
}

// maxColumnCells bounds one column, for a player who flies straight up.
const maxColumnCells = 64

func (c *Cache) keep(col *cachedColumn, e *entry) {
	if len(col.cells) == maxColumnCells {
		c.discard(col, col.cells[0].y)
	}
	if col.entry(e.y) == nil {
		col.cells = append(col.cells, e)
		c.charge(col, len(e.cell.Body)+entryBytes)
	}
}

func (c *Cache) discard(col *cachedColumn, y int32) {
	if e := col.entry(y); e != nil {
		col.cells = slices.DeleteFunc(col.cells, func(o *entry) bool { return o == e })
		c.charge(col, -len(e.cell.Body)-entryBytes)
	}
}

// charge counts a column's growth, and drops the least recently used of the others to make room.
func (c *Cache) charge(col *cachedColumn, bytes int) {
	col.bytes += bytes
	c.bytes += bytes
	for c.bytes > cacheBytes && c.used.Back() != col.place {
		c.drop(c.used.Back().Value.(*cachedColumn))
	}
}

func (c *Cache) drop(col *cachedColumn) {
	col.version++
	c.bytes -= col.bytes
	c.used.Remove(col.place)
	delete(c.columns, col.pos)
}

// fetch makes sure that a column's edits can be read, and has them in memory. It blocks.
func (c *Cache) fetch(pos terrain.ColumnPos) error {
	_, err := c.read(pos)
	return err
}

// read returns a column's edits, from the store if need be. It blocks.
func (c *Cache) read(pos terrain.ColumnPos) (edits, error) {
	region := store.RegionOf(pos)
	c.mu.Lock()
	defer c.mu.Unlock()
	for {
		if col := c.column(pos); col != nil {
			return c.editsOf(col), nil
		}
		folds := c.folds
		edited := c.edited[region]
		var patches []store.Patch
		var err error
		c.mu.Unlock()
		if !edited {
			edited, err = c.store.Edited(region)
		}
		if edited {
			patches, err = c.store.Patches(pos)
		}
		c.mu.Lock()
		if err != nil {
			return edits{}, fmt.Errorf("cannot read the cells at %v: %w", pos.Cell(0).Origin(), err)
		}
		// A fold meanwhile may have moved edits from memory into rows that were not read.
		if folds == c.folds && c.columns[pos] == nil {
			if len(c.edited) >= maxRegions {
				clear(c.edited)
			}
			c.edited[region] = edited
			c.addColumn(pos, patches)
		}
	}
}
