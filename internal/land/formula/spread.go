package formula

import "terrace.example/terrace/internal/land/canvas"

// Spread gives each of a cell's columns a value from a lattice that has a point for every 2^shift of them, where shift
// is 0, 1 or 2. The lattice starts at the first column, and its rows are stride points apart. Values are blended along
// z, and then along x.
func (m *Machine) Spread(dst *[canvas.Columns]float32, lattice []float32, stride int, shift uint8) {
	// The assembly checks no bounds.
	last := canvas.Size >> shift
	if shift > 0 && (stride < 0 || last*stride+last >= len(lattice)) {
		panic("formula: a lattice is too small for a cell")
	}
	switch {
	case shift == 0:
		for z := range canvas.Size {
			copy(dst[z*canvas.Size:][:canvas.Size], lattice[z*stride:])
		}
	case m.vector && shift == 1:
		spreadByTwoVector(&dst[0], &lattice[0], stride)
	case m.vector && shift == 2:
		spreadByFourVector(&dst[0], &lattice[0], stride)
	default:
		spreadPortably(dst, lattice, stride, shift)
	}
}

func spreadPortably(dst *[canvas.Columns]float32, lattice []float32, stride int, shift uint8) {
	step := 1 << shift
	unit := 1 / float32(step)
	for z := range canvas.Size {
		near, far := lattice[z>>shift*stride:], lattice[(z>>shift+1)*stride:]
		v := mul(float32(z%step), unit)
		west := lerp(near[0], far[0], v)
		for point := range canvas.Size >> shift {
			east := lerp(near[point+1], far[point+1], v)
			for x := range step {
				dst[z*canvas.Size+point*step+x] = lerp(west, east, mul(float32(x), unit))
			}
			west = east
		}
	}
}
