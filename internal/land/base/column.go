package base

import (
	"cmp"
	"slices"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/terrain"
)

// Column is one that has been read from a store. In a world with no base layer, it has no cells.
type Column store.BaseColumn

func (c Column) find(y int32) (int, bool) {
	return slices.BinarySearchFunc(c.Cells, y, func(cell store.BaseCell, y int32) int { return cmp.Compare(cell.Y, y) })
}

// Cell returns the one at a height, or nil if the generator makes it.
func (c Column) Cell(y int32) *store.BaseCell {
	if i, found := c.find(y); found {
		return &c.Cells[i]
	}
	return nil
}

// WithHeights returns the heights of its cells together with some others. Both are lowest first.
func (c Column) WithHeights(others []int32) []int32 {
	if len(c.Cells) == 0 {
		return others
	}
	all := slices.Clone(others)
	for _, cell := range c.Cells {
		all = append(all, cell.Y)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Generate makes dst the cell at a height, as it is without any edits.
func (c Column) Generate(gen terrain.Generator, dst *terrain.Cell, y int32) error {
	stored := c.Cell(y)
	if stored == nil {
		gen.Generate(dst, c.Pos.Cell(y))
		return nil
	}
	if err := stored.Cell.Unpack(dst); err != nil {
		return store.DamagedBase(c.Pos)
	}
	return nil
}

// Roofed reports whether the dark in a cell may be the shade of something that stands in the open.
func (c Column) Roofed(y int32) bool {
	i, found := c.find(y)
	if found {
		return c.Cells[i].Roofed
	}
	return i < len(c.Cells) // it has no caves, as it is not stored
}
