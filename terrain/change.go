package terrain

// Change is an edit within one level-0 cell, with what it replaced.
type Change struct {
	// At is the block; for a bulk change, any block of the cell.
	At            BlockPos
	Before, After Block
	// Bulk, if set, takes the place of Before and After.
	Bulk *BulkChange
}

// BulkChange is two cells that are [Keep] wherever nothing changes.
type BulkChange struct{ Before, After Packed }

// Apply makes the change in its cell.
func (c *Change) Apply(cell *Cell) error {
	if c.Bulk == nil {
		x, y, z := c.At.Local(0)
		cell.Set(x, y, z, c.After)
		return nil
	}
	var patch Cell
	err := c.Bulk.After.Unpack(&patch)
	if err == nil {
		cell.overlay(&patch)
	}
	return err
}
