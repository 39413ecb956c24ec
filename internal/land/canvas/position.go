package canvas

const (
	// Shift is the base-2 logarithm of Size.
	Shift = 5
	// Size is the number of blocks on a cell's edge.
	Size = 1 << Shift
	// Columns is the number of vertical lines of blocks in a cell.
	Columns = Size * Size
	// Edge is the largest coordinate of a block, and its negative the smallest.
	Edge = 1_000_000_000
)

// BlockPos is a place in whole metres. Y is up.
type BlockPos struct{ X, Y, Z int32 }

// CellPos names a cell of 32³ blocks, each 2^LOD metres wide, in units of such cells.
type CellPos struct {
	X, Y, Z int32
	LOD     uint8
}

// ColumnPos names a column of cells.
type ColumnPos struct {
	X, Z int32
	LOD  uint8
}

// Origin returns the cell's lowest corner.
func (c CellPos) Origin() BlockPos {
	shift := Shift + c.LOD
	return BlockPos{c.X << shift, c.Y << shift, c.Z << shift}
}

// Column returns the column of cells that this one is in.
func (c CellPos) Column() ColumnPos { return ColumnPos{c.X, c.Z, c.LOD} }

// Origin returns the column's lowest corner at sea level.
func (c ColumnPos) Origin() BlockPos { return CellPos{X: c.X, Z: c.Z, LOD: c.LOD}.Origin() }
