package cells

import (
	"container/list"
	"slices"

	"terrace.example/terrace/internal/land/base"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/terrain"
)

const (
	// cacheBytes holds about twenty thousand surface cells: ten players' horizons.
	cacheBytes = 32 << 20
	// What a column, a cell and a patch cost besides their packed bytes.
	columnBytes, entryBytes, patchOverhead = 200, 480, 140
	// maxRegions bounds the memory of which regions have edits.
	maxRegions = 1 << 15
)

// cachedColumn is what is cached of one column of cells. The cache's lock guards it.
type cachedColumn struct {
	pos     terrain.ColumnPos
	base    base.Column
	patches []store.Patch // replaced, but never changed
	cells   []*entry
	bands   map[int32]terrain.Skylight
	version uint64 // goes up with every edit, and when the column is dropped
	bytes   int
	place   *list.Element
	// bounds is the generator's, once they have been needed.
	bounds *bounds
	// tints is its climates, encoded: the base layer's, or the generator's once they have been needed.
	tints []byte
}

// bounds is the lowest and the highest cell of a column that the generated surface passes through.
type bounds struct{ low, high int32 }

// entry is a cell that has been made. The cache's lock guards the fields that change.
type entry struct {
	y int32
	// natural is the cell as it was generated, and cell is that with its edits.
	natural, cell terrain.Packed
	// wild is the part of natural that nobody built. Only level 0 has it.
	wild terrain.Packed
	gaps terrain.Skylight

	// later is the single edits since, which spare generating the cell again. It is only appended to.
	later []*terrain.Change
	light light
}

// maxLater bounds an entry's later edits.
const maxLater = 256

// light is the daylight that enters a cell, as of one version of its column.
type light struct {
	known, roofed bool
	version       uint64
	sky           terrain.Skylight
}

func (e *entry) bytes() int {
	bytes := entryBytes + len(e.natural.Body)
	for _, other := range [...]*terrain.Packed{&e.cell, &e.wild} {
		if !samePacked(&e.natural, other) {
			bytes += len(other.Body)
		}
	}
	return bytes
}

func (col *cachedColumn) entry(y int32) *entry {
	for _, e := range col.cells {
		if e.y == y {
			return e
		}
	}
	return nil
}

// column returns a column, or nil if it would have to be read from the store.
func (c *Cache) column(pos terrain.ColumnPos) *cachedColumn {
	if col := c.columns[pos]; col != nil {
		c.used.MoveToFront(col.place)
		return col
	}
	if edited, known := c.edited[store.RegionOf(pos)]; known && !edited && !c.layer.Reaches(pos) {
		return c.addColumn(store.BaseColumn{Pos: pos}, nil)
	}
	return nil
}

func patchBytes(p store.Patch) int { return len(p.Cell.Body) + patchOverhead }

// withPatches returns a column's patches with some newer ones in their places, and how many bytes that adds.
func withPatches(old, newer []store.Patch) (patches []store.Patch, bytes int) {
	patches = append(make([]store.Patch, 0, len(old)+len(newer)), old...)
	for _, p := range newer {
		i, found := findPatch(patches, p.Pos.Y)
		if found {
			bytes -= patchBytes(patches[i])
		}
		p.Outline = nil
		switch {
		case !p.Empty() && found:
			patches[i] = p
		case !p.Empty():
			patches = slices.Insert(patches, i, p)
		case found:
			patches = slices.Delete(patches, i, i+1)
		}
		if !p.Empty() {
			bytes += patchBytes(p)
		}
	}
	return patches, bytes
}

// repatch takes in the patches that a fold has saved for a column.
func (c *Cache) repatch(pos terrain.ColumnPos, patches []store.Patch) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, known := c.edited[store.RegionOf(pos)]; known {
		c.edited[store.RegionOf(pos)] = true
	}
	for read := range c.reading {
		if read.pos == pos {
			read.folded = append(read.folded, patches...)
		}
	}
	col := c.columns[pos]
	if col != nil {
		replaced, bytes := withPatches(col.patches, patches)
		col.patches = replaced
		c.charge(col, bytes)
	}
	// A cached level-0 cell stays right, as it was made with the changes that its patch has taken in.
	if pos.LOD == 0 {
		return
	}
	for _, p := range patches {
		c.markChanged(p.Pos, true)
		if col != nil {
			col.version++
			c.discard(col, p.Pos.Y)
		}
	}
}

func (c *Cache) addColumn(stored store.BaseColumn, patches []store.Patch) *cachedColumn {
	col := &cachedColumn{pos: stored.Pos, base: base.Column(stored), patches: patches, tints: stored.Tints}
	bytes := columnBytes + len(stored.Tints)
	for _, cell := range stored.Cells {
		bytes += len(cell.Cell.Body) + patchOverhead
	}
	for _, p := range patches {
		bytes += patchBytes(p)
	}
	col.place = c.used.PushFront(col)
	c.columns[col.pos] = col
	c.charge(col, bytes)
	return col
}

// maxColumnCells bounds one column, for a player who flies straight up.
const maxColumnCells = 64

func (c *Cache) keep(col *cachedColumn, e *entry) {
	c.discard(col, e.y)
	if len(col.cells) == maxColumnCells {
		c.discard(col, col.cells[0].y)
	}
	col.cells = append(col.cells, e)
	c.charge(col, e.bytes())
}

// outdate notes a change to a cell that may be cached.
func (c *Cache) outdate(col *cachedColumn, change *terrain.Change) {
	y := heightOf(change)
	col.version++
	c.discardBand(col, bandOf(y))
	if e := col.entry(y); e != nil && change.Bulk == nil && len(e.later) < maxLater {
		e.later = append(e.later, change)
	} else {
		c.discard(col, y)
	}
}

// generated makes dst a cell as it is without its edits, from the cache if it can.
func (c *Cache) generated(dst *terrain.Cell, column base.Column, y int32) error {
	var e *entry
	c.mu.Lock()
	if col := c.columns[column.Pos]; col != nil {
		e = col.entry(y)
	}
	c.mu.Unlock()
	if e == nil {
		return column.Generate(c.gen, dst, y)
	}
	return e.natural.Unpack(dst)
}

func (c *Cache) discard(col *cachedColumn, y int32) {
	if e := col.entry(y); e != nil {
		col.cells = slices.DeleteFunc(col.cells, func(o *entry) bool { return o == e })
		c.charge(col, -e.bytes())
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
