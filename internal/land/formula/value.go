package formula

import "math"

// Value is a number that a formula has for each place.
type Value struct {
	b    *Builder
	step uint32
}

func (v Value) with(op operation, j, k float32, others ...Value) Value {
	return v.b.record(op, math.Float32bits(j), math.Float32bits(k), append([]Value{v}, others...)...)
}

// Plus returns v + w.
func (v Value) Plus(w Value) Value { return v.with(add, 0, 0, w) }

// Minus returns v − w.
func (v Value) Minus(w Value) Value { return v.with(subtract, 0, 0, w) }

// Times returns v·w.
func (v Value) Times(w Value) Value { return v.with(multiply, 0, 0, w) }

// Over returns v / w.
func (v Value) Over(w Value) Value { return v.with(divide, 0, 0, w) }

// Min returns the lesser.
func (v Value) Min(w Value) Value { return v.with(least, 0, 0, w) }

// Max returns the greater.
func (v Value) Max(w Value) Value { return v.with(greatest, 0, 0, w) }

// PlusProduct returns v + a·b.
func (v Value) PlusProduct(a, b Value) Value { return a.with(multiplyAdd, 0, 0, b, v) }

// PlusScaled returns v + w·k.
func (v Value) PlusScaled(w Value, k float32) Value { return v.with(addScaled, k, 0, w) }

// Toward returns v where t is 0, w where t is 1, and goes straight from one to the other.
func (v Value) Toward(w, t Value) Value { return v.with(blend, 0, 0, w, t) }

// Scale returns v·k.
func (v Value) Scale(k float32) Value { return v.Line(k, 0) }

// Shift returns v + k.
func (v Value) Shift(k float32) Value { return v.Line(1, k) }

// Line returns v·slope + start.
func (v Value) Line(slope, start float32) Value { return v.with(affine, slope, start) }

// Between returns low where v is 0, and high where v is 1.
func (v Value) Between(low, high float32) Value { return v.Line(high-low, low) }

// Abs returns |v|.
func (v Value) Abs() Value { return v.with(absolute, 0, 0) }

// Root returns √v.
func (v Value) Root() Value { return v.with(root, 0, 0) }

// Floor returns v rounded down.
func (v Value) Floor() Value { return v.with(floor, 0, 0) }

// Clamp returns v, but at least low and at most high.
func (v Value) Clamp(low, high float32) Value { return v.with(clamp, low, high) }

// AtLeast returns v, or low if that is greater.
func (v Value) AtLeast(low float32) Value { return v.Clamp(low, math.MaxFloat32) }

// AtMost returns v, or high if that is less.
func (v Value) AtMost(high float32) Value { return v.Clamp(-math.MaxFloat32, high) }

// Ramp returns 0 where v is from and 1 where v is to. It rises smoothly between them, and is flat beyond. From may be
// the greater.
func (v Value) Ramp(from, to float32) Value { return v.with(ease, 1/(to-from), -from/(to-from)) }

// Wave returns a triangular wave that is 1 where v + phase is whole, and −1 halfway between.
func (v Value) Wave(phase float32) Value { return v.with(triangle, phase, 0) }

// Length returns √(x² + z²).
func Length(x, z Value) Value { return x.Times(x).PlusProduct(z, z).Root() }
