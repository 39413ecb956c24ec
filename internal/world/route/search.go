package route

import (
	"slices"

	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// MaxVisits bounds one search. It is enough to go round a house, or a wall 30 m long.
	MaxVisits = 600
	// A walker would rather go swimCost further than swim a metre, and stepCost further than jump or drop.
	swimCost, stepCost = 2 * metre, metre / 2
	// doorLeaf is how much of a doorway the open door takes.
	doorLeaf = metre * 3 / 16
)

// Finder holds the memory that a search needs. Its zero value is ready; it serves one goroutine.
type Finder struct {
	// Visits counts the places that all its searches have gone on from.
	Visits int

	solids, waters, perils []octree.Box

	nodes []node
	// known has the node in each block that has one.
	known map[terrain.BlockPos]int32
	// open is a heap of the nodes that are still to be visited, with the most promising first.
	open []int32
}

// node is a place that a search has reached.
type node struct {
	at protocol.Vec
	// cost is that of the way here, and left a guess at the rest.
	cost, left protocol.Length
	parent     int32
}

// search is one question to a [Finder].
type search struct {
	*Finder
	world move.World
	Traveller
	// remaining guesses how much is left from a place. It is zero at the goal.
	remaining func(protocol.Vec) protocol.Length
}

// Find appends the waypoints from one place to another, starting with the first, and reports whether they get there.
// If not, they lead as near as the search has come.
func (f *Finder) Find(
	world move.World, t Traveller, from, to protocol.Vec, waypoints []protocol.Vec,
) ([]protocol.Vec, bool) {
	reach := gridSpan(t.Size) * metre / 2
	s := search{f, world, t, func(at protocol.Vec) protocol.Length {
		x, y, z := at[0]-to[0], at[1]-to[1], at[2]-to[2]
		if max(x, -x, z, -z) <= reach && max(y, -y) <= Leap {
			return 0
		}
		// Guessing high gives up the shortest route for a quick search.
		return vectors.Length(protocol.Vec{x, y, z}) * 3 / 2
	}}
	best := s.run(from)
	first := len(waypoints)
	for i := best; i >= 0; i = f.nodes[i].parent {
		waypoints = append(waypoints, f.nodes[i].at)
	}
	slices.Reverse(waypoints[first:])
	return waypoints[:first+s.cutCorners(waypoints[first:])], f.nodes[best].left == 0
}

// Escapes reports whether a traveller can get some distance from where it is, along the ground.
func (f *Finder) Escapes(world move.World, t Traveller, from protocol.Vec, distance protocol.Length) bool {
	s := search{f, world, t, func(at protocol.Vec) protocol.Length {
		x, z := at[0]-from[0], at[2]-from[2]
		return 2 * max(distance-max(x, -x, z, -z), 0)
	}}
	return f.nodes[s.run(from)].left == 0
}

// gridSpan returns how many blocks wide a way must be for a body.
func gridSpan(size move.Size) protocol.Length { return (2*size.HalfWidth + metre - 1) / metre }

// run returns the node that is nearest to the goal.
func (s *search) run(from protocol.Vec) (best int32) {
	if s.known == nil {
		s.known = map[terrain.BlockPos]int32{}
	}
	clear(s.known)
	s.nodes = append(s.nodes[:0], node{at: from, left: s.remaining(from), parent: -1})
	s.open = s.open[:0]
	s.enterGrid()
	for visits := 0; len(s.open) > 0 && visits < MaxVisits && s.nodes[best].left > 0; visits++ {
		i := s.pop()
		if s.nodes[i].left < s.nodes[best].left {
			best = i
		}
		s.Visits++
		s.visit(i)
	}
	return best
}

// gridLine returns the last coordinate along the ground, up to a given one, at which a body is in the middle of
// the blocks that it needs.
func (s *search) gridLine(coordinate protocol.Length) protocol.Length {
	offset := gridSpan(s.Size) % 2 * metre / 2
	return protocol.Length((coordinate-offset).Block())*metre + offset
}

// enterGrid goes from the start to the four places of the grid around it.
func (s *search) enterGrid() {
	from := s.nodes[0].at
	corner := protocol.Vec{s.gridLine(from[0]), from[1], s.gridLine(from[2])}
	if s.Medium != Land {
		corner[1] = protocol.Length(from[1].Block())*metre + max(metre-s.Size.Height, 0)/2
	}
	for i := range protocol.Length(4) {
		s.reach(0, protocol.Vec{corner[0] + i%2*metre, corner[1], corner[2] + i/2*metre})
	}
}

// ways is the moves from a place of the grid to its neighbours. A walker has the first four.
var ways = [...]protocol.Vec{{0: metre}, {0: -metre}, {2: metre}, {2: -metre}, {1: metre}, {1: -metre}}

func (s *search) visit(i int32) {
	at := s.nodes[i].at
	at[0], at[2] = s.gridLine(at[0]+metre/2), s.gridLine(at[2]+metre/2)
	for _, way := range ways {
		if way[1] == 0 || s.Medium != Land {
			s.reach(i, protocol.Vec{at[0] + way[0], at[1] + way[1], at[2] + way[2]})
		}
	}
}

// reach adds a node for a place, if it is new and a stride from another node leads there.
func (s *search) reach(parent int32, to protocol.Vec) {
	if _, known := s.known[to.Block()]; known {
		return
	}
	from := s.nodes[parent].at
	end, verdict := s.Leg(s.world, s.Traveller, from, to)
	if verdict == Walled && s.Medium == Land {
		end, verdict = s.squeeze(from, to)
	}
	if !verdict.Passable() {
		return
	}
	if _, known := s.known[end.Block()]; known {
		return
	}
	cost := s.nodes[parent].cost + vectors.Length(protocol.Vec{to[0] - from[0], to[1] - from[1], to[2] - from[2]})
	if verdict == Wet {
		cost += swimCost
	}
	if end[1] != to[1] {
		cost += stepCost
	}
	i := int32(len(s.nodes))
	s.known[end.Block()] = i
	s.nodes = append(s.nodes, node{at: end, cost: cost, left: s.remaining(end), parent: parent})
	s.push(i)
}

// squeeze tries a stride that was walled again, a little to either side, if it has met the leaf of an open door.
func (s *search) squeeze(from, to protocol.Vec) (protocol.Vec, Verdict) {
	across := 0
	if max(to[0]-from[0], from[0]-to[0]) > metre/2 {
		across = 2
	}
	isLeaf := func(box octree.Box) bool { return box.Max[across]-box.Min[across] == int64(doorLeaf) }
	if !slices.ContainsFunc(s.solids, isLeaf) {
		return to, Walled
	}
	aside := doorLeaf / 2
	if 2*s.Size.HalfWidth > metre-doorLeaf { // too wide for one door, but perhaps not for a pair
		aside = 2 * doorLeaf
	}
	for _, shift := range [...]protocol.Length{aside, -aside} {
		shifted := to
		shifted[across] += shift
		if end, verdict := s.Leg(s.world, s.Traveller, from, shifted); verdict.Passable() {
			return end, verdict
		}
	}
	return to, Walled
}

// Leg is [Finder.Stride] from one waypoint to the next. A walker that is a little out of line may step aside, before
// it goes ahead or afterwards.
func (f *Finder) Leg(world move.World, t Traveller, from, to protocol.Vec) (protocol.Vec, Verdict) {
	end, verdict := f.Stride(world, t, from, to)
	x, z := to[0]-from[0], to[2]-from[2]
	aside := min(max(x, -x), max(z, -z))
	if verdict != Walled || t.Medium != Land || aside == 0 || aside > metre/2 {
		return end, verdict
	}
	for _, corner := range [...]protocol.Vec{{to[0], from[1], from[2]}, {from[0], from[1], to[2]}} {
		if between, first := f.Stride(world, t, from, corner); first == Clear && between[1] == from[1] {
			if end, second := f.Stride(world, t, between, to); second.Passable() {
				return end, second
			}
		}
	}
	return end, Walled
}

// cutCorners drops each waypoint that one level stride can pass by, and returns how many are left.
func (s *search) cutCorners(waypoints []protocol.Vec) int {
	kept := 1
	for i := 1; i < len(waypoints); i++ {
		if i+1 < len(waypoints) && s.cuts(waypoints[kept-1], waypoints[i+1]) {
			i++
		}
		waypoints[kept] = waypoints[i]
		kept++
	}
	return kept
}

func (s *search) cuts(from, to protocol.Vec) bool {
	if max(to[0]-from[0], from[0]-to[0], to[1]-from[1], from[1]-to[1], to[2]-from[2], from[2]-to[2]) > metre {
		return false
	}
	if s.Medium != Land {
		_, verdict := s.Stride(s.world, s.Traveller, from, to)
		return verdict == Clear
	}
	for _, place := range [...]protocol.Vec{to, {to[0], from[1], from[2]}, {from[0], from[1], to[2]}} {
		if end, verdict := s.Stride(s.world, s.Traveller, from, place); verdict != Clear || end[1] != from[1] {
			return false
		}
	}
	return to[1] == from[1]
}
