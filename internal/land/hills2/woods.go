package hills2

import (
	"math"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/trees"
)

// A storey is trees of about one size. At most one of a storey stands in each of its square plots.
type storey int

const (
	overstorey storey = iota
	midstorey
	understorey
	storeys
)

// plots has the width of each storey's plots, the part of that in which a trunk may stand, and how far its trees
// reach, all in metres.
var plots = [storeys]struct{ width, room, reach int32 }{
	overstorey:  {17, 10, trees.Reach},
	midstorey:   {7, 5, trees.Reach},
	understorey: {6, 5, 4},
}

// woods is a biome's trees.
type woods struct {
	// from is the grove at which the woods begin. Outside them, one tree in loneOdds is left.
	from float32
	// storeys has what each of 256 rolls plants in a plot.
	storeys [storeys]*[256]*trees.Species
	// Beyond the levels that have single trees, a wood is ground raised by canopy metres, in one of two leaves.
	canopy float32
	leaves [2]cover
}

const (
	loneOdds = 48
	// edgeWidth is how much of the grove the edge of a wood takes, over which it thins out.
	edgeWidth = 0.16
	// everywhere is a grove that is lower than any.
	everywhere = -9
)

type stand = share[trees.Species]

// clumped returns woods that begin at some grove, and are not seen from afar.
func clumped(from float32, over, middle, under []stand) woods {
	return woods{from: from, storeys: [storeys]*[256]*trees.Species{odds(over...), odds(middle...), odds(under...)}}
}

// scattered returns such woods that are all over their biome.
func scattered(over, middle, under []stand) woods {
	return clumped(everywhere, over, middle, under)
}

// forest returns woods that begin at some grove. From afar they are some metres high, and look like two species.
func forest(from, canopy float32, looks [2]*trees.Species, over, middle, under []stand) woods {
	w := clumped(from, over, middle, under)
	w.canopy = canopy
	for i, species := range looks {
		w.leaves[i] = bare(solid(species.Leaves().String()))
	}
	return w
}

// plantTrees appends the trees that reach into a tile, in an order that all tiles share.
func (g *Generator) plantTrees(list []trees.Tree, t *tile, l *lattice) []trees.Tree {
	origin, lod := t.pos.Origin(), t.pos.LOD
	for s := range storeys {
		if s == understorey && lod > 0 {
			break
		}
		plot, seed := plots[s], g.seed.For("trees").At(int32(s), 0, 0)
		last := int32(canvas.Size)<<lod - 1 + plot.reach
		for pz := floorDivide(origin.Z-plot.reach, plot.width); pz*plot.width <= origin.Z+last; pz++ {
			for px := floorDivide(origin.X-plot.reach, plot.width); px*plot.width <= origin.X+last; px++ {
				luck := seed.At(px, 0, pz)
				x := px*plot.width + int32(luck&255)*plot.room>>8 - origin.X
				z := pz*plot.width + int32(luck>>8&255)*plot.room>>8 - origin.Z
				if min(x, z) >= -plot.reach && max(x, z) <= last {
					list = t.plantTree(list, l, s, x, z, luck>>16)
				}
			}
		}
	}
	return list
}

func floorDivide(a, b int32) int32 {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}

// steepest is the greatest slope on which each storey stands.
var steepest = [storeys]float32{overstorey: 0.9, midstorey: 1.15, understorey: 0.45}

// plantTree appends the tree that stands at a place, if one does. X and z are metres from the tile's corner.
func (t *tile) plantTree(list []trees.Tree, l *lattice, s storey, x, z int32, luck canvas.Luck) []trees.Tree {
	point, m := l.nearest(x, z), &l.measures
	ground, steepness := l.groundAt(x, z)
	nearMouth := m[grove][point] < mouthsBelow+0.04 && ground > 0
	if steepness > mul(steepest[s], steepest[s]) || m[shore][point] < 5 || nearMouth {
		return list
	}
	// Each tree has a climate a little off its place's, so that two woods mingle where they meet.
	stray := func(n int) float32 { return mul(float32(int8(luck>>(8*n))), 1.0/128) }
	climate := climateIndex(ground, m[warmth][point]+mul(stray(2), 0.035), m[damp][point]+mul(stray(3), 0.06),
		m[oddness][point]+mul(stray(4), 0.07))
	woods := &biomes[biomeByClimate()[climate]].woods
	if woods.storeys[s] == nil {
		return list
	}
	species := woods.storeys[s][uint8(luck>>8)]
	outside := m[grove][point]+mul(stray(5), edgeWidth/2) < woods.from
	if species == nil || outside && luck.At(0, 0, 0)%loneOdds != 0 || !species.StandsAt(ground) || t.cleared(x, z) {
		return list
	}
	lod := t.pos.LOD
	tree := species.Plant(x>>lod, inBlocks(ground, lod), z>>lod, lod, luck)
	if !tree.Shows() {
		return list
	}
	t.highest = max(t.highest, tree.Top())
	return append(list, tree)
}

// inBlocks returns the nearest whole number of a level's blocks to a height, as the surface does.
func inBlocks(metres float32, lod uint8) int32 {
	blocks := mul(metres, 1/float32(int32(1)<<lod)) + 0.5
	return int32(math.Floor(float64(blocks)))
}

// raiseCanopy makes the woods of a coarse tile.
func (t *tile) raiseCanopy(s *surface) {
	table, lod := biomeByClimate(), t.pos.LOD
	for i := range t.columns {
		c, woods := &t.columns[i], &biomes[s.biomeAt(table, i)].woods
		wooded := woods.canopy > 0 && s.measures[grove][i] > max(woods.from, mouthsBelow)
		if !wooded || face(s.findings[foundFace][i]) > patch || c.waterDepth > 0 {
			continue
		}
		if t.cleared(int32(i%canvas.Size)<<lod+1<<lod/2, int32(i/canvas.Size)<<lod+1<<lod/2) {
			continue
		}
		c.cover = woods.leaves[0]
		if lod <= mixedLOD && s.findings[foundRoll][i] < 80 {
			c.cover = woods.leaves[1]
		}
		c.soilDepth += uint8(int32(woods.canopy) >> lod)
		t.ground[i] = int16(inBlocks(s.findings[foundMetres][i]+woods.canopy, lod))
	}
}

// mixedLOD is the coarsest level at which a wood has both its leaves.
const mixedLOD = 3
