package cells

import (
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/terrain"
)

// wild returns what nature made of a cell, given it without its edits, both packed and not. That is none of a base
// layer, whose trees may be anyone's work, and nothing that a landmark or a mod's structure has, such as its hedges.
func (m *maker) wild(natural terrain.Packed, blocks *terrain.Cell, y int32) terrain.Packed {
	if m.pos.LOD > 0 || m.base.Cell(y) != nil {
		return terrain.Packed{}
	}
	built := m.built(m.pos.Cell(y))
	if built == nil {
		return natural
	}
	unbuilt := blocks.Clone()
	for _, places := range built {
		unbuilt.Fill(places, terrain.Air)
	}
	return unbuilt.Pack()
}

// built returns the places of a level-0 cell where the generator has built something.
func (c *Cache) built(pos terrain.CellPos) (built []*terrain.Mask) {
	if hills := c.Hills2(); hills != nil {
		if places := hills.Landmarks().Built(canvas.CellPos{X: pos.X, Y: pos.Y, Z: pos.Z}); places != nil {
			built = append(built, (*terrain.Mask)(places))
		}
	}
	if added := c.Features(); added != nil {
		if places := added.Built(pos); places != nil {
			built = append(built, places)
		}
	}
	return built
}
