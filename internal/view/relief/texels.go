package relief

import (
	"math"
	"slices"
)

// Texel is one column, as four 16-bit floats:
//
//   - the height of the shadow over it, in metres above the site's base;
//   - its rise for each metre along x, and along z;
//   - how open it is to the sky, up to 1; or else 1 plus the depth of its water in metres.
type Texel [4]half

// Level is the texel of land that is not known: flat, dry and in the sun.
var Level = Texel{toHalf(unknown), 0, 0, toHalf(levelOpenness)}

// Texels returns the layer as a square texture, and reuses some memory for it. A column's place in it is its
// coordinates modulo the edge, so a shader that wraps needs no origin.
func (l *Layer) Texels(reuse []Texel) []Texel {
	texels := slices.Grow(reuse[:0], len(l.shadow))[:len(l.shadow)]
	wrap := func(at int) int { return (at%l.Edge + l.Edge) % l.Edge }
	for z := range l.Edge {
		row, to := texels[wrap(l.Z+z)*l.Edge:][:l.Edge], wrap(l.X)
		for i := z * l.Edge; i < (z+1)*l.Edge; i++ {
			shape := &l.shapes[i]
			row[to] = Texel{toHalf(l.shadow[i]), shape[0], shape[1], shape[2]}
			to++
			if to == l.Edge {
				to = 0
			}
		}
	}
	return texels
}

// half is an IEEE 754 float of 16 bits.
type half uint16

// toHalf rounds a number. One that is too large becomes the largest, and one that is too small becomes zero.
func toHalf(f float32) half {
	const (
		droppedBits  = 23 - 10
		exponentDrop = (127 - 15) << 10
		least, most  = 1 << 10, 0x7bff
	)
	bits := math.Float32bits(f)
	magnitude := int32(bits&^(1<<31)+1<<(droppedBits-1))>>droppedBits - exponentDrop
	if magnitude < least {
		return 0
	}
	return half(bits>>16&(1<<15)) | half(min(magnitude, most))
}
