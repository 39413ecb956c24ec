package hills1

import (
	"sync/atomic"

	"terrace.example/terrace/internal/land/noise"
)

// Generator makes the hills of one seed. Many goroutines may use it at once.
type Generator struct {
	seed   uint64
	kernel noise.Kernel
	relief [fieldCount]noise.Field
	caves  [2]noise.Field
	// tiles keeps recent tiles, as the cells of a column tend to be wanted together.
	tiles [1024]atomic.Pointer[tile]
}

// New returns the hills of a seed. The kernel changes the speed, and no block.
func New(seed uint64, kernel noise.Kernel) *Generator {
	g := &Generator{seed: seed, kernel: kernel}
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

func (g *Generator) hash(salt uint64, x, y, z int32) uint64 {
	place := uint64(x)*0x9e3779b97f4a7c15 + uint64(y)*0xc2b2ae3d27d4eb4f + uint64(z)*0x165667b19e3779f9
	return scramble(g.seed + salt*0xa0761d6478bd642f + place)
}

func scramble(h uint64) uint64 {
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return h ^ h>>32
}

func (g *Generator) tile(pos ColumnPos) *tile {
	slot := &g.tiles[g.hash(saltTile, pos.X, int32(pos.LOD), pos.Z)%uint64(len(g.tiles))]
	t := slot.Load()
	if t == nil || t.pos != pos {
		t = g.makeTile(pos)
		slot.Store(t)
	}
	return t
}

// Bounds returns the range of cells in a column that the surface passes through.
func (g *Generator) Bounds(column ColumnPos) (low, high int32) {
	t := g.tile(column)
	return (t.lowest - mouthDepth>>column.LOD - 1) >> cellShift, (t.highest - 1) >> cellShift
}

// Generate paints the cell at pos.
func (g *Generator) Generate(dst Canvas, pos CellPos) {
	t, floor := g.tile(pos.column()), pos.Y*cellSize
	if floor >= t.highest {
		dst.Reset(air)
		return
	}
	dst.Reset(stone)
	b := brush{canvas: dst}
	if floor+cellSize > t.lowest-soilDepth {
		b.ground(t, floor)
	}
	if pos.LOD == 0 && floor < t.highestGround {
		g.sowOres(&b, pos)
		g.carveCaves(&b, t, pos)
	}
	if floor+cellSize > t.lowest {
		for i := range t.trees {
			b.tree(&t.trees[i], pos)
		}
	}
}
