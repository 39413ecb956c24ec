package landmark

import (
	"math"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/landmark/plan"
)

const (
	// A square is as wide as a column of level 4, so no column of a finer level lies in two.
	squareShift = 9
	squareSize  = 1 << squareShift
	// margin keeps a landmark, and 8 m around its clearing, inside its square.
	margin = 76

	// Scouts are the first samples of a square, in rows and columns that are some metres apart.
	scoutRows, scoutSpacing = 4, 96
	scouts                  = scoutRows * scoutRows
	// candidates is how many of the scouts' places are tried inland, each with a ring of samples around it.
	candidates, ringSpots = 3, 8
	// A shore is sought at each of some steps from a scout on land to one at sea.
	shoreStep  = 8
	shoreSpots = scoutSpacing/shoreStep + 1
	// maxProbes is the most samples that follow the scouts.
	maxProbes = shoreSpots + candidates*ringSpots
)

// square is a position in units of squares.
type square struct{ x, z int32 }

func squareAt(x, z int32) square { return square{x >> squareShift, z >> squareShift} }

// search finds the site of one square. It asks for samples in two rounds, so that many searches can share two surveys.
type search struct {
	square square
	luck   canvas.Luck
	wish
	// onlyShore is set if the inland wish is not to be tried.
	onlyShore bool
	// seaward is the way in which the shore's samples run.
	seaward plan.Way
	// tried has the scouts at the middles of the rings.
	tried []Spot
	room  [candidates]Spot
	// shoreProbes and ringProbes are the samples of the second round.
	shoreProbes, ringProbes []Spot
}

// appendScouts appends the samples of the first round.
func (s *search) appendScouts(spots []Spot) []Spot {
	const play = (squareSize - 2*margin - (scoutRows-1)*scoutSpacing) / lattice
	x := s.square.x<<squareShift + margin + s.luck.Between(0, play)*lattice
	z := s.square.z<<squareShift + margin + s.luck.Between(0, play)*lattice
	for i := range int32(scouts) {
		spots = append(spots, Spot{X: x + i%scoutRows*scoutSpacing, Z: z + i/scoutRows*scoutSpacing})
	}
	return spots
}

// appendProbes appends the samples of the second round. There must be room for them, as it keeps their places.
func (s *search) appendProbes(spots, scouted []Spot) []Spot {
	first := len(spots)
	if s.shore != nil {
		spots = s.appendShore(spots, scouted)
	}
	middle := len(spots)
	if s.inland != nil && !s.onlyShore {
		spots = s.appendRings(spots, scouted)
	}
	s.shoreProbes, s.ringProbes = spots[first:middle], spots[middle:]
	return spots
}

// neighbour returns the scout that is one way from another, or nil.
func neighbour(scouted []Spot, i int32, way plan.Way) *Spot {
	dx, dz := way.Step()
	x, z := i%scoutRows+dx, i/scoutRows+dz
	if x < 0 || x >= scoutRows || z < 0 || z >= scoutRows {
		return nil
	}
	return &scouted[z*scoutRows+x]
}

// appendShore appends a line of samples from land to sea, if the square has both. A headland is a high scout with
// much sea around it, and a beach the lowest.
func (s *search) appendShore(spots, scouted []Spot) []Spot {
	// Water that is shallower than this may be only a marsh.
	const openSea = 4
	var from *Spot
	best := int32(math.MinInt32)
	for i := range int32(scouts) {
		if scouted[i].wet() {
			continue
		}
		seas, seaward := int32(0), plan.North
		for way := range plan.Ways {
			if other := neighbour(scouted, i, way); other != nil && other.atSea() && other.Ground <= -openSea {
				seas, seaward = seas+1, way
			}
		}
		score := -scouted[i].Ground
		if s.shore.place == onHeadland {
			score = 12*seas + min(scouted[i].Ground, 30)
		}
		if seas > 0 && score > best {
			from, best, s.seaward = &scouted[i], score, seaward
		}
	}
	if from == nil {
		return spots
	}
	dx, dz := s.seaward.Step()
	for i := range int32(shoreSpots) {
		spots = append(spots, Spot{X: from.X + dx*i*shoreStep, Z: from.Z + dz*i*shoreStep})
	}
	return spots
}

// appendRings appends a ring around each of the dry scouts that suit the kind best. The last is always the flattest of
// the rest. The first four of a ring are one each way from its middle.
func (s *search) appendRings(spots, scouted []Spot) []Spot {
	var roughness [scouts]int32
	for i := range int32(scouts) {
		roughness[i] = roughnessAt(scouted, i)
	}
	var taken [scouts]bool
	s.tried = s.room[:0]
	for candidate := range candidates {
		chosen, best := -1, int32(math.MinInt32)
		for i := range scouts {
			score := -roughness[i]
			if s.inland.place == onHeight && candidate < candidates-1 {
				score = scouted[i].Ground
			}
			if !taken[i] && !scouted[i].wet() && score > best {
				chosen, best = i, score
			}
		}
		if chosen < 0 {
			break
		}
		taken[chosen] = true
		s.tried = append(s.tried, scouted[chosen])
		spots = appendRing(spots, scouted[chosen], s.inland.radius)
	}
	return spots
}

// roughnessAt returns how far a scout's ground is from its neighbours', on average. Water counts as rough.
func roughnessAt(scouted []Spot, i int32) int32 {
	const wetRoughness = 12
	sum, count := int32(0), int32(0)
	for way := range plan.Ways {
		if other := neighbour(scouted, i, way); other != nil {
			sum += abs(other.Ground - scouted[i].Ground)
			if other.wet() {
				sum += wetRoughness
			}
			count++
		}
	}
	return sum * int32(plan.Ways) / count
}

func appendRing(spots []Spot, middle Spot, radius int32) []Spot {
	diagonal := (radius*3/4 + lattice/2) / lattice * lattice
	for _, offset := range [ringSpots][2]int32{
		{0, -radius}, {radius, 0}, {0, radius}, {-radius, 0},
		{diagonal, -diagonal}, {diagonal, diagonal}, {-diagonal, diagonal}, {-diagonal, -diagonal},
	} {
		spots = append(spots, Spot{X: middle.X + offset[0], Z: middle.Z + offset[1]})
	}
	return spots
}

// site returns the square's site, not yet laid out, or nil if it has none.
func (s *search) site() *site {
	if found := s.shoreSite(); found != nil {
		return found
	}
	for i, middle := range s.tried {
		if found := s.inlandSite(middle, s.ringProbes[i*ringSpots:][:ringSpots]); found != nil {
			return found
		}
	}
	return nil
}

// newSite returns a site whose way in is on one side.
func (s *search) newSite(k *kind, middle Spot, floor int32, front plan.Way) *site {
	origin := canvas.BlockPos{X: middle.X, Y: floor, Z: middle.Z}
	st := &styles[middle.Country]
	return &site{
		Landmark: Landmark{Kind: k.name}, kind: k, style: st, ground: st.ground, luck: s.luck.Next(),
		frame: plan.Frame{Origin: origin, Turn: front.Opposite()},
	}
}

// inlandSite puts the floor at the mean height of a ring, and the way in where the ground is nearest to that.
func (s *search) inlandSite(middle Spot, ring []Spot) *site {
	lowest, highest, sum := middle.Ground, middle.Ground, 2*middle.Ground
	for i := range ring {
		if ring[i].wet() {
			return nil
		}
		lowest, highest = min(lowest, ring[i].Ground), max(highest, ring[i].Ground)
		sum += ring[i].Ground
	}
	if highest-lowest > s.inland.unevenness || lowest < 1 {
		return nil
	}
	const weights = ringSpots + 2
	floor, first := (sum+weights/2)/weights, anyWay(&s.luck)
	front := first
	for turn := range plan.Ways {
		if way := (first + turn) % plan.Ways; abs(ring[way].Ground-floor) < abs(ring[front].Ground-floor) {
			front = way
		}
	}
	found := s.newSite(s.inland, middle, floor, front)
	found.lowest = lowest - floor
	return found
}

// shoreSite puts a wreck in the first water off a low shore, and a lighthouse on the last ground that is nearly level.
// Both have their backs to the sea.
func (s *search) shoreSite() *site {
	const deepest, highestBeach, steepest, leastFloor = -7, 3, 5, 3
	line, sea := s.shoreProbes, 0
	for sea < len(line) && !line[sea].wet() {
		sea++
	}
	if sea < 2 || sea == len(line) || !line[sea].atSea() {
		return nil
	}
	if s.shore.place == onBeach {
		if line[sea].Ground < deepest || line[sea-1].Ground > highestBeach {
			return nil
		}
		return s.newSite(s.shore, line[sea], 0, s.seaward.Opposite())
	}
	for i := sea - 1; i >= max(sea-4, 2); i-- {
		if abs(line[i].Ground-line[i-1].Ground) <= steepest && abs(line[i-1].Ground-line[i-2].Ground) <= steepest {
			middle := line[i]
			middle.Country = line[0].Country
			return s.newSite(s.shore, middle, max(line[i-1].Ground, leastFloor), s.seaward.Opposite())
		}
	}
	return nil
}
