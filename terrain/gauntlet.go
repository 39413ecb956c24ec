package terrain

import "terrace.example/terrace/internal/land/gauntlet"

// rooms is flat ground with the Gauntlet's rooms drawn on it.
type rooms struct {
	flat
	parts []roomPart
}

type roomPart struct {
	box   Box
	block Block
}

func newRooms() *rooms {
	g := new(rooms)
	for _, room := range gauntlet.Rooms {
		for b := range room.Blocks() {
			low, high := BlockPos{b.Min[0], b.Min[1], b.Min[2]}, BlockPos{b.Max[0], b.Max[1], b.Max[2]}
			g.parts = append(g.parts, roomPart{Box{low, high}, generatedBlock(b.Block)})
		}
	}
	return g
}

// at returns the part's blocks at a level, if it has any. A coarse block takes after the fine one in
// its highest corner, which keeps the floors.
func (p roomPart) at(lod LOD) (Box, bool) {
	low, high := p.box.Min, p.box.Max
	low = BlockPos{low.X >> lod, low.Y >> lod, low.Z >> lod}
	high = BlockPos{(high.X+1)>>lod - 1, (high.Y+1)>>lod - 1, (high.Z+1)>>lod - 1}
	return Box{low, high}, low.X <= high.X && low.Y <= high.Y && low.Z <= high.Z
}

// cellsIn returns the range of cells that the part touches in a column, if it touches any.
func (p roomPart) cellsIn(column ColumnPos) (low, high int32, ok bool) {
	box, ok := p.at(column.LOD)
	first, last := box.Min.Cell(0), box.Max.Cell(0)
	return first.Y, last.Y, ok && column.X >= first.X && column.X <= last.X && column.Z >= first.Z && column.Z <= last.Z
}

func (g *rooms) Generate(dst *Cell, pos CellPos) {
	g.flat.Generate(dst, pos)
	var where Mask
	for _, part := range g.parts {
		if low, high, ok := part.cellsIn(pos.Column()); ok && pos.Y >= low && pos.Y <= high {
			box, _ := part.at(pos.LOD)
			box.Mask(&where, CellPos{X: pos.X, Y: pos.Y, Z: pos.Z})
			dst.Fill(&where, part.block)
		}
	}
}

func (g *rooms) Bounds(column ColumnPos) (low, high int32) {
	low, high = g.flat.Bounds(column)
	for _, part := range g.parts {
		if first, last, ok := part.cellsIn(column); ok {
			low, high = min(low, first), max(high, last)
		}
	}
	return low, high
}
