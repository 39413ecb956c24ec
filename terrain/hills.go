package terrain

import (
	"sync/atomic"

	"terrace.example/terrace/internal/land/noise"
)

// hills is version 1 of the default generator. Golden hashes hold its blocks: a change to any
// hills file that moves one belongs in a new version.
//
// The relief is a function of x and z alone. A tile samples it for one stack of cells, and a
// cell is painted from its tile, then carved and planted. The sea's surface is y = 0, a border
// between blocks at every level.
type hills struct {
	seed   uint64
	kernel noise.Kernel
	relief [fieldCount]noise.Field
	caves  [2]noise.Field
	// tiles keeps recent tiles, as the cells of a stack tend to be wanted together.
	tiles [512]atomic.Pointer[tile]
}

func newHills(seed uint64, kernel noise.Kernel) *hills {
	g := &hills{seed: seed, kernel: kernel}
	for i, spacing := range fieldSpacings {
		g.relief[i] = noise.NewField(uint32(g.hash(saltField, int32(i), 0, 0)), spacing, spacing)
	}
	for i := range g.caves {
		g.caves[i] = noise.NewField(uint32(g.hash(saltField, int32(i), 1, 0)), 84, 52)
	}
	return g
}

// Salts keep the uses of hash apart.
const (
	saltField = iota
	saltTile
	saltTree
	saltPlant
	saltOre
)

func (g *hills) hash(salt uint64, x, y, z int32) uint64 {
	return scramble(g.seed + salt*0xa0761d6478bd642f + uint64(x)*0x9e3779b97f4a7c15 + uint64(y)*0xc2b2ae3d27d4eb4f + uint64(z)*0x165667b19e3779f9)
}

func scramble(h uint64) uint64 {
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return h ^ h>>32
}

func (g *hills) tile(pos ColumnPos) *tile {
	slot := &g.tiles[g.hash(saltTile, pos.X, int32(pos.LOD), pos.Z)%uint64(len(g.tiles))]
	t := slot.Load()
	if t == nil || t.pos != pos {
		t = g.makeTile(pos)
		slot.Store(t)
	}
	return t
}

func (g *hills) Bounds(column ColumnPos) (low, high int32) {
	t := g.tile(column)
	return (t.lowest - mouthDepth>>column.LOD - 1) >> cellShift, (t.highest - 1) >> cellShift
}

func (g *hills) Generate(dst *Cell, pos CellPos) {
	t, floor := g.tile(pos.Column()), pos.Y*CellSize
	if floor >= t.highest {
		dst.Reset(Air)
		return
	}
	b := brush{cell: dst}
	dst.Reset(stone)
	if floor+CellSize > t.lowest-soilDepth {
		b.ground(t, floor)
	}
	if pos.LOD == 0 && floor < t.highestGround {
		g.sowOres(&b, pos)
		g.carveCaves(&b, t, pos)
	}
	if floor+CellSize > t.lowest {
		for i := range t.trees {
			b.tree(&t.trees[i], pos)
		}
	}
}

// brush paints a cell, remembering palette indices.
type brush struct {
	cell    *Cell
	indices [64]uint8 // by block, plus one
}

func (b *brush) index(block Block) uint32 {
	if b.indices[block&63] == 0 {
		b.indices[block&63] = uint8(b.cell.index(block)) + 1
	}
	return uint32(b.indices[block&63] - 1)
}

func (b *brush) paint(column int, bits uint32, block Block) {
	if bits != 0 {
		b.cell.paint(column, bits, b.index(block))
	}
}

// soilDepth is the thickness in metres of the surface block and the soil under it.
const soilDepth = 4

// ground paints a stone cell with everything from the soil up.
func (b *brush) ground(t *tile, floor int32) {
	// Every block gets its index first, so that a column can be put together in one word: each
	// palette index is spread to a lane for each plane.
	var lanes [64][3]uint64
	for block := range Block(64) {
		if t.blocks>>block&1 != 0 {
			index := uint64(b.index(block))
			for p := range 6 {
				lanes[block][p/2] |= index >> p & 1 << (p % 2 * 32)
			}
		}
	}
	var spare Mask
	planes := [5]*Mask{&spare, &spare, &spare, &spare, &spare}
	for p := range b.cell.planes {
		planes[p] = &b.cell.planes[p]
	}
	soil, dry := max(int32(soilDepth)>>t.pos.LOD, 1), ^below(-floor)
	for i := range t.columns {
		c := &t.columns[i]
		height := int32(c.height) - floor
		under, solid := below(height-1), below(height)
		cover := below(height+1) &^ solid
		if c.height < 0 {
			cover = ^solid &^ dry
		}
		hollow := uint32(0)
		if c.undercut > 0 {
			hollow = span(height-int32(c.undercut), height-soilDepth+1)
		}
		soilBits, top, air := uint64(under&^below(height-soil)&^hollow), uint64(solid&^under), uint64(^(solid|cover)|hollow)
		s, u, o, a := &lanes[c.soil&63], &lanes[c.top&63], &lanes[c.cover&63], &lanes[Air]
		low := soilBits*s[0] | top*u[0] | uint64(cover)*o[0] | air*a[0]
		middle := soilBits*s[1] | top*u[1] | uint64(cover)*o[1] | air*a[1]
		planes[4][i] = uint32(soilBits*s[2] | top*u[2] | uint64(cover)*o[2] | air*a[2])
		planes[0][i], planes[1][i], planes[2][i], planes[3][i] = uint32(low), uint32(low>>32), uint32(middle), uint32(middle>>32)
	}
}
