package features

import (
	"math"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/terrain"
)

// tile is what features add to one column of cells.
type tile struct {
	pos terrain.ColumnPos
	// low is the lowest cell that they reach on the surface, and high the highest that they reach at all.
	low, high int32
	sites     []*site

	// The rest are for level 0.
	ores        []*rule
	sprouts     []sprout
	hasLandmark bool
}

func (g *Generator) tile(pos terrain.ColumnPos) *tile {
	slot := &g.tiles[canvas.Luck(0).At(pos.X, int32(pos.LOD), pos.Z)%canvas.Luck(len(g.tiles))]
	t := slot.Load()
	if t == nil || t.pos != pos {
		t = g.makeTile(pos)
		slot.Store(t)
	}
	return t
}

func (g *Generator) makeTile(pos terrain.ColumnPos) *tile {
	t := &tile{pos: pos, low: math.MaxInt32, high: math.MinInt32, sites: g.sitesIn(pos)}
	for _, s := range t.sites {
		// Even a buried one may reach above the land, where that falls away from its middle.
		model, corner := s.at(pos.LOD)
		t.high = max(t.high, (corner.Y+model.Size.Y-1)>>canvas.Shift)
		if s.rule.Structure.Setting != Buried {
			t.reach(corner.Y - 1)
		}
	}
	if pos.LOD == 0 {
		era := &g.eras[g.eraOf(pos)]
		t.ores = era.ores
		t.hasLandmark = len(era.ores) > 0 && g.nearLandmark(pos)
		g.sowPlants(t, era.plants)
	}
	return t
}

// reach takes in a height, in the blocks of the tile's level.
func (t *tile) reach(y int32) {
	t.low, t.high = min(t.low, y>>canvas.Shift), max(t.high, y>>canvas.Shift)
}

func canvasColumn(pos terrain.ColumnPos) canvas.ColumnPos {
	return canvas.ColumnPos{X: pos.X, Z: pos.Z}
}

// nearLandmark reports whether one of the land's own reaches into a level-0 column, or comes close.
func (g *Generator) nearLandmark(pos terrain.ColumnPos) bool {
	return g.hills != nil && g.hills.Landmarks().In(canvasColumn(pos)) != nil
}
