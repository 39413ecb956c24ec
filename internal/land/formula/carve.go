package formula

import (
	"math/bits"

	"terrace.example/terrace/internal/land/canvas"
)

const (
	// BoxSize is the number of blocks between the points of a [Volume].
	BoxSize = 8
	// Boxes is the number of boxes along a cell's edge.
	Boxes = canvas.Size / BoxSize
	// Points is the number of points along it.
	Points = Boxes + 1
)

// Volume has a value at each corner of a cell's boxes. Point (x, y, z) is element (z·Points + x)·Points + y, and the
// last three elements are padding.
type Volume [128]float32

// Carve sets dst to the blocks where p² + q² < radius², with all three blended between their points. It looks only in
// some boxes: box (x, y, z) is bit (z·Boxes + x)·Boxes + y.
func (m *Machine) Carve(dst *canvas.Mask, p, q, radius *Volume, boxes uint64) {
	clear(dst[:])
	for ; boxes != 0; boxes &= boxes - 1 {
		box := bits.TrailingZeros64(boxes)
		x, y, z := box/Boxes%Boxes, box%Boxes, box/(Boxes*Boxes)
		if m.vector {
			column, corner := (z*canvas.Size+x)*BoxSize, (z*Points+x)*Points+y
			carveVector(&dst[column], &p[corner], &q[corner], &radius[corner], &heightBits[y])
		} else {
			carvePortably(dst, p, q, radius, x, y, z)
		}
	}
}

// heightBits has a column's bit for each height in each of its boxes.
var heightBits = func() (table [Boxes][BoxSize]uint32) {
	for y := range canvas.Size {
		table[y/BoxSize][y%BoxSize] = 1 << y
	}
	return table
}()

func carvePortably(dst *canvas.Mask, p, q, radius *Volume, x, y, z int) {
	corner := (z*Points+x)*Points + y
	for dz := range BoxSize {
		v := mul(float32(dz), 1.0/BoxSize)
		sliceP, sliceQ, sliceRadius := p.slice(corner, v), q.slice(corner, v), radius.slice(corner, v)
		for dx := range BoxSize {
			u := mul(float32(dx), 1.0/BoxSize)
			a, stepA := sliceP.column(u)
			b, stepB := sliceQ.column(u)
			r, stepR := sliceRadius.column(u)
			var open uint32
			for dy := range BoxSize {
				if mul(a, a)+mul(b, b) < mul(r, r) {
					open |= 1 << dy
				}
				a, b, r = a+stepA, b+stepB, r+stepR
			}
			dst[(z*BoxSize+dz)*canvas.Size+x*BoxSize+dx] |= open << (y * BoxSize)
		}
	}
}

// slice is the values at the corners of a cut across a box, at one z.
type slice struct{ westBottom, westTop, eastBottom, eastTop float32 }

func (f *Volume) slice(corner int, v float32) slice {
	near, far := f[corner:], f[corner+Points*Points:]
	return slice{
		lerp(near[0], far[0], v), lerp(near[1], far[1], v),
		lerp(near[Points], far[Points], v), lerp(near[Points+1], far[Points+1], v),
	}
}

// column returns the value at the bottom of the slice, and how much it grows with each block up.
func (s slice) column(u float32) (bottom, step float32) {
	bottom = lerp(s.westBottom, s.eastBottom, u)
	return bottom, mul(lerp(s.westTop, s.eastTop, u)-bottom, 1.0/BoxSize)
}
