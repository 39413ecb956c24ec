package render

import (
	"terrace.example/terrace/internal/land/sea"
	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/terrain"
)

// seaBorder is uSea, in quads.glsl: the border between a cell's blocks at which the sea ends, and how far it must rise
// to be at the true sea level. Both are in the cell's blocks. The zero seaBorder moves nothing.
type seaBorder struct{ y, rise float32 }

// seaBorderOf returns the sea's border in a cell that has some caps.
func seaBorderOf(level sea.Level, pos terrain.CellPos, caps uint8) seaBorder {
	border := level.Border(pos.LOD)
	y := int64(border>>pos.LOD) - int64(pos.Y)*terrain.CellSize
	if y < 0 || y > terrain.CellSize {
		return seaBorder{}
	}
	// A finer cell on top of this one may hold the sea's surface, and two surfaces in one place would flicker.
	if y == terrain.CellSize && caps&(1<<mesh.Up) != 0 && level.Border(pos.LOD-1) > border {
		return seaBorder{}
	}
	return seaBorder{float32(y), float32(int32(level)-border) / float32(int(1)<<pos.LOD)}
}

// moved returns where a height in the cell is drawn.
func (b seaBorder) moved(y float32) float32 { return y + b.rise*max(1-max(y-b.y, b.y-y), 0) }
