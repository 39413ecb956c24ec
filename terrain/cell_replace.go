package terrain

import "slices"

// Replace changes each block of the cell to the one that a function gives for it. Unless two become the same, it costs
// no more than reading the palette.
func (c *Cell) Replace(with func(Block) Block) {
	old := c.Palette()
	palette := make([]Block, len(old))
	for i, b := range old {
		palette[i] = with(b)
	}
	if validPalette(palette) {
		c.palette = palette
		return
	}
	merged := NewCell(palette[0])
	var where Mask
	for i, b := range old {
		c.Find(&where, b)
		merged.Fill(&where, palette[i])
	}
	c.palette, c.planes = slices.Clip(merged.palette), merged.planes
}
