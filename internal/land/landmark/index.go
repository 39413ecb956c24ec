package landmark

import "terrace.example/terrace/internal/land/canvas"

// Index finds the landmarks of one world. Many goroutines may use it at once.
type Index struct{}

// NewIndex returns the landmarks of a seed.
func NewIndex(canvas.Luck, Land) *Index { return &Index{} }

// Kinds returns the name of every kind.
func Kinds() []string { return nil }

// Landmark is one of them.
type Landmark struct {
	Kind string
	// Entrance is where a visitor's feet would be, in the open air, in front of the way in.
	Entrance canvas.BlockPos
	// Top is its highest block.
	Top canvas.BlockPos
}

// Nearest returns the landmark of a kind, or of any if the kind is empty, that is nearest to a place and within some
// metres of it.
func (*Index) Nearest(string, int32, int32, int32) (Landmark, bool) { return Landmark{}, false }

// Within returns the landmarks whose entrances are in a square around a place, in an order that never changes.
func (*Index) Within(_, _, _ int32) []Landmark { return nil }

// Chest is a chest as it is before anyone has opened it.
type Chest struct {
	At     canvas.BlockPos
	Stacks []Stack
}

// Stack is what one slot holds. Item is its name as players type it.
type Stack struct {
	Slot  int
	Item  string
	Count int
}

// Chests returns those in a level-0 cell.
func (*Index) Chests(canvas.CellPos) []Chest { return nil }

// Group is the landmarks that reach into one column of cells, or whose clearings come within 8 m of it.
type Group struct{}

// In returns the group of a column, or nil if it would be empty.
func (*Index) In(canvas.ColumnPos) *Group { return nil }

// Clears reports whether a place, in metres, is kept free of trees, boulders and the mouths of caves.
func (*Group) Clears(_, _ int32) bool { return false }

// Heights returns the lowest y that the group opens to the sky and the y above its highest block, in the level's blocks.
func (*Group) Heights() (low, high int32) { return 0, 0 }

// Paint paints the group's part of a cell, after all else. Ground has the y of the first block above the natural ground
// in each of the cell's columns, in the level's blocks.
func (*Group) Paint(*canvas.Cell, canvas.CellPos, *[canvas.Columns]int16) {}
