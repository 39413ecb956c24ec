package hills2

import (
	"sync"
	"sync/atomic"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/formula"
	"terrace.example/terrace/internal/land/landmark"
	"terrace.example/terrace/internal/land/noise"
	"terrace.example/terrace/internal/land/trees"
)

// levels is the number of levels of detail.
const levels = 11

// Generator makes the hills of one seed. Many goroutines may use it at once.
type Generator struct {
	seed      canvas.Luck
	kernel    noise.Kernel
	programs  [levels]func() *programs
	caves     caves
	landmarks *landmark.Index
	// tiles keeps recent tiles, as the cells of a column tend to be wanted together.
	tiles      [512]atomic.Pointer[tile]
	workspaces sync.Pool
}

// programs is the formulas of one level.
type programs struct {
	broad, relief *formula.Program
	// The surface is quicker to find where there is no river or lake.
	drySurface, wetSurface *formula.Program
}

// New returns the hills of a seed. The kernel changes the speed, and no block.
func New(seed uint64, kernel noise.Kernel) *Generator {
	g := &Generator{seed: canvas.Luck(seed), kernel: kernel}
	broad := compileBroad(g.seed)
	for lod := range uint8(levels) {
		g.programs[lod] = sync.OnceValue(func() *programs {
			return &programs{
				broad:      broad,
				relief:     compileRelief(g.seed, 1<<latticeShift(lod)),
				drySurface: compileSurface(g.seed, lod, false),
				wetSurface: compileSurface(g.seed, lod, true),
			}
		})
	}
	g.caves = newCaves(g.seed)
	g.workspaces.New = func() any { return &workspace{machine: formula.NewMachine(kernel)} }
	g.landmarks = landmark.NewIndex(g.seed.For("landmarks"), g)
	return g
}

// workspace is the memory that one goroutine needs while it makes a tile or a cell.
type workspace struct {
	machine *formula.Machine
	lattice lattice
	surface surface
	ground  groundBrush
	hall    hall
	// corners has the x, y and z of the points at which volumes are sampled.
	corners [3][len(formula.Volume{})]int32
	volumes [3]formula.Volume
	// free is the places in a cell that trees and plants may take, hollow those that are caves, and dry
	// those of the caves that are still air.
	free, hollow, dry canvas.Mask
	trees             []trees.Tree
	sprouts           []sprout
}

func (g *Generator) workspace() *workspace { return g.workspaces.Get().(*workspace) }

// Landmarks returns what is built on the hills.
func (g *Generator) Landmarks() *landmark.Index { return g.landmarks }

func (g *Generator) tile(pos canvas.ColumnPos) *tile {
	slot := &g.tiles[g.seed.At(pos.X, int32(pos.LOD), pos.Z)%canvas.Luck(len(g.tiles))]
	t := slot.Load()
	if t == nil || t.pos != pos {
		t = g.makeTile(pos)
		slot.Store(t)
	}
	return t
}

// Bounds returns the range of cells in a column that the surface passes through.
func (g *Generator) Bounds(column canvas.ColumnPos) (low, high int32) {
	t := g.tile(column)
	return (t.lowestLit - 1) >> canvas.Shift, (t.highest - 1) >> canvas.Shift
}

// Squares returns the row in [Biomes] for each square of 4 × 4 of a column's blocks. Square (x, z) is element 8z + x.
func (g *Generator) Squares(column canvas.ColumnPos) [64]uint8 { return g.tile(column).squares }

// Generate paints the cell at pos.
func (g *Generator) Generate(dst *canvas.Cell, pos canvas.CellPos) {
	t, floor := g.tile(pos.Column()), pos.Y*canvas.Size
	if floor >= t.highest {
		dst.Reset(canvas.Air)
		return
	}
	w := g.workspace()
	defer g.workspaces.Put(w)

	underground := pos.LOD == 0 && floor < t.highestGround
	if underground {
		dst.Reset(g.depthAt(floor).rock)
	} else {
		dst.Reset(stone)
	}
	atSurface := floor+canvas.Size > t.lowestSoil
	if atSurface {
		w.ground.paint(dst, &w.free, t, floor)
	}
	if underground {
		g.sowOres(dst, t, pos)
		g.carveCaves(dst, w, t, pos)
	}
	if atSurface {
		trees.Paint(dst, &w.free, t.trees, floor)
		paintSprouts(dst, &w.free, t.sprouts, floor)
	}
	if t.landmarks != nil {
		t.landmarks.Paint(dst, pos, &t.ground)
	}
}
