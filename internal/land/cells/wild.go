package cells

import (
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/terrain"
)

// wild returns what nature made of a cell, given it without its edits, both packed and not. That is none of a base
// layer, whose trees may be anyone's work, and nothing that a landmark has, such as its hedges.
func (m *maker) wild(natural terrain.Packed, blocks *terrain.Cell, y int32) terrain.Packed {
	hills := m.Hills2()
	switch {
	case m.pos.LOD > 0 || m.base.Cell(y) != nil:
		return terrain.Packed{}
	case hills == nil:
		return natural
	}
	built := hills.Landmarks().Built(canvas.CellPos{X: m.pos.X, Y: y, Z: m.pos.Z})
	if built == nil {
		return natural
	}
	unbuilt := blocks.Clone()
	unbuilt.Fill((*terrain.Mask)(built), terrain.Air)
	return unbuilt.Pack()
}
