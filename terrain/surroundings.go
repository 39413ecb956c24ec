package terrain

import "iter"

// SurroundingsIter yields the cells around a centre in cubic layers: the centre, the 26 around
// it, and so on out to a radius.
func SurroundingsIter(centre CellPos, radius int32) iter.Seq[CellPos] {
	return func(yield func(CellPos) bool) {
		for r := range radius + 1 {
			if !yieldLayer(centre, r, yield) {
				return
			}
		}
	}
}

// yieldLayer yields the cells at exactly distance r on some axis, each column from the top.
func yieldLayer(centre CellPos, r int32, yield func(CellPos) bool) bool {
	for z := -r; z <= r; z++ {
		for x := -r; x <= r; x++ {
			step := 2 * r
			if max(x, -x, z, -z) == r {
				step = 1
			}
			for y := r; y >= -r; y -= step {
				if !yield(centre.Offset(x, y, z)) {
					return false
				}
			}
		}
	}
	return true
}
