package replica

import (
	"math"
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

// gain is the priority that an entity gains each tick: 20 Hz within 30 m, 10 Hz within 60, and 4
// beyond.
func (c candidate) gain() uint8 {
	gain := uint8(due / 5)
	if c>>slotBits <= 60*60*squareMetre {
		gain = due / 2
	}
	if c>>slotBits <= 30*30*squareMetre {
		gain = due
	}
	return gain
}

// nearest returns the entities that a viewer is told of, in no order.
func (e *Encoder) nearest(scene *Scene, v *Viewer) []candidate {
	// In a crowd the set ends far short of the radius, about where it did last time.
	radius := protocol.Length(v.Radius) * protocol.Metre
	if v.crowd == 0 || !e.within(scene, v, min(v.crowd, radius)) && v.crowd < radius {
		e.within(scene, v, radius)
	}
	if v.crowd = 0; len(e.found) > MaxEntities {
		e.found = e.found[:keepLeast(e.found, MaxEntities)]
		farthest := protocol.Length(math.Sqrt(float64(e.found[MaxEntities-1] >> slotBits)))
		v.crowd = farthest<<distanceShift*17/16 + protocol.Metre
	}
	return e.found
}

// within finds the others within a radius, and reports whether there are more than a viewer takes.
func (e *Encoder) within(scene *Scene, v *Viewer, radius protocol.Length) bool {
	var box octree.Box
	for axis, at := range v.Pos {
		box.Min[axis], box.Max[axis] = int64(at-radius), int64(at+radius+1)
	}
	e.slots = scene.tree.AppendInBox(e.slots[:0], box)
	e.found = slices.Grow(e.found[:0], len(e.slots))[:len(e.slots)]
	count, limit := 0, (radius>>distanceShift)*(radius>>distanceShift)
	for _, at := range e.slots {
		p := &scene.points[at]
		x, y, z := (p[0]-v.Pos[0])>>distanceShift, (p[1]-v.Pos[1])>>distanceShift, (p[2]-v.Pos[2])>>distanceShift
		d := x*x + y*y + z*z
		if d == 0 && scene.members[at].id == v.Self {
			continue
		}
		e.found[count] = candidate(d)<<slotBits | candidate(at)
		count += int(uint64(d-limit-1) >> 63)
	}
	e.found = e.found[:count]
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
