package plan

import "terrace.example/terrace/internal/land/canvas"

// Plan is a finished draft. It never changes, so many goroutines may use it at once.
type Plan struct {
	tiles []*Tile
	// Area and Chests are in the world's coordinates.
	Area   Area
	Chests []Chest
	// Spilt is set if something was drawn out of a draft's bounds, and so is missing.
	Spilt bool
}

// Tile returns the plan's part in a column of cells, or nil if it has none.
func (p *Plan) Tile(pos canvas.ColumnPos) *Tile {
	for _, t := range p.tiles {
		if t.pos == pos {
			return t
		}
	}
	return nil
}

// Tile is a plan's part in one column of cells. Its heights are in the level's blocks.
type Tile struct {
	pos canvas.ColumnPos
	// Low is the lowest y that it may open to the sky, and High is the y above its highest block.
	Low, High int32
	usual     Ground
	gradings  []grading
	// layers has the strokes of each cell, from the one whose y is bottom upward.
	layers [maxLayers][]stroke
	bottom int32
}

// maxLayers is the most cells that a draft's height can pass through.
const maxLayers = height/canvas.Size + 2

// stroke is the places in one column of a cell that hold one block.
type stroke struct {
	bits   uint32
	column uint16
	block  canvas.Block
}

// Paint paints the tile's part of a cell. Ground has the y of the first block above the natural ground in each column.
func (t *Tile) Paint(cell *canvas.Cell, pos canvas.CellPos, ground *[canvas.Columns]int16) {
	for i := range t.gradings {
		g := &t.gradings[i]
		g.paint(cell, pos.Y*canvas.Size, int32(ground[g.column]), t.usual)
	}
	if layer := pos.Y - t.bottom; layer >= 0 && layer < maxLayers {
		for _, s := range t.layers[layer] {
			cell.Paint(int(s.column), s.bits, s.block)
		}
	}
}

// add draws a block from low up to but not including high. A column's blocks must be added together.
func (t *Tile) add(column uint16, low, high int32, b canvas.Block) {
	if b != canvas.Air {
		t.High = max(t.High, high)
	}
	for y := low >> canvas.Shift; y<<canvas.Shift < high; y++ {
		layer := &t.layers[y-t.bottom]
		*layer = withStroke(*layer, stroke{canvas.Span(low-y<<canvas.Shift, high-y<<canvas.Shift), column, b})
	}
}

// withStroke merges a stroke with one of the same column and block, or else appends it.
func withStroke(strokes []stroke, s stroke) []stroke {
	for i := len(strokes) - 1; i >= 0 && strokes[i].column == s.column; i-- {
		if strokes[i].block == s.block {
			strokes[i].bits |= s.bits
			return strokes
		}
	}
	return append(strokes, s)
}
