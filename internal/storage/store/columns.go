package store

import (
	"sync"

	"terrace.example/terrace/terrain"
)

// maxIndexed is 17,000 km² of builds, in a few megabytes. A larger world does without the index.
const maxIndexed = 1 << 16

// stackIndex knows which stacks have never had a patch, so that players can go on exploring while
// the database is away. A nil one knows nothing.
type stackIndex struct {
	mu       sync.Mutex
	regions  map[Region]*[16]uint16
	complete bool
	overfull bool
}

// fill reads the index. That takes longer in a larger world, so it is done while the world is in use.
func (x *stackIndex) fill(s *session) error {
	err := s.each("SELECT DISTINCT lod, x, z FROM cells", nil, func(scan scanner) error {
		var c terrain.ColumnPos
		err := scan(&c.LOD, &c.X, &c.Z)
		x.add(c)
		return err
	})
	x.mu.Lock()
	defer x.mu.Unlock()
	x.complete = err == nil
	return err
}

func (x *stackIndex) add(c terrain.ColumnPos) {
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

// edits returns which of a region's stacks may have patches, and whether that is known.
func (x *stackIndex) edits(r Region) (stacks [16]uint16, known bool) {
	if x == nil {
		return stacks, false
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if some := x.regions[r]; some != nil {
		stacks = *some
	}
	return stacks, x.complete && !x.overfull
}

func (x *stackIndex) lacksRegion(r Region) bool {
	stacks, known := x.edits(r)
	return known && stacks == [16]uint16{}
}

func (x *stackIndex) lacks(c terrain.ColumnPos) bool {
	stacks, known := x.edits(RegionOf(c))
	return known && stacks[c.Z&15]>>(c.X&15)&1 == 0
}
