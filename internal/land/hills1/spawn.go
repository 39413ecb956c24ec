package hills1

import (
	"cmp"
	"math"
	"slices"
)

// The spawn is the best of a square of spawnSide points, spawnSpacing metres apart.
const (
	spawnSide    = 80
	spawnSpacing = 128
)

// Spawn returns the block that a new player's feet are in, and the yaw in degrees that faces the view.
// It looks for a grassy rise in sight of both water and mountains. If a whole square has no open
// ground, it tries the next one east.
func (g *Generator) Spawn() (BlockPos, int) {
	sites := make([]site, spawnSide*spawnSide)
	const half = spawnSide / 2 * spawnSpacing
	for x0 := int32(-half); ; x0 += 2 * half {
		g.survey(sites, spawnSide, x0, -half, spawnSpacing)
		var places []outlook
		for i := range sites {
			x, z := i%spawnSide, i/spawnSide
			inside := min(x, z) > 0 && max(x, z) < spawnSide-1
			if s := &sites[i]; inside && s.height > 8 && s.height < 200 && s.wood < -0.15 && s.rock < -1 {
				places = append(places, lookAround(sites, x, z))
			}
		}
		slices.SortStableFunc(places, func(a, b outlook) int { return cmp.Compare(b.score, a.score) })
		for _, p := range places {
			x, z, open := g.brow(x0+int32(p.x)*spawnSpacing, int32(p.z)*spawnSpacing-half, p.yaw)
			if !open {
				continue
			}
			if feet, ok := g.clearing(x, z); ok {
				return feet, p.yaw
			}
		}
	}
}

type outlook struct {
	x, z, yaw int
	score     float32
}

// compass is the step for each eighth of a turn of yaw.
var compass = [8][2]int{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// lookAround scores the best of the eight views from a point. West is better, with the morning sun behind.
func lookAround(sites []site, x, z int) outlook {
	here, best := &sites[z*spawnSide+x], outlook{x: x, z: z, score: -math.MaxFloat32}
	for eighth, d := range compass {
		var drop, peak, wet, wooded float32
		for step := 1; step <= 22; step++ {
			px, pz := x+step*d[0], z+step*d[1]
			if min(px, pz) < 0 || max(px, pz) >= spawnSide {
				break
			}
			s := &sites[pz*spawnSide+px]
			if step <= 4 {
				drop += min(here.height-s.height, float32(12*step))
			}
			if s.height < 0 && step <= 10 {
				wet = 60
			}
			if s.wood > 0 && step > 1 && step <= 8 {
				wooded = 40
			}
			peak = max(peak, s.height)
			if step <= 8 {
				drop -= max(s.height-here.height, 0)
			}
		}
		arid := mul(float32(sign(-savanna-here.desert)), 80)
		if score := drop + wet + wooded + mul(peak, 0.25) - float32(30*d[0]) - arid; score > best.score {
			best.score, best.yaw = score, 45*eighth
		}
	}
	return best
}

// brow returns the place near a point from which the land ahead falls away most, and whether the
// view from there is open.
func (g *Generator) brow(x, z int32, yaw int) (int32, int32, bool) {
	const side, spacing, sight, roam = 31, 16, 9, 5
	var sites [side * side]site
	// No point is on a tile's border.
	x, z = x-side/2*spacing+spacing/2, z-side/2*spacing+spacing/2
	g.survey(sites[:], side, x, z, spacing)
	best, least := 0, float32(math.MaxFloat32)
	for n := range (2*roam + 1) * (2*roam + 1) {
		row, place := side/2-roam+n/(2*roam+1), side/2-roam+n%(2*roam+1)
		i := row*side + place
		steepest := float32(-1)
		for turn := 7; turn <= 9; turn++ {
			d := compass[(yaw/45+turn)%8]
			for step := 1; step <= sight; step++ {
				s := &sites[i+step*(d[1]*side+d[0])]
				treetops := s.height + float32(12*sign(-0.08-s.wood))
				steepest = max(steepest, (treetops-sites[i].height)/float32(step*spacing))
			}
		}
		if steepest < least && sites[i].rock < -0.9 {
			best, least = i, steepest
		}
	}
	return x + int32(best%side)*spacing, z + int32(best/side)*spacing, least < -0.04
}

// clearing returns where to stand at a place, if the ground there is dry, with no tree or cave
// mouth near.
func (g *Generator) clearing(x, z int32) (BlockPos, bool) {
	t := g.tile(ColumnPos{X: x >> cellShift, Z: z >> cellShift})
	ground := t.columns[z&(cellSize-1)*cellSize+x&(cellSize-1)].height
	hasMouth := slices.ContainsFunc(t.columns[:], func(c column) bool { return c.mouth })
	return BlockPos{x, int32(ground), z}, len(t.trees) == 0 && t.lowest > 2 && !hasMouth
}
