package snapshot

import (
	"slices"

	"terrace.example/terrace/protocol"
)

const (
	// A tile is 16 m wide, and the grid repeats after gridSide of them.
	tileShift = 16 + 4
	gridSide  = 64
)

// No search comes round to a tile again.
const _ uint = gridSide - 2*MaxRadius>>(tileShift-16) - 1

// grid is the entities sorted by where they are on the ground. Nearly all move in every tick, so sorting them
// afresh costs less than keeping an octree.
type grid struct {
	// starts has where each tile's residents do, row by row, and then where the last tile's end.
	starts    [gridSide*gridSide + 1]int32
	residents []resident
}

// resident has its place in 256ths of a metre.
type resident struct {
	x, y, z int64
	slot    slot
}

func locate(p *protocol.Vec, at slot) resident {
	return resident{int64(p[0] >> distanceShift), int64(p[1] >> distanceShift), int64(p[2] >> distanceShift), at}
}

func tileAlong(l protocol.Length) int { return int(l>>tileShift) & (gridSide - 1) }

func tileOf(p *protocol.Vec) int { return tileAlong(p[2])*gridSide + tileAlong(p[0]) }

// fill sorts some slots, given the points of all, by counting.
func (g *grid) fill(slots []slot, points []protocol.Vec) {
	clear(g.starts[:])
	for _, at := range slots {
		g.starts[tileOf(&points[at])]++
	}
	for tile := 1; tile < len(g.starts); tile++ {
		g.starts[tile] += g.starts[tile-1]
	}
	g.residents = slices.Grow(g.residents[:0], len(slots))[:len(slots)]
	for _, at := range slots {
		start := &g.starts[tileOf(&points[at])]
		*start--
		g.residents[*start] = locate(&points[at], at)
	}
}

// appendWithin appends the entities within a radius of a point, but for one.
func (g *grid) appendWithin(found []candidate, centre *protocol.Vec, radius protocol.Length, but slot) []candidate {
	self, reach := locate(centre, but), int64(radius>>distanceShift)
	west, east := tileAlong(centre[0]-radius), tileAlong(centre[0]+radius)
	for z := (centre[2] - radius) >> tileShift; z <= (centre[2]+radius)>>tileShift; z++ {
		row := g.starts[z&(gridSide-1)*gridSide:]
		if west <= east {
			found = self.appendNear(found, g.residents[row[west]:row[east+1]], reach)
		} else {
			found = self.appendNear(found, g.residents[row[west]:row[gridSide]], reach)
			found = self.appendNear(found, g.residents[row[0]:row[east+1]], reach)
		}
	}
	return found
}

func (r *resident) appendNear(found []candidate, others []resident, reach int64) []candidate {
	// Those of another repeat of the grid may be so far away that a square would overflow.
	const far = 1 << 30
	count := len(found)
	found = slices.Grow(found, len(others))[:count+len(others)]
	for i := range others {
		o := &others[i]
		x, y, z := min(max(o.x-r.x, -far), far), min(max(o.y-r.y, -far), far), min(max(o.z-r.z, -far), far)
		if distance := x*x + y*y + z*z; o.slot != r.slot {
			found[count] = candidate(distance)<<slotBits | candidate(o.slot)
			count += int(uint64(distance-reach*reach-1) >> 63)
		}
	}
	return found[:count]
}
