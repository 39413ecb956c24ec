package trees

import "terrace.example/terrace/internal/land/canvas"

// Tree is one that stands in or beside a column of cells. Its measures are in the blocks of that column's level.
type Tree struct {
	stamp  *stamp
	blocks *[layers]canvas.Block
	// x and z are counted from the column's corner.
	y    int32
	x, z int8
	// turn takes a stamp's x and z to the tree's.
	turn [2][2]int8
}

// turns is the eight ways that a shape can stand. The odd ones change x for z.
var turns = [8][2][2]int8{
	{{1, 0}, {0, 1}}, {{0, 1}, {1, 0}}, {{-1, 0}, {0, 1}}, {{0, -1}, {1, 0}},
	{{1, 0}, {0, -1}}, {{0, 1}, {-1, 0}}, {{-1, 0}, {0, -1}}, {{0, -1}, {-1, 0}},
}

// Plant returns a tree whose foot is at a place in a level's blocks, with x and z counted from the corner of a column
// of cells. The low byte of the luck chooses its shape.
func (s *Species) Plant(x, y, z int32, lod uint8, luck canvas.Luck) Tree {
	shape, turn := s.stamp(int(luck%variants), lod), luck/variants%8
	t := Tree{stamp: shape, blocks: &s.blocks, x: int8(x), y: y, z: int8(z), turn: turns[turn]}
	if turn%2 == 1 {
		t.blocks = &s.turned
	}
	return t
}

// Top returns the y of the first block above the tree.
func (t *Tree) Top() int32 { return t.y + t.stamp.top }

// Shows reports whether the tree may reach into its column of cells.
func (t *Tree) Shows() bool {
	x, z, reach := int32(t.x), int32(t.z), t.stamp.reach
	return t.stamp.top > 0 && min(x, z)+reach >= 0 && max(x, z)-reach < canvas.Size
}

// Paint paints what a cell holds of some trees, in the places that are free, and takes those from the set. Floor is
// the y of the cell's lowest blocks. Where trees overlap, wood wins over leaves, and otherwise the earlier tree wins.
// Hangings are painted only in air, as they would leave a hole in water.
func Paint(cell *canvas.Cell, free *canvas.Mask, trees []Tree, floor int32) {
	for l := range layers {
		for i := range trees {
			t := &trees[i]
			if t.Top() > floor && t.y+t.stamp.bottom < floor+canvas.Size {
				t.paint(cell, free, l, t.y+t.stamp.bottom-floor)
			}
		}
	}
}

// paint paints one layer of a tree whose deepest root is at some height in the cell.
func (t *Tree) paint(cell *canvas.Cell, free *canvas.Mask, l layer, bottom int32) {
	raise, lower := max(bottom, 0)&63, max(-bottom, 0)&63
	for _, c := range t.stamp.layers[l] {
		x := int32(t.x) + int32(t.turn[0][0])*c.x + int32(t.turn[0][1])*c.z
		z := int32(t.z) + int32(t.turn[1][0])*c.x + int32(t.turn[1][1])*c.z
		if uint32(x|z) >= canvas.Size {
			continue
		}
		column := int(z*canvas.Size+x) & (canvas.Columns - 1)
		heights := uint32(c.bits>>lower<<raise) & free[column]
		if l == hangings {
			heights &= cell.Where(column, canvas.Air)
		}
		free[column] &^= heights
		cell.Paint(column, heights, t.blocks[l])
	}
}
