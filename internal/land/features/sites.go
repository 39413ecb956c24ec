package features

import (
	"slices"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/terrain"
)

const (
	// spawnClearing is how far structures keep from where players start, in metres.
	spawnClearing = 8
	// steepest is how much higher or lower than a structure's middle the ground may be at its corners.
	steepest = 4
	// leastCover is the ground over a buried structure.
	leastCover = 4
	// usualDepths is the range of depths that one is buried at, if it has no lowest height.
	usualDepths = 32
)

// square is one of a structure's grid.
type square struct {
	rule *rule
	x, z int32
}

// site is where a structure would be in one square. It never changes.
type site struct {
	square
	turn uint8
	// box has its heights only if stands is set.
	box    terrain.Box
	stands bool
}

// squareAt returns the number of the square that holds a coordinate.
func (r *rule) squareAt(metres int64) int32 {
	spacing := int64(r.Structure.Spacing)
	if metres < 0 {
		metres -= spacing - 1
	}
	return int32(metres / spacing)
}

// plot returns a square's site, as far as the seed alone decides it. It lies wholly within the square.
func (q square) plot() site {
	s, luck := q.rule.Structure, q.rule.luck.At(q.x, 0, q.z)
	plot := site{square: q}
	if turn := luck.Between(0, quarters-1); s.Turns {
		plot.turn = uint8(turn)
	}
	size := s.Model.Size.turned(plot.turn)
	x := q.x*s.Spacing + luck.Between(0, s.Spacing-size.X)
	z := q.z*s.Spacing + luck.Between(0, s.Spacing-size.Z)
	corner := terrain.BlockPos{X: x, Z: z}
	plot.box = terrain.Box{Min: corner, Max: corner.Offset(size.X-1, 0, size.Z-1)}
	return plot
}

// middle returns that of the site's lowest layer.
func (s *site) middle() terrain.BlockPos {
	low, high := s.box.Min, s.box.Max
	return low.Offset((high.X-low.X)/2, 0, (high.Z-low.Z)/2)
}

// sitesIn returns the structures that stand in a column, at its level.
func (g *Generator) sitesIn(pos terrain.ColumnPos) (sites []*site) {
	// A coarse model is moved and grown to fit its level's blocks, so it may reach in from a little way off.
	origin, margin := pos.Cell(0).Origin(), int64(2)<<pos.LOD-2
	west, north, width := int64(origin.X)-margin, int64(origin.Z)-margin, pos.LOD.CellMetres()+2*margin
	meets := func(low, high int32, from int64) bool { return int64(high) >= from && int64(low) < from+width }
	for _, r := range g.structures {
		if int(pos.LOD) >= len(r.models) {
			continue
		}
		for z := r.squareAt(north); z <= r.squareAt(north+width-1); z++ {
			for x := r.squareAt(west); x <= r.squareAt(west+width-1); x++ {
				plot := square{r, x, z}.plot()
				if !meets(plot.box.Min.X, plot.box.Max.X, west) || !meets(plot.box.Min.Z, plot.box.Max.Z, north) {
					continue
				}
				if s := g.standing(plot); s != nil {
					sites = append(sites, s)
				}
			}
		}
	}
	return sites
}

// standing returns the structure on a plot, or nil if none is there.
func (g *Generator) standing(plot site) *site {
	if !g.isDue(&plot) {
		return nil
	}
	slot := &g.sites[plot.rule.luck.At(plot.x, 1, plot.z)%canvas.Luck(len(g.sites))]
	s := slot.Load()
	if s == nil || s.square != plot.square {
		s = g.survey(plot)
		slot.Store(s)
	}
	if !s.stands {
		return nil
	}
	return s
}

// isDue reports whether the world had a plot's structure when the first of its columns was edited, or has it now if
// none has been. Later edits cannot change that, so a structure is whole or absent for good once any of it is touched.
func (g *Generator) isDue(plot *site) bool {
	first := len(g.eras) - 1
	for cell := range plot.box.Cells() {
		first = min(first, g.eraOf(cell.Column()))
	}
	return g.eras[first].structures[plot.rule]
}

// survey returns a plot with what the land decides.
func (g *Generator) survey(plot site) *site {
	s := plot.rule.Structure
	if !plot.box.Min.InWorld() || !plot.box.Max.InWorld() || s.Setting != Buried && g.isAtSpawn(plot.box) {
		return &plot
	}
	y, suits := g.footing(&plot)
	if !suits {
		return &plot
	}
	for cell := range plot.box.Cells() {
		if g.nearLandmark(cell.Column()) {
			return &plot
		}
	}
	plot.box.Min.Y, plot.box.Max.Y = y, y+s.Model.Size.Y-1
	plot.stands = true
	return &plot
}

func (g *Generator) isAtSpawn(plot terrain.Box) bool {
	spawn := g.spawn()
	plot.Min = plot.Min.Offset(-spawnClearing, 0, -spawnClearing)
	plot.Max = plot.Max.Offset(spawnClearing, 0, spawnClearing)
	return plot.Contains(terrain.BlockPos{X: spawn.X, Z: spawn.Z})
}

// footing returns the y of a structure's lowest layer, if the land suits it. It reads only the column that holds the
// plot's middle, as each column is dear.
func (g *Generator) footing(plot *site) (y int32, suits bool) {
	r, s, box := plot.rule, plot.rule.Structure, plot.box
	middle := plot.middle()
	column := middle.Cell(0).Column()
	origin := column.Cell(0).Origin()
	x, z := middle.X-origin.X, middle.Z-origin.Z
	if !g.biomesOf(column).suit(r, x, z) {
		return 0, false
	}
	ground := g.groundOf(column)
	defer ground.release()
	y, found := ground.top(x, z)
	if !found || !r.takes(ground.block(x, y-1, z)) {
		return 0, false
	}
	heights := []int32{y}
	inColumn := func(n int32) int32 { return min(max(n, 0), terrain.CellSize-1) }
	for _, cornerZ := range [...]int32{box.Min.Z, box.Max.Z} {
		for _, cornerX := range [...]int32{box.Min.X, box.Max.X} {
			height, found := ground.top(inColumn(cornerX-origin.X), inColumn(cornerZ-origin.Z))
			if !found {
				return 0, false
			}
			heights = append(heights, height)
		}
	}
	if s.Setting == Buried {
		return plot.depth(slices.Min(heights))
	}
	isLevel := slices.Min(heights) >= y-steepest && slices.Max(heights) <= y+steepest
	liquid := ground.block(x, y, z).Liquid()
	isRightlyWet := s.Setting == Seabed && liquid == water || s.Setting == Surface && liquid == terrain.Air
	return y - s.Sink, isLevel && isRightlyWet && r.allows(y)
}

// depth returns the y of a buried structure's lowest layer, if it fits under the ground.
func (s *site) depth(ground int32) (y int32, fits bool) {
	lowest, highest := s.rule.FromY, min(s.rule.ToY, ground-leastCover-s.rule.Structure.Model.Size.Y)
	if lowest == -terrain.Edge {
		lowest = max(lowest, highest-usualDepths)
	}
	if lowest > highest {
		return 0, false
	}
	luck := s.rule.luck.At(s.x, 2, s.z)
	return luck.Between(lowest, highest), true
}
