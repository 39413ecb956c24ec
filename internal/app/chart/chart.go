package chart

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"terrace.example/terrace/client"
	"terrace.example/terrace/terrain"
)

// tileOverhead is about what a tile takes besides its packed bytes. Counting it bounds the number of tiles.
const tileOverhead = 64

// chart is one player's memory of one world. Only one goroutine may use it at a time.
type chart struct {
	tiles map[Pos][]byte
	// size is the bytes that the tiles take.
	size  int
	trail trail
	// changes counts those that can alter a sheet.
	changes int
	// unsaved is the parts that have changed since they were stored.
	unsaved [parts]bool
	packer  packer
}

func newChart() *chart { return &chart{tiles: map[Pos][]byte{}} }

// read unpacks a tile. One that the chart lacks is all unseen.
func (c *chart) read(pos Pos, t *tile) {
	if packed := c.tiles[pos]; packed == nil || c.packer.unpack(packed, t) != nil {
		*t = tile{}
	}
}

// put replaces a tile. Nil removes it.
func (c *chart) put(pos Pos, packed []byte) {
	if old := c.tiles[pos]; old != nil {
		c.size -= len(old) + tileOverhead
		delete(c.tiles, pos)
	}
	if packed != nil {
		c.size += len(packed) + tileOverhead
		c.tiles[pos] = packed
	}
	c.changes++
	c.unsaved[partOf(pos)] = true
}

// add takes an overview into the tiles of a level, which is its own or a coarser one. It calls pause between tiles.
func (c *chart) add(o *client.Overview, level terrain.LOD, pause func()) {
	reach := int32(client.OverviewEdge)<<o.Level - 1
	first, last := PosOf(o.X, o.Z, level), PosOf(o.X+reach, o.Z+reach, level)
	t := new(tile)
	for pos := first; pos.Z <= last.Z; pos.Z++ {
		for pos.X = first.X; pos.X <= last.X; pos.X++ {
			pause()
			c.read(pos, t)
			changed := t.take(o, pos)
			if changed {
				c.put(pos, c.packer.pack(t))
			}
		}
	}
}

// take copies an overview's exact tops into the tile at a place, and reports whether that changed it.
func (t *tile) take(o *client.Overview, pos Pos) (changed bool) {
	shift := pos.Level - o.Level
	west, north := pos.X<<(edgeShift+shift)-o.X>>o.Level, pos.Z<<(edgeShift+shift)-o.Z>>o.Level
	for i := range t {
		east, south := west+int32(i%tileEdge)<<shift, north+int32(i/tileEdge)<<shift
		if min(east, south) < 0 || max(east, south) >= client.OverviewEdge {
			continue
		}
		top := &o.Tops[south*client.OverviewEdge+east]
		seen := column{cover: void}
		if top.Block != terrain.Air {
			seen = column{land, [3]uint8{top.Colour.R, top.Colour.G, top.Colour.B}, top.Y}
		}
		if top.Exact && t[i] != seen {
			t[i] = seen
			changed = true
		}
	}
	return changed
}

// visit notes that the player is at a place.
func (c *chart) visit(at terrain.BlockPos) {
	isNew := c.trail.add(squareOf(at))
	if isNew {
		c.changes++
		c.unsaved[trailPart] = true
	}
}

// fit forgets tiles if the chart takes more than some bytes. The first to go are those that are the most of their own
// widths from any place that matters. So far land loses its detail long before it loses its outline.
func (c *chart) fit(most int, matter []terrain.BlockPos, pause func()) {
	most -= c.trail.size()
	if c.size <= most {
		return
	}
	widths := make(map[Pos]float64, len(c.tiles))
	for pos := range c.tiles {
		pause()
		widths[pos] = math.Inf(1)
		for _, at := range matter {
			near := PosOf(at.X, at.Z, pos.Level)
			widths[pos] = min(widths[pos], math.Hypot(float64(pos.X-near.X), float64(pos.Z-near.Z)))
		}
	}
	order := slices.SortedFunc(maps.Keys(widths), func(a, b Pos) int {
		return cmp.Or(cmp.Compare(widths[b], widths[a]), cmp.Compare(a.Level, b.Level))
	})
	for _, pos := range order {
		if c.size <= most-most/16 { // some room is made, so that this seldom runs
			return
		}
		c.put(pos, nil)
	}
}
