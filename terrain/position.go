package terrain

import "fmt"

const (
	// CellSize is the number of blocks on a cell's edge.
	CellSize  = 1 << cellShift
	cellShift = 5
	// Edge is the largest coordinate of a block, and its negative the smallest.
	Edge = 1_000_000_000
	// MaxLOD is the coarsest level: enough to see 64 km at the least detail.
	MaxLOD LOD = 10
)

// LOD is a level of detail. Its blocks are 2ⁿ m wide.
type LOD uint8

// CellMetres is the length of a cell's edge at this level.
func (l LOD) CellMetres() int64 { return CellSize << l }

// BlockPos names the block that fills [X, X+1) and so on, in metres. Y is up.
type BlockPos struct{ X, Y, Z int32 }

func (p BlockPos) String() string { return fmt.Sprintf("%d,%d,%d", p.X, p.Y, p.Z) }

// InWorld reports whether the block is within the world's edges.
func (p BlockPos) InWorld() bool { return min(p.X, p.Y, p.Z) >= -Edge && max(p.X, p.Y, p.Z) <= Edge }

// Offset returns another block.
func (p BlockPos) Offset(x, y, z int32) BlockPos { return BlockPos{p.X + x, p.Y + y, p.Z + z} }

// Cell returns the cell of a level that holds the block.
func (p BlockPos) Cell(lod LOD) CellPos {
	shift := cellShift + lod
	return CellPos{p.X >> shift, p.Y >> shift, p.Z >> shift, lod}
}

// Local returns the block's place within its cell of a level.
func (p BlockPos) Local(lod LOD) (x, y, z int) {
	return int(p.X>>lod) & (CellSize - 1), int(p.Y>>lod) & (CellSize - 1), int(p.Z>>lod) & (CellSize - 1)
}

// CellPos names a cell, in units of its own level's cells.
type CellPos struct {
	X, Y, Z int32
	LOD     LOD
}

func (c CellPos) String() string { return fmt.Sprintf("%d,%d,%d at level %d", c.X, c.Y, c.Z, c.LOD) }

// Origin returns the cell's lowest block.
func (c CellPos) Origin() BlockPos {
	shift := cellShift + c.LOD
	return BlockPos{c.X << shift, c.Y << shift, c.Z << shift}
}

// InWorld reports whether the level exists and any of the cell is within the world's edges.
func (c CellPos) InWorld() bool {
	shift := cellShift + c.LOD
	return c.LOD <= MaxLOD && min(c.X, c.Y, c.Z) >= -Edge>>shift && max(c.X, c.Y, c.Z) <= Edge>>shift
}

// Offset returns another cell of the same level.
func (c CellPos) Offset(x, y, z int32) CellPos { return CellPos{c.X + x, c.Y + y, c.Z + z, c.LOD} }

// Within reports whether the cell is of the same level as centre, and at most radius from it on
// every axis.
func (c CellPos) Within(radius int32, centre CellPos) bool {
	x, y, z := c.X-centre.X, c.Y-centre.Y, c.Z-centre.Z
	return c.LOD == centre.LOD && max(x, -x, y, -y, z, -z) <= radius
}

// Child returns one of the eight cells that replace this one a level finer.
func (c CellPos) Child(i int) CellPos {
	return CellPos{2*c.X + int32(i&1), 2*c.Y + int32(i>>1&1), 2*c.Z + int32(i>>2), c.LOD - 1}
}

// Column returns the column of cells that this one is in.
func (c CellPos) Column() ColumnPos { return ColumnPos{c.X, c.Z, c.LOD} }

// ColumnPos names a vertical run of cells.
type ColumnPos struct {
	X, Z int32
	LOD  LOD
}

// Cell returns the column's cell at a height.
func (c ColumnPos) Cell(y int32) CellPos { return CellPos{c.X, y, c.Z, c.LOD} }
