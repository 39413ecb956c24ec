//go:build !terracepage

package terrain

import (
	"sync"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/hills2"
	"terrace.example/terrace/internal/land/noise"
)

// secondHills is package hills2 as a [Generator].
type secondHills struct{ land *hills2.Generator }

func newSecondHills(seed uint64, kernel noise.Kernel) (Generator, error) {
	return secondHills{hills2.New(seed, kernel)}, nil
}

var canvases = sync.Pool{New: func() any { return new(canvas.Cell) }}

// canvasBlocks returns the Block for each canvas.Block.
var canvasBlocks = sync.OnceValue(func() (found []Block) {
	for _, name := range canvas.Names() {
		found = append(found, generatedBlock(name))
	}
	return found
})

func (g secondHills) Generate(dst *Cell, pos CellPos) {
	painted := canvases.Get().(*canvas.Cell)
	defer canvases.Put(painted)
	g.land.Generate(painted, canvas.CellPos{X: pos.X, Y: pos.Y, Z: pos.Z, LOD: uint8(pos.LOD)})

	blocks := canvasBlocks()
	dst.palette, dst.planes = dst.palette[:0], dst.planes[:0]
	for _, b := range painted.Palette {
		dst.palette = append(dst.palette, blocks[b])
	}
	for p := range painted.Planes {
		dst.planes = append(dst.planes, painted.Planes[p])
	}
}

func (g secondHills) Bounds(column ColumnPos) (low, high int32) {
	return g.land.Bounds(canvas.ColumnPos{X: column.X, Z: column.Z, LOD: uint8(column.LOD)})
}

func (g secondHills) Spawn() (BlockPos, int) {
	feet, yaw := g.land.Spawn()
	return BlockPos(feet), yaw
}

// Hills2 gives this module's own packages the biomes and the landmarks, which a Generator has no method for.
func (g secondHills) Hills2() *hills2.Generator { return g.land }
