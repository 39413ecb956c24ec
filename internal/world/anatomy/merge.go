package anatomy

import (
	"slices"

	"terrace.example/terrace/game"
)

// Voxel is one texel of a model. Only where it is beside the others matters.
type Voxel struct {
	At [3]int
	// Colour is 0xRRGGBB.
	Colour uint32
}

// MaxEdge is the most voxels that a model may span. A longer one would shrink to texels that clients refuse.
const MaxEdge = 512

// finestGrid is the most cubes along an edge that are merged.
const finestGrid = 40

// Edge returns how many voxels some span, along the axis where that is most. There must be at least one.
func Edge(voxels []Voxel) int {
	_, size := extent(voxels)
	return slices.Max(size[:])
}

// Merge returns at most [MaxParts] boxes that look like some voxels, standing on the ground. Where that takes more, it
// uses fewer colours and then coarser cubes. Unless a region is a limb's, it looks for legs. The voxels' [Edge] must be
// within [MaxEdge].
func Merge(voxels []Voxel, regions []Region) []game.Part {
	hasLimbs := slices.ContainsFunc(regions, func(r Region) bool { return r.Joint == Arm || r.Joint == Leg })
	for step := (Edge(voxels) + finestGrid - 1) / finestGrid; ; step += (step + 1) / 2 {
		g := newGrid(voxels, step)
		var legs []Region
		if !hasLimbs {
			legs = g.legs()
		}
		for _, r := range slices.Concat(legs, regions) {
			g.join(r)
		}
		buried := make([]bool, len(g.cubes))
		for s := range spots(spot{}, g.size) {
			buried[g.index(s)] = g.isBuried(s)
		}
		if parts := g.parts(buried); parts != nil {
			return parts
		}
		for _, colours := range [...]int{12, 6} {
			g.limitColours(buried, colours)
			if parts := g.parts(buried); parts != nil {
				return parts
			}
		}
	}
}

// limitColours leaves at most some number of colours on the cubes that show.
func (g *grid) limitColours(buried []bool, most int) {
	var shown []uint32
	for i, c := range g.cubes {
		if c.joint != "" && !buried[i] {
			shown = append(shown, c.colour)
		}
	}
	palette := commonColours(shown, most)
	for i, c := range g.cubes {
		if c.joint != "" && !buried[i] {
			g.cubes[i].colour = nearestColour(palette, c.colour)
		}
	}
}

// parts returns boxes that cover every cube that shows, or nil if that takes too many. Boxes may overlap where they are
// alike or buried.
func (g *grid) parts(buried []bool) (parts []game.Part) {
	covered := slices.Clone(buried)
	for s := range spots(spot{}, g.size) {
		c := g.at(s)
		if c.joint == "" || covered[g.index(s)] {
			continue
		}
		if len(parts) == MaxParts {
			return nil
		}
		low, high := g.bestBox(s, buried, covered)
		for inside := range spots(low, high) {
			covered[g.index(inside)] = true
		}
		b := g.box(low, high)
		parts = append(parts, game.Part{Joint: c.joint, Min: b.Min, Max: b.Max, Colour: c.colour})
	}
	return parts
}

// bestBox returns a box around a spot that covers much that is not covered yet.
func (g *grid) bestBox(from spot, buried, covered []bool) (bestLow, bestHigh spot) {
	most := 0
	for _, axes := range [...][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		low, high := g.grow(from, axes, buried)
		gained := 0
		for s := range spots(low, high) {
			if !covered[g.index(s)] {
				gained++
			}
		}
		if gained > most {
			most, bestLow, bestHigh = gained, low, high
		}
	}
	return bestLow, bestHigh
}

// grow returns the box that a cube can grow to, along one axis after another.
func (g *grid) grow(from spot, axes [3]int, buried []bool) (low, high spot) {
	own := g.at(from)
	low, high = from, spot{from[0] + 1, from[1] + 1, from[2] + 1}
	takes := func(axis, layer int) bool {
		first, last := low, high
		first[axis], last[axis] = layer, layer+1
		for s := range spots(first, last) {
			if c := g.at(s); !c.movesWith(own) || c.colour != own.colour && !buried[g.index(s)] {
				return false
			}
		}
		return true
	}
	for _, axis := range axes {
		for takes(axis, high[axis]) {
			high[axis]++
		}
		for takes(axis, low[axis]-1) {
			low[axis]--
		}
	}
	return low, high
}
