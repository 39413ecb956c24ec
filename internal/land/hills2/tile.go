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
	// covers says which ones the columns have.
	covers [maxCovers]bool
	// squares has the biome of each square of 4 × 4 columns.
	squares [64]uint8

	// Under lowestSoil all is rock and caves, and under lowestRoof the caves are whole.
	lowestSoil, lowestRoof int32
	hasMouth, hasWater     bool
	// Daylight reaches no lower than lowestLit, and from highest up all is air.
	lowestLit, highestGround, highest int32

	trees     []trees.Tree
	sprouts   []sprout
	landmarks *landmark.Group
}

// column is one column of a tile's blocks.
type column struct {
	cover cover
	// soilDepth counts the top block too.
	soilDepth, waterDepth uint8
	// roof is the blocks of ground that caves must leave. It is zero at their mouths.
	roof uint8
}

func (g *Generator) makeTile(pos canvas.ColumnPos) *tile {
	t := &tile{pos: pos, landmarks: g.landmarks.In(pos)}
	w, programs := g.workspace(), g.programs[pos.LOD]()
	defer g.workspaces.Put(w)
	w.lattice.sample(w.machine, programs, pos)
	w.surface.find(w.machine, programs, &w.lattice, pos)

	t.fillColumns(&w.surface)
	if pos.LOD > trees.MaxLOD {
		t.raiseCanopy(&w.surface)
	}
	t.findBounds()
	if pos.LOD == 0 {
		t.findMouths()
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

// fillColumns gives each column what the surface has found.
func (t *tile) fillColumns(s *surface) {
	table, found := biomeByClimate(), &s.findings
	for i := range t.columns {
		t.ground[i] = int16(found[foundGround][i])
		t.columns[i] = column{
			cover:      biomes[s.biomeAt(table, i)].covers[int(found[foundFace][i])],
			soilDepth:  uint8(found[foundSoilDepth][i]),
			waterDepth: uint8(found[foundWaterDepth][i]),
			roof:       uint8(found[foundRoof][i]),
		}
	}
	for square := range t.squares {
		t.squares[square] = s.biomeAt(table, (square/8*canvas.Size+square%8)*4+2*canvas.Size+2)
	}
}

// findBounds finds the tile's covers and bounds from its columns.
func (t *tile) findBounds() {
	var lowest, lowestSoil, lowestRoof int32 = math.MaxInt32, math.MaxInt32, math.MaxInt32
	var highestGround, highest int32 = math.MinInt32, math.MinInt32
	thinnestRoof, waterDepths := uint32(math.MaxUint8), uint8(0)
	for i := range t.columns {
		c, ground := &t.columns[i], int32(t.ground[i])
		t.covers[c.cover] = true
		lowest, highestGround = min(lowest, ground), max(highestGround, ground)
		lowestSoil, lowestRoof = min(lowestSoil, ground-int32(c.soilDepth)), min(lowestRoof, ground-int32(c.roof))
		highest = max(highest, ground+int32(c.waterDepth))
		thinnestRoof, waterDepths = min(thinnestRoof, uint32(c.roof)), waterDepths|c.waterDepth
	}
	t.hasMouth, t.hasWater = thinnestRoof == 0, waterDepths != 0
	t.lowestLit, t.lowestSoil, t.lowestRoof = lowest, lowestSoil, lowestRoof
	t.highestGround, t.highest = highestGround, highest
}

// cleared reports whether a landmark keeps a place free, in metres from the tile's corner.
func (t *tile) cleared(x, z int32) bool {
	origin := t.pos.Origin()
	return t.landmarks != nil && t.landmarks.Clears(origin.X+x, origin.Z+z)
}
