package landmark

import (
	"math"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/landmark/plan"
)

const (
	// lastDrawnLevel is the coarsest level that is made from a plan, and not from masses.
	lastDrawnLevel = 1
	// clearingMargin is how near to a column a clearing must come for its landmark to be in the group.
	clearingMargin = 8
)

// Group is the landmarks that reach into one column of cells, or whose clearings come within 8 m of it.
type Group struct {
	sites []*site
	// tile is what is painted up to lastDrawnLevel, where a column has only one site. It may be nil.
	tile      *plan.Tile
	low, high int32
}

// In returns the group of a column, or nil if it would be empty. A kind is in no group at the levels that are too
// coarse to show it.
func (ix *Index) In(pos canvas.ColumnPos) *Group {
	if pos.LOD > lastLevel {
		return nil
	}
	var room [batchSize]*site
	var g *Group
	for _, s := range ix.appendSites(room[:0], squaresUnder(pos), filter{level: pos.LOD}) {
		if !s.comesWithin(max(s.kind.reach, s.kind.clearing+clearingMargin), pos) {
			continue
		}
		if g == nil {
			g = &Group{low: math.MaxInt32, high: math.MinInt32}
		}
		g.sites = append(g.sites, s)
		floor := s.frame.Origin.Y >> pos.LOD
		g.include(floor, floor)
		switch {
		case pos.LOD > lastDrawnLevel:
			g.includeMasses(s, pos.LOD)
		case s.comesWithin(s.kind.reach, pos):
			g.includeTile(ix.planOf(s, pos.LOD).Tile(pos))
		}
	}
	return g
}

func squaresUnder(pos canvas.ColumnPos) plan.Area {
	corner, width := pos.Origin(), int32(canvas.Size)<<pos.LOD
	first, last := squareAt(corner.X, corner.Z), squareAt(corner.X+width-1, corner.Z+width-1)
	return plan.Area{X0: first.x, Z0: first.z, X1: last.x, Z1: last.z}
}

func (g *Group) include(low, high int32) { g.low, g.high = min(g.low, low), max(g.high, high) }

func (g *Group) includeTile(tile *plan.Tile) {
	if tile != nil {
		g.tile = tile
		g.include(tile.Low, tile.High)
	}
}

func (g *Group) includeMasses(s *site, level uint8) {
	for i := range s.masses {
		if m := &s.masses[i]; m.Shows(level) {
			g.include(m.Heights(level))
		}
	}
}

// Clears reports whether a place, in metres, is kept free of trees, boulders and the mouths of caves.
func (g *Group) Clears(x, z int32) bool {
	for _, s := range g.sites {
		if squared(x-s.frame.Origin.X)+squared(z-s.frame.Origin.Z) <= squared(s.kind.clearing) {
			return true
		}
	}
	return false
}

// Heights returns the lowest y that the group opens to the sky and the y above its highest block, in the level's
// blocks. What is underground may be lower, and must be painted too.
func (g *Group) Heights() (low, high int32) { return g.low, g.high }

// Paint paints the group's part of a cell, after all else. Ground has the y of the first block above the natural ground
// in each of the cell's columns, in the level's blocks.
func (g *Group) Paint(cell *canvas.Cell, pos canvas.CellPos, ground *[canvas.Columns]int16) {
	if g.tile != nil {
		g.tile.Paint(cell, pos, ground)
	}
	if pos.LOD <= lastDrawnLevel || pos.Y*canvas.Size >= g.high {
		return
	}
	for _, s := range g.sites {
		for i := range s.masses {
			if m := &s.masses[i]; m.Shows(pos.LOD) {
				m.Paint(cell, pos, ground)
			}
		}
	}
}
