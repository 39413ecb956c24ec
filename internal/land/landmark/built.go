package landmark

import "terrace.example/terrace/internal/land/canvas"

// Built returns the places of a level-0 cell where a landmark has drawn a block, or nil if there are none.
func (ix *Index) Built(pos canvas.CellPos) *canvas.Mask {
	if g := ix.In(pos.Column()); g != nil && g.tile != nil {
		return g.tile.Drawn(pos.Y)
	}
	return nil
}
