package terrain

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

// Spawn looks for a grassy rise that is in sight of both water and mountains. If a whole square
// has no open ground, it tries the next one east.
func (g *hills) Spawn() (BlockPos, int) {
	sites := make([]site, spawnSide*spawnSide)
	const half = spawnSide / 2 * spawnSpacing
	for x0 := int32(-half); ; x0 += 2 * half {
		g.survey(sites, spawnSide, x0, -half, spawnSpacing)
		var places []outlook
		for i := range sites {
			x, z := i%spawnSide, i/spawnSide
			if s := &sites[i]; min(x, z) > 0 && max(x, z) < spawnSide-1 && s.height > 8 && s.height < 200 && s.wood < -0.15 && s.rock < -0.8 {
				places = append(places, lookAround(sites, x, z))
			}
		}
		slices.SortStableFunc(places, func(a, b outlook) int { return cmp.Compare(b.score, a.score) })
		for _, p := range places {
			if feet, ok := g.clearing(x0+int32(p.x)*spawnSpacing, int32(p.z)*spawnSpacing-half); ok {
				return feet, p.yaw
			}
		}
	}
}

type outlook struct {
	x, z, yaw int
	score     float32
}

// lookAround scores the best of the eight views from a point.
func lookAround(sites []site, x, z int) outlook {
	here, best := &sites[z*spawnSide+x], outlook{x: x, z: z, score: -math.MaxFloat32}
	for eighth, d := range [][2]int{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}} {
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
		}
		if score := drop + wet + wooded + mul(peak, 0.2) - mul(float32(sign(-savanna-here.desert)), 80); score > best.score {
			best.score, best.yaw = score, 45*eighth
		}
	}
	return best
}

// clearing returns where to stand in the middle of a tile, if the ground there is dry and level,
// with no tree or cave mouth near.
func (g *hills) clearing(x, z int32) (BlockPos, bool) {
	t := g.tile(BlockPos{X: x, Z: z}.Cell(0).Column())
	open := len(t.trees) == 0 && t.lowest > 2 && t.highestGround-t.lowest < 16 &&
		!slices.ContainsFunc(t.columns[:], func(c column) bool { return c.mouth })
	const middle = CellSize / 2
	return BlockPos{x + middle, int32(t.columns[middle*CellSize+middle].height), z + middle}, open
}
