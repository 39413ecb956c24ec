package main

import (
	"fmt"
	"math"
)

const (
	// cellSize is the number of columns along a cell's edge, and lineBytes the size of so many lanes.
	cellSize  = 32
	lineBytes = 4 * cellSize

	// These follow formula's carve.go.
	boxSize      = 8
	volumePoints = cellSize/boxSize + 1
)

// fractions returns the constant whose lanes are how far each column is between two points, from a first column on.
func (w writer) fractions(first, step int) operand {
	return w.pattern(func(lane int) uint32 { return math.Float32bits(float32((first+lane)%step) / float32(step)) })
}

// writeSpread follows formula's spread.go. It works down one strip of columns after another, each a vector wide.
func writeSpread(f *file, t target, name string, shift int) {
	f.function(t, name, []string{"dst *float32", "lattice *float32", "stride int"}, func(w writer) {
		stride := w.argument("stride")
		w.shiftScalar(stride, 2)
		for x := 0; x < cellSize; x += w.lanes() {
			spreadStrip(w, x, shift, stride)
		}
		w.leave()
	})
}

func spreadStrip(w writer, x, shift int, stride *register) {
	step := 1 << shift
	// A whole vector of points is read, so the last strips start early, to stay within the lattice.
	first := min(x>>shift, cellSize>>shift+1-w.lanes())
	westOf := w.shuffler(func(lane int) int { return (x+lane)>>shift - first })
	eastOf := w.shuffler(func(lane int) int { return (x+lane)>>shift - first + 1 })
	u := w.load(w.fractions(x, step))
	var vs []operand
	for z := range step {
		vs = append(vs, w.load(w.real(float32(z)/float32(step))))
	}
	out, points := w.argument("dst"), w.argument("lattice")
	end := w.sum(out, immediate(cellSize*lineBytes))

	loop := fmt.Sprint("strip", x)
	w.label(loop)
	near := w.load(at(points, 4*first))
	w.addScalar(points, points, stride)
	rise := w.sub(at(points, 4*first), near)
	for z, v := range vs {
		line := w.add(near, w.mul(rise, v))
		w.move(at(out, z*lineBytes+4*x), w.lerp(westOf(line), eastOf(line), u))
	}
	w.advance(out, step*lineBytes)
	w.jumpIf(out, less, end, loop)
}

// writeCarve follows formula's carve.go for one box. It is given the box's first column, its first corner in each
// volume, and the bit that stands for each of its heights.
func writeCarve(f *file, t target) {
	parameters := []string{"dst *uint32", "p *float32", "q *float32", "radius *float32", "heights *[BoxSize]uint32"}
	f.function(t, "carve", parameters, func(w writer) {
		slices := sliceVolumes(w)
		out, heights := w.argument("dst"), w.argument("heights")
		end := w.sum(out, immediate(boxSize*lineBytes))
		var bits []func() operand
		for y := range boxSize {
			bits = append(bits, w.keepBroadcast(at(heights, 4*y)))
		}
		w.label("slice")
		for x := 0; x < boxSize; x += w.lanes() {
			carveColumns(w, at(out, 4*x), slices, w.load(w.fractions(x, boxSize)), bits)
		}
		w.advance(slices, 4)
		w.advance(out, lineBytes)
		w.jumpIf(out, less, end, "slice")
		w.leave()
	})
}

// sliceVolumes returns the address of a table on the stack. For each volume it has four rows, with an entry for each z:
// the value at the west bottom of the slice, how much more it is in the east, and the same two for the top.
func sliceVolumes(w writer) *register {
	var places []memory
	for range 3 * 4 * boxSize / w.lanes() {
		places = append(places, w.local())
	}
	table := w.sum(places[0].base, immediate(places[0].offset))
	for volume, name := range []string{"p", "q", "radius"} {
		corner := w.argument(name)
		for z := 0; z < boxSize; z += w.lanes() {
			v := w.load(w.fractions(z, boxSize))
			edge := func(point int) *register {
				near := at(corner, 4*point)
				return w.lerp(w.broadcast(near), w.broadcast(near.plus(4*volumePoints*volumePoints)), v)
			}
			for y := range 2 {
				west := edge(y)
				w.move(sliceEntry(table, volume, 2*y).plus(4*z), west)
				w.move(sliceEntry(table, volume, 2*y+1).plus(4*z), w.sub(edge(volumePoints+y), west))
			}
		}
	}
	return table
}

func sliceEntry(table *register, volume, row int) memory { return at(table, 4*boxSize*(4*volume+row)) }

// carveColumns goes up a vector of columns, which are u of the way across a slice.
func carveColumns(w writer, out memory, slice, u *register, bits []func() operand) {
	var values, steps [3]*register
	for volume := range values {
		across := func(row int) *register {
			west, rise := w.broadcast(sliceEntry(slice, volume, row)), w.broadcast(sliceEntry(slice, volume, row+1))
			return w.add(west, w.mul(rise, u))
		}
		values[volume] = across(0)
		steps[volume] = w.mul(w.sub(across(2), values[volume]), w.real(1.0/boxSize))
	}
	open := w.load(out)
	for y, bit := range bits {
		if y > 0 {
			for volume := range values {
				values[volume] = w.add(values[volume], steps[volume])
			}
		}
		p, q, radius := values[0], values[1], values[2]
		inside := w.do(exceeds, w.mul(radius, radius), w.add(w.mul(p, p), w.mul(q, q)))
		open = w.do(or, open, w.do(and, inside, bit()))
	}
	w.move(out, open)
}
