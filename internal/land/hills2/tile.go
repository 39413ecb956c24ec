package hills2

import (
	"math"
	"slices"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/landmark"
	"terrace.example/terrace/internal/land/trees"
)

// tile is the surface of one column of cells. Heights are in its level's blocks.
type tile struct {
	pos canvas.ColumnPos
	// ground is the y of the first block above the ground.
	ground  [canvas.Columns]int16
	columns [canvas.Columns]column
	// coats says which ones the columns have.
	coats [maxCoats]bool
	// squares has the biome of each square of 4 × 4 columns.
	squares [64]uint8

	// Under lowestSoil all is rock and caves, and under lowestRoof the caves are whole.
	lowestSoil, lowestRoof int32
	// Daylight reaches no lower than lowestLit, and from highest up all is air.
	lowestLit, highestGround, highest int32

	trees     []trees.Tree
	sprouts   []sprout
	landmarks *landmark.Group
}

// column is one column of a tile's blocks.
type column struct {
	top, soil, film, water coat
	// soilDepth counts the top block too.
	soilDepth, waterDepth uint8
	// roof is the blocks of ground that caves must leave. It is zero at their mouths.
	roof uint8
}

func (g *Generator) makeTile(pos canvas.ColumnPos) *tile {
	t := &tile{pos: pos, landmarks: g.landmarks.In(pos)}
	w, programs := g.workspace(), g.programs[pos.LOD]()
	defer g.workspaces.Put(w)
	w.lattice.sample(w.machine, programs.relief, pos)
	w.surface.find(w.machine, programs, &w.lattice, pos)

	t.cover(&w.surface)
	if pos.LOD > trees.MaxLOD {
		t.raiseCanopy(&w.surface)
	}
	t.measure()
	if pos.LOD == 0 {
		t.roofCaves(&w.surface)
		w.sprouts = t.sow(w.sprouts[:0], &w.surface)
		t.sprouts = slices.Clone(w.sprouts)
	}
	if pos.LOD <= trees.MaxLOD {
		w.trees = g.plantTrees(w.trees[:0], t, &w.lattice)
		t.trees = slices.Clone(w.trees)
	}
	if t.landmarks != nil {
		low, high := t.landmarks.Heights()
		t.lowestLit, t.highest = min(t.lowestLit, low), max(t.highest, high)
	}
	return t
}

// biomeAt returns the row of a column's biome.
func (s *surface) biomeAt(table *[int(zones) * bands * bands * bands]uint8, column int) uint8 {
	return table[int(s.findings[foundClimate][column])%len(table)]
}

// cover gives each column its ground and its water.
func (t *tile) cover(s *surface) {
	table, coarse := biomeByClimate(), t.pos.LOD > 1
	for i := range t.columns {
		cover := biomes[s.biomeAt(table, i)].covers[int(s.findings[foundFace][i])]
		ground := int32(s.findings[foundGround][i])
		t.ground[i] = int16(ground)
		c := &t.columns[i]
		c.top, c.soil, c.soilDepth = cover.top, cover.soil, uint8(s.findings[foundSoil][i])
		// From afar a slope shows as much of its blocks' sides as of their tops.
		if coarse {
			c.soil = c.top
		}
		t.coats[c.top%maxCoats], t.coats[c.soil%maxCoats] = true, true
		if depth := int32(s.findings[foundWater][i]) - ground; depth > 0 {
			t.flood(c, cover, depth, s.findings[foundMetres][i])
		}
	}
	t.coats[noCoat] = true
	for square := range t.squares {
		t.squares[square] = s.biomeAt(table, (square/8*canvas.Size+square%8)*4+2*canvas.Size+2)
	}
}

// flood puts some blocks of water on a column whose ground is at some height in metres.
func (t *tile) flood(c *column, cover *cover, depth int32, ground float32) {
	c.film, c.water, c.waterDepth = cover.film, cover.water, uint8(min(depth, math.MaxUint8))
	// A coarse block is deeper than a river or the edge of the sea, so it has a state that says so.
	if t.pos.LOD > 1 && c.film == water && c.water == water && ground > -6 {
		c.film = shallowWater
	}
	t.coats[c.film%maxCoats], t.coats[c.water%maxCoats] = true, true
}

// measure finds the tile's bounds from its columns.
func (t *tile) measure() {
	lowest, lowestSoil, highestGround, highest := int32(math.MaxInt32), int32(math.MaxInt32), int32(math.MinInt32), int32(0)
	for i := range t.columns {
		c, ground := &t.columns[i], int32(t.ground[i])
		lowest, highestGround = min(lowest, ground), max(highestGround, ground)
		lowestSoil, highest = min(lowestSoil, ground-int32(c.soilDepth)), max(highest, ground+int32(c.waterDepth))
	}
	t.lowestLit, t.lowestSoil, t.highestGround, t.highest = lowest, lowestSoil, highestGround, highest
}

// cleared reports whether a landmark keeps a place free, in metres from the tile's corner.
func (t *tile) cleared(x, z int32) bool {
	origin := t.pos.Origin()
	return t.landmarks != nil && t.landmarks.Clears(origin.X+x, origin.Z+z)
}
