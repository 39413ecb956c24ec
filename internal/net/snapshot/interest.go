package snapshot

import (
	"math"
	"math/bits"
	"slices"

	"terrace.example/terrace/octree"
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

// due is the priority at which an entity is sent.
const due = 10

// Entities are sent every tick within nearMetres, every second one within middleMetres, and every
// fifth beyond.
const nearMetres, middleMetres = 30, 60

// gain is the priority that an entity gains each tick.
func (c candidate) gain() uint8 {
	gain := uint8(due / 5)
	if c>>slotBits <= middleMetres*middleMetres*squareMetre {
		gain = due / 2
	}
	if c>>slotBits <= nearMetres*nearMetres*squareMetre {
		gain = due
	}
	return gain
}

// Interval returns the ticks between the samples of an entity that is some metres away.
func Interval(metres float64) int {
	return int(due / (candidate(metres*metres*squareMetre) << slotBits).gain())
}

// nearest returns the entities that a viewer is told of, in no order.
func (e *Encoder) nearest(census *Census, v *Viewer) []candidate {
	// In a crowd the set ends far short of the radius, about where it did last time.
	radius := protocol.Length(v.Radius) * protocol.Metre
	enough := false
	if v.crowd != 0 {
		enough = e.within(census, v, min(v.crowd, radius))
	}
	if v.crowd == 0 || !enough && v.crowd < radius {
		e.within(census, v, radius)
	}
	v.crowd = 0
	if len(e.found) > MaxEntities {
		e.found = e.found[:keepLeast(e.found, MaxEntities)]
		farthest := protocol.Length(math.Sqrt(float64(e.found[MaxEntities-1] >> slotBits)))
		v.crowd = farthest<<distanceShift*17/16 + protocol.Metre
	}
	return e.found
}

// district is the entities in a box, as the octree last gave them. Viewers come in order of place,
// so one answer serves several.
type district struct {
	tick      protocol.Tick
	box       octree.Box
	slots     []slot
	residents []resident
}

// resident has its place in 256ths of a metre from the district's corner.
type resident struct {
	x, y, z int32
	slot    slot
}

// cover makes the district hold everything within a radius of a point.
func (d *district) cover(census *Census, pos protocol.Vec, radius protocol.Length) {
	holds := d.tick == census.tick
	for axis, at := range pos {
		holds = holds && d.box.Min[axis] <= int64(at-radius) && int64(at+radius) < d.box.Max[axis]
	}
	if holds {
		return
	}
	// It serves a whole aligned tile, about as wide as the radius, and viewers that see a little farther.
	tile, reach := protocol.Length(1)<<bits.Len64(uint64(radius*7/8)), radius+radius/16
	for axis, at := range pos {
		d.box.Min[axis], d.box.Max[axis] = int64(at&-tile-reach)&^(1<<distanceShift-1), int64(at&-tile+tile+reach)
	}
	d.tick = census.tick
	d.slots = census.tree.AppendInBox(d.slots[:0], d.box)
	d.residents = d.residents[:0]
	for _, at := range d.slots {
		d.residents = append(d.residents, d.locate(&census.points[at], at))
	}
}

func (d *district) locate(p *protocol.Vec, at slot) resident {
	return resident{
		int32((int64(p[0]) - d.box.Min[0]) >> distanceShift), int32((int64(p[1]) - d.box.Min[1]) >> distanceShift),
		int32((int64(p[2]) - d.box.Min[2]) >> distanceShift), at,
	}
}

// within finds the others within a radius, and reports whether there are more than a viewer takes.
func (e *Encoder) within(census *Census, v *Viewer, radius protocol.Length) bool {
	d := &e.district
	d.cover(census, v.Pos, radius)
	found := slices.Grow(e.found[:0], len(d.residents))[:len(d.residents)]
	self := d.locate(&v.Pos, census.slotOf(v.Self))
	count, limit := 0, int64(radius>>distanceShift)*int64(radius>>distanceShift)
	for _, r := range d.residents {
		x, y, z := int64(r.x-self.x), int64(r.y-self.y), int64(r.z-self.z)
		if distance := x*x + y*y + z*z; r.slot != self.slot {
			found[count] = candidate(distance)<<slotBits | candidate(r.slot)
			count += int(uint64(distance-limit-1) >> 63)
		}
	}
	e.found = found[:count]
	return count > MaxEntities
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
