package terrain

import "terrace.example/terrace/internal/land/bitplane"

// Skylight says which of a cell's columns daylight enters from above: bit x of element z.
type Skylight [CellSize]uint32

// OpenSky is daylight in every column.
var OpenSky = func() (s Skylight) {
	for z := range s {
		s[z] = ^uint32(0)
	}
	return s
}()

// Gaps returns the columns that light falls right through.
func (c *Cell) Gaps() (gaps Skylight) {
	var stops Mask
	c.Select(&stops, Block.StopsLight)
	return bitplane.EmptyColumns(stops.bits())
}

// Through returns the daylight that is left after a cell with the given gaps.
func (s Skylight) Through(gaps *Skylight) Skylight {
	for z := range s {
		s[z] &= gaps[z]
	}
	return s
}
