package octree

import "math"

// Point is a position: X, Y, Z.
type Point [3]int64

// Box includes Min and excludes Max.
type Box struct{ Min, Max Point }

// Overlaps reports whether the boxes share any space. Boxes that only touch do not.
func (b Box) Overlaps(o Box) bool {
	return b.Min[0] < o.Max[0] && o.Min[0] < b.Max[0] &&
		b.Min[1] < o.Max[1] && o.Min[1] < b.Max[1] &&
		b.Min[2] < o.Max[2] && o.Min[2] < b.Max[2]
}

// Distance returns how far p is from the nearest point of the box.
func (b Box) Distance(p Point) float64 {
	sum := 0.0
	for axis := range p {
		d := float64(max(b.Min[axis]-p[axis], p[axis]-b.Max[axis], 0))
		sum += float64(d * d) // rounded apart, so that no processor fuses it
	}
	return math.Sqrt(sum)
}

// Entry returns the fraction of the way from one point to another at which the line between
// them meets the box, and whether it does.
func (b Box) Entry(from, to Point) (float64, bool) {
	enter, leave := 0.0, 1.0
	for axis := range from {
		low, high := float64(b.Min[axis]-from[axis]), float64(b.Max[axis]-from[axis])
		span := float64(to[axis] - from[axis])
		if span == 0 {
			if low > 0 || high <= 0 {
				return 0, false
			}
			continue
		}
		enter, leave = max(enter, min(low/span, high/span)), min(leave, max(low/span, high/span))
	}
	return enter, enter <= leave
}
