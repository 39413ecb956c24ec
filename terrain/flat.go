package terrain

// flat is grass on three metres of dirt on stone, up to y = 0.
type flat struct{}

var stone, dirt, grass = generatedBlock("stone"), generatedBlock("dirt"), generatedBlock("grass")

func (flat) Generate(dst *Cell, pos CellPos) {
	if pos.Y >= 0 {
		dst.Reset(Air)
		return
	}
	dst.Reset(stone)
	if pos.Y == -1 {
		soil, turf := dst.index(dirt), dst.index(grass)
		for column := range Columns {
			dst.paint(column, span(CellSize-4>>pos.LOD, CellSize), soil)
			dst.paint(column, span(CellSize-1, CellSize), turf)
		}
	}
}

func (flat) Bounds(ColumnPos) (low, high int32) { return -1, -1 }

func (flat) Spawn() (BlockPos, int) { return BlockPos{}, 0 }
