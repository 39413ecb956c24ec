package landmark

import (
	"slices"

	"terrace.example/terrace/internal/land/landmark/plan"
)

const (
	// maxSearch is the farthest that [Index.Nearest] and [Index.Within] look, in metres.
	maxSearch = 1 << 16
	// farthest is well past the world's edge, and far enough from the end of an int32 that no sum overflows.
	farthest = 1 << 30
)

// Nearest returns the landmark of a kind, or of any if the kind is empty, that is nearest to a place and within some
// metres of it.
func (ix *Index) Nearest(kind string, x, z, within int32) (Landmark, bool) {
	if within < 0 || !inWorld(x, z) || kind != "" && !slices.Contains(Kinds(), kind) {
		return Landmark{}, false
	}
	var nearest *site
	var sites []*site
	limit, middle := squared(min(within, maxSearch))+1, squareAt(x, z)
	// All of a ring of squares is farther away than the rings between it and the middle are wide.
	for ring := int32(0); squared(max(ring-1, 0)*squareSize) < limit; ring++ {
		sites = ix.appendRing(sites[:0], middle, ring, filter{name: kind})
		for _, s := range sites {
			if distance := squared(s.Entrance.X-x) + squared(s.Entrance.Z-z); distance < limit {
				nearest, limit = s, distance
			}
		}
	}
	if nearest == nil {
		return Landmark{}, false
	}
	return nearest.Landmark, true
}

// appendRing appends the sites of the squares that are some number of squares from one.
func (ix *Index) appendRing(sites []*site, middle square, ring int32, f filter) []*site {
	x0, z0, x1, z1 := middle.x-ring, middle.z-ring, middle.x+ring, middle.z+ring
	sites = ix.appendSites(sites, plan.Area{X0: x0, Z0: z0, X1: x1, Z1: z0}, f)
	sites = ix.appendSites(sites, plan.Area{X0: x1, Z0: z0 + 1, X1: x1, Z1: z1}, f)
	sites = ix.appendSites(sites, plan.Area{X0: x0, Z0: z1, X1: x1 - 1, Z1: z1}, f)
	return ix.appendSites(sites, plan.Area{X0: x0, Z0: z0 + 1, X1: x0, Z1: z1 - 1}, f)
}

// Within returns the landmarks whose entrances are in a square around a place, in an order that never changes.
func (ix *Index) Within(x, z, radius int32) (found []Landmark) {
	if radius < 0 || !inWorld(x, z) {
		return nil
	}
	radius = min(radius, maxSearch)
	first, last := squareAt(x-radius, z-radius), squareAt(x+radius, z+radius)
	for _, s := range ix.appendSites(nil, plan.Area{X0: first.x, Z0: first.z, X1: last.x, Z1: last.z}, filter{}) {
		if abs(s.Entrance.X-x) <= radius && abs(s.Entrance.Z-z) <= radius {
			found = append(found, s.Landmark)
		}
	}
	return found
}

func inWorld(x, z int32) bool { return min(x, z) > -farthest && max(x, z) < farthest }

func squared(n int32) int64 { return int64(n) * int64(n) }
