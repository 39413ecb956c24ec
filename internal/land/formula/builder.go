package formula

import (
	"math"

	"terrace.example/terrace/internal/land/noise"
)

// Builder records a formula.
type Builder struct {
	// steps is what has been recorded. The result and the operands of each are places in this list.
	steps  []instruction
	fields []noise.Field
	// given is the steps that stand for x, z and then each input, and compute nothing.
	given []uint32
}

// NewBuilder returns an empty one.
func NewBuilder() *Builder {
	b := new(Builder)
	b.Input()
	b.Input()
	return b
}

func (b *Builder) record(op operation, j, k uint32, from ...Value) Value {
	step := instruction{operation: op, result: uint32(len(b.steps)), j: j, k: k}
	for i, v := range from {
		step.from[i] = v.step
	}
	b.steps = append(b.steps, step)
	return Value{b, step.result}
}

// Input returns the next of the numbers that are given for each place when the program is run.
func (b *Builder) Input() Value {
	v := b.Constant(0)
	b.given = append(b.given, v.step)
	return v
}

// Constant returns a value that is the same everywhere.
func (b *Builder) Constant(k float32) Value { return b.record(constant, math.Float32bits(k), 0) }

// Place is a position on the ground, in whole metres.
type Place struct{ x, z Value }

// Place returns the one that the program is run for.
func (b *Builder) Place() Place { return Place{Value{b, b.given[0]}, Value{b, b.given[1]}} }

// Offset returns a place that is the same way off from everywhere.
func (p Place) Offset(x, z int32) Place {
	if x != 0 {
		p.x = p.x.b.record(offset, uint32(x), 0, p.x)
	}
	if z != 0 {
		p.z = p.z.b.record(offset, uint32(z), 0, p.z)
	}
	return p
}

// Moved returns another place. The distances are rounded down to whole metres.
func (p Place) Moved(x, z Value) Place {
	return Place{p.x.b.record(move, 0, 0, p.x, x), p.z.b.record(move, 0, 0, p.z, z)}
}

// Noise returns a field's value, which is within ±1.
func (p Place) Noise(field noise.Field) Value {
	b := p.x.b
	b.fields = append(b.fields, field)
	return b.record(sample, uint32(len(b.fields)-1), 0, p.x, p.z)
}

// Random returns a number from 0 up to 1, which is the same all over each square of 2^shift metres.
func (p Place) Random(seed uint32, shift uint8) Value {
	return p.x.b.record(random, seed, uint32(shift), p.x, p.z)
}

// Within returns how far across its square of 2^shift metres the place is, from 0 up to 1.
func (p Place) Within(shift uint8) (x, z Value) {
	mask, unit := uint32(1)<<shift-1, math.Float32bits(1/float32(int32(1)<<shift))
	return p.x.b.record(fraction, mask, unit, p.x), p.z.b.record(fraction, mask, unit, p.z)
}
