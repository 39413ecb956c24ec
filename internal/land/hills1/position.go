package hills1

const (
	cellShift = 5
	cellSize  = 1 << cellShift
	// cellColumns is the number of columns of blocks in a cell.
	cellColumns = cellSize * cellSize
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

// origin returns the cell's lowest corner.
func (c CellPos) origin() BlockPos {
	shift := cellShift + c.LOD
	return BlockPos{c.X << shift, c.Y << shift, c.Z << shift}
}

func (c CellPos) column() ColumnPos { return ColumnPos{c.X, c.Z, c.LOD} }

// origin returns the column's lowest corner at sea level.
func (c ColumnPos) origin() BlockPos { return CellPos{X: c.X, Z: c.Z, LOD: c.LOD}.origin() }
