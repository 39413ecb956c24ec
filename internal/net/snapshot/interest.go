package snapshot

import (
	"cmp"
	"math"
	"slices"

	"terrace.example/terrace/protocol"
)

// candidate is a squared distance in 256ths of a metre, above a slot. They sort nearest first.
type candidate uint64

const (
	slotBits      = 24
	distanceShift = 8
	squareMetre   = 1 << 16
)

func (c candidate) slot() slot { return slot(c & (1<<slotBits - 1)) }

// pace is how often an entity is sent, as a place in intervals.
type pace uint8

// Entities are sent every tick within nearMetres, every second one within middleMetres, and every
// fifth beyond.
const nearMetres, middleMetres = 30, 60

var intervals = [...]int{1, 2, 5}

const longestInterval = 5

// Entities of one pace take turns, which evens out snapshots' sizes. An entity's turn is the same for all
// viewers at that pace, which lets them share its updates.
const turnCount = 1 + 2 + 5

// turnOf returns the turn that comes at a tick, which is also the one that a slot of that number takes.
func turnOf(p pace, n uint32) uint32 { return [...]uint32{0, 1 + n%2, 3 + n%5}[p] }

func (c candidate) turn() uint32 { return turnOf(c.pace(), uint32(c.slot())) }

func (c candidate) pace() (p pace) {
	if c>>slotBits > nearMetres*nearMetres*squareMetre {
		p++
	}
	if c>>slotBits > middleMetres*middleMetres*squareMetre {
		p++
	}
	return p
}

// Interval returns the ticks between the samples of an entity that is some metres away.
func Interval(metres float64) int {
	return intervals[(candidate(metres*metres*squareMetre) << slotBits).pace()]
}

const (
	// reviewTicks is how often a viewer's entities are chosen afresh, while all that happens is that they move.
	reviewTicks = 4
	// It is done at once if the viewer has gone reviewDistance, or if there is news within newsMargin of its
	// radius. That margin is as far as the two can part between reviews.
	reviewDistance = 12 * protocol.Metre
	newsMargin     = reviewDistance + (reviewTicks-1)*leap
	// maxGaps is how many seats may be empty under the highest that is taken.
	maxGaps = 16
)

// interest is when and where a viewer's entities were chosen.
type interest struct {
	reviewAt protocol.Tick
	from     protocol.Vec
	// crowd is how far to look at first, or zero. In a crowd the set ends far short of the radius.
	crowd protocol.Length
}

func (v *Viewer) needsReview(census *Census) bool {
	moved := apart(&v.Pos, &v.interest.from) > reviewDistance
	if moved || census.tick >= v.interest.reviewAt || len(census.news) > maxNews {
		return true
	}
	reach := cmp.Or(v.interest.crowd, protocol.Length(v.Radius)*protocol.Metre) + newsMargin
	for i := range census.news {
		if apart(&v.Pos, &census.news[i]) <= reach {
			return true
		}
	}
	return false
}

// finder holds the memory that choosing a viewer's entities needs.
type finder struct {
	found []candidate
	// seatOf has, by slot, one more than the seat of each of the viewer's entities, during a review.
	seatOf []uint8
}

// review, if one is needed, empties the seats of those that are no longer near. It returns those that have
// no seat yet, nearest first.
func (f *finder) review(census *Census, v *Viewer) (newcomers []candidate) {
	if !v.needsReview(census) {
		return nil
	}
	now, turn := census.tick, protocol.Tick(v.Self)
	v.interest.reviewAt, v.interest.from = now+reviewTicks-(now+turn)%reviewTicks, v.Pos
	if more := len(census.members) - len(f.seatOf); more > 0 {
		f.seatOf = append(f.seatOf, make([]uint8, more)...)
	}
	for i := range v.taken.all {
		// One of which the client has acknowledged nothing for too long gives up its seat, and enters afresh.
		if v.age(i) < memory-reviewTicks {
			f.seatOf[v.slots[i]] = uint8(i + 1)
		}
	}
	// Empty seats below the highest make snapshots longer, so one that is far above the rest moves down.
	if end := v.taken.end(); end > v.taken.len()+maxGaps {
		f.seatOf[v.slots[end-1]] = 0
	}
	gone, set := v.taken, f.nearest(census, v)
	newcomers = set[:0]
	clear(v.turns[:])
	for _, c := range set {
		if i := int(f.seatOf[c.slot()]) - 1; i >= 0 {
			gone.remove(i)
			v.turns[c.turn()].add(i)
			f.seatOf[c.slot()] = 0
		} else {
			newcomers = append(newcomers, c)
		}
	}
	for i := range gone.all {
		f.seatOf[v.slots[i]] = 0
	}
	v.vacate(&gone)
	slices.Sort(newcomers)
	return newcomers
}

// nearest returns the entities that a viewer is told of, in no order.
func (f *finder) nearest(census *Census, v *Viewer) []candidate {
	radius, crowd := protocol.Length(v.Radius)*protocol.Metre, v.interest.crowd
	enough := false
	if crowd != 0 {
		enough = f.within(census, v, min(crowd, radius))
	}
	if crowd == 0 || !enough && crowd < radius {
		f.within(census, v, radius)
	}
	v.interest.crowd = 0
	if len(f.found) > maxEntities {
		f.found = f.found[:keepLeast(f.found, maxEntities)]
		farthest := protocol.Length(math.Sqrt(float64(f.found[maxEntities-1] >> slotBits)))
		v.interest.crowd = farthest<<distanceShift*17/16 + protocol.Metre
	}
	return f.found
}

// within finds the others within a radius, and reports whether there are more than a viewer takes.
func (f *finder) within(census *Census, v *Viewer, radius protocol.Length) bool {
	f.found = census.grid.appendWithin(f.found[:0], &v.Pos, radius, census.slotOf(v.Self))
	return len(f.found) > maxEntities
}

// keepLeast moves the n least to the front, the greatest of them last, and returns n.
func keepLeast(all []candidate, n int) int {
	for low, high := 0, len(all)-1; low < high; {
		// The pivot is the greater of two, as most are kept. Partitioning does not branch.
		if middle := (low + high) / 2; all[middle] > all[high] {
			all[middle], all[high] = all[high], all[middle]
		}
		pivot, less := all[high], low
		for i := low; i < high; i++ {
			c := all[i]
			all[i], all[less] = all[less], c
			less += int(uint64(c-pivot) >> 63)
		}
		all[high], all[less] = all[less], pivot
		switch {
		case less < n-1:
			low = less + 1
		case less > n-1:
			high = less - 1
		default:
			return n
		}
	}
	return n
}
