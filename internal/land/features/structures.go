package features

import (
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/terrain"
)

// footingDepth is how far a structure's lowest layer goes on down to meet a slope, in metres.
const footingDepth int32 = 2 * steepest

// at returns a site's model at a level, and the lowest corner in that level's blocks.
func (s *site) at(lod terrain.LOD) (*Model, terrain.BlockPos) {
	nearest := s.box.Min.Offset(1<<lod>>1, 1<<lod>>1, 1<<lod>>1)
	return s.rule.models[lod](), terrain.BlockPos{X: nearest.X >> lod, Y: nearest.Y >> lod, Z: nearest.Z >> lod}
}

// lines calls visit for each vertical line of a site's model that passes through a cell's column, if the model or its
// footing reaches the cell. The place is that of the line's lowest block, and counts from the cell's corner.
func (s *site) lines(pos terrain.CellPos, visit func(x, y, z int32, line []byte)) {
	const edge = terrain.CellSize
	model, corner := s.at(pos.LOD)
	corner = corner.Offset(-pos.X*edge, -pos.Y*edge, -pos.Z*edge)
	size := model.Size.turned(s.turn)
	if corner.Y+size.Y <= 0 || corner.Y-footingDepth >= edge {
		return
	}
	for z := max(corner.Z, 0); z < min(corner.Z+size.Z, edge); z++ {
		for x := max(corner.X, 0); x < min(corner.X+size.X, edge); x++ {
			visit(x, corner.Y, z, model.line(x-corner.X, z-corner.Z, s.turn))
		}
	}
}

// paintSite paints the part of a structure that is in a cell.
func (g *Generator) paintSite(dst *terrain.Cell, s *site, pos terrain.CellPos) {
	kinds, footing := s.rule.Structure.Model.Kinds, max(footingDepth>>pos.LOD, 1)
	var blocks []terrain.Block
	s.lines(pos, func(x, bottom, z int32, line []byte) {
		if blocks == nil {
			blocks = g.blocksOf(kinds, s.turn)
		}
		for y := max(bottom, 0); y < min(bottom+int32(len(line)), terrain.CellSize); y++ {
			if number := line[y-bottom]; number != 0 {
				dst.Set(int(x), int(y), int(z), blocks[number-1])
			}
		}
		if !s.hasFooting(line) {
			return
		}
		for y := max(bottom-footing, 0); y < min(bottom, terrain.CellSize); y++ {
			if isLoose(dst.At(int(x), int(y), int(z))) {
				dst.Set(int(x), int(y), int(z), blocks[line[0]-1])
			}
		}
	})
}

func (s *site) hasFooting(line []byte) bool {
	structure := s.rule.Structure
	return structure.Setting != Buried && line[0] != 0 && structure.Model.Kinds[line[0]-1].Bears
}

// footings returns which of a level-0 tile's lines have a structure's footing.
func (t *tile) footings() (under [terrain.Columns]bool) {
	for _, s := range t.sites {
		s.lines(t.pos.Cell(s.box.Min.Cell(0).Y), func(x, _, z int32, line []byte) {
			if s.hasFooting(line) {
				under[z*terrain.CellSize+x] = true
			}
		})
	}
	return under
}

// isLoose reports whether a footing takes a block's place. It takes no mod's, as nothing may go by what those are like.
func isLoose(b terrain.Block) bool { return int(b) < terrain.BuiltInBlocks() && !isFirm(b) }

func (g *Generator) blocksOf(kinds []Kind, turn uint8) (blocks []terrain.Block) {
	for _, kind := range kinds {
		blocks = append(blocks, g.block(kind.Turned[turn]))
	}
	return blocks
}

// Builds reports whether any structure reaches into a column.
func (g *Generator) Builds(column terrain.ColumnPos) bool { return len(g.tile(column).sites) > 0 }

// Built returns the places of a level-0 cell that structures have drawn, or nil if there are none.
func (g *Generator) Built(pos terrain.CellPos) (built *terrain.Mask) {
	for _, s := range g.tile(pos.Column()).sites {
		s.lines(pos, func(x, bottom, z int32, line []byte) {
			if built == nil {
				built = new(terrain.Mask)
			}
			for y, number := range line {
				if number != 0 {
					built[z*terrain.CellSize+x] |= canvas.Span(bottom+int32(y), bottom+int32(y)+1)
				}
			}
		})
	}
	return built
}
