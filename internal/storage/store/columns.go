package store

import (
	"sync"

	"terrace.example/terrace/terrain"
)

// maxIndexed is 17,000 km² of builds, in a few megabytes. A larger world does without the index.
const maxIndexed = 1 << 16

// columnIndex knows which columns have never had a patch, so that players can go on exploring while
// the database is away. A nil one knows nothing.
type columnIndex struct {
	mu       sync.Mutex
	regions  map[Region]*[16]uint16
	complete bool
	overfull bool
}

// fill reads the index. That takes longer in a larger world, so it is done while the world is in use.
func (x *columnIndex) fill(db *executor) error {
	err := db.each("SELECT DISTINCT lod, x, z FROM cells", nil, func(scan scanner) error {
		var c terrain.ColumnPos
		err := scan(&c.LOD, &c.X, &c.Z)
		x.add(c)
		return err
	})
	if err != nil {
		return err
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	x.complete = true
	return nil
}

func (x *columnIndex) add(c terrain.ColumnPos) {
	if x == nil {
		return
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	r := RegionOf(c)
	if x.regions[r] == nil {
		x.overfull = len(x.regions) == maxIndexed
		if x.overfull {
			return
		}
		x.regions[r] = new([16]uint16)
	}
	x.regions[r][c.Z&15] |= 1 << (c.X & 15)
}

// edits returns which of a region's columns may have patches, and whether that is known.
func (x *columnIndex) edits(r Region) (columns [16]uint16, known bool) {
	if x == nil {
		return columns, false
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if some := x.regions[r]; some != nil {
		columns = *some
	}
	return columns, x.complete && !x.overfull
}

func (x *columnIndex) lacksRegion(r Region) bool {
	columns, known := x.edits(r)
	return known && columns == [16]uint16{}
}

func (x *columnIndex) lacks(c terrain.ColumnPos) bool {
	columns, known := x.edits(RegionOf(c))
	return known && columns[c.Z&15]>>(c.X&15)&1 == 0
}
