package plan

import "terrace.example/terrace/internal/land/canvas"

// Drawn returns the places where the tile has a block in the cell at a height, or nil if there are none. The ground
// that it grades is not among them.
func (t *Tile) Drawn(y int32) *canvas.Mask {
	layer := y - t.bottom
	if layer < 0 || layer >= maxLayers || len(t.layers[layer]) == 0 {
		return nil
	}
	places := new(canvas.Mask)
	for _, s := range t.layers[layer] {
		places[s.column] |= s.bits
	}
	return places
}
