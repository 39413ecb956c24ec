// Package hills2 is version 2 of the default generator.
package hills2

import (
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/landmark"
	"terrace.example/terrace/internal/land/noise"
)

var stone = canvas.Named("stone")

// Generator makes the hills of one seed. Many goroutines may use it at once.
type Generator struct{ landmarks *landmark.Index }

// New returns the hills of a seed. The kernel changes the speed, and no block.
func New(seed uint64, _ noise.Kernel) *Generator {
	g := new(Generator)
	g.landmarks = landmark.NewIndex(canvas.Luck(seed), g)
	return g
}

// Landmarks returns what is built on the hills.
func (g *Generator) Landmarks() *landmark.Index { return g.landmarks }

// Survey implements [landmark.Land].
func (g *Generator) Survey([]landmark.Spot) {}

// Bounds returns the range of cells in a column that the surface passes through.
func (g *Generator) Bounds(canvas.ColumnPos) (low, high int32) { return -1, -1 }

// Generate paints the cell at pos.
func (g *Generator) Generate(dst *canvas.Cell, pos canvas.CellPos) {
	dst.Reset(canvas.Air)
	if pos.Y < 0 {
		dst.Reset(stone)
	}
}

// Spawn returns the block that a new player's feet are in, and the yaw in degrees that faces the view.
func (g *Generator) Spawn() (canvas.BlockPos, int) { return canvas.BlockPos{}, 0 }

// Biome is a row of the table of biomes.
type Biome struct {
	Name string
	// Climate is the name of its colours in package tint, such as "birch forest".
	Climate string
}

// Biomes returns the table of biomes.
func Biomes() []Biome { return []Biome{{"plains", "plains"}} }

// Squares returns the row in [Biomes] for each square of 4 × 4 of a column's blocks. Square (x, z) is element 8z + x.
func (g *Generator) Squares(canvas.ColumnPos) [64]uint8 { return [64]uint8{} }
