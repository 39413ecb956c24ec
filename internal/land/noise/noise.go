// Package noise computes OpenSimplex2 in batches.
//
//	field := noise.NewField(seed, 400, 400)
//	noise.Best().Sample2(&field, heights, xs, zs)
//
// Positions are whole metres. They are carried onto the lattice in 64-bit fixed point, and
// only the fraction becomes a float, so noise is as fine a billion metres out as at the
// origin. Every kernel gives the same bits: products are rounded one by one, nothing is fused,
// and the order of operations is fixed. Values lie within ±1.
package noise

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
)

// Field is one seeded octave. The assembly kernels read it by offset.
type Field struct {
	seed uint32
	// Lattice cells in a metre, times 2³²: along the ground and upward, then the same times the
	// factor that skews the plane or rotates space.
	across, up, skew, turnAcross, turnUp int32
}

// NewField returns a field whose lattice has the given spacing in metres, along the ground and
// upward. Both are at least 3.
func NewField(seed uint32, across, up int) Field {
	const one = 1 << 32
	scaled := func(factor float64, spacing int) int32 { return int32(math.Round(factor * one / float64(spacing))) }
	return Field{
		seed: seed, across: scaled(1, across), up: scaled(1, up), skew: scaled(skew2, across),
		turnAcross: scaled(2.0/3, across), turnUp: scaled(2.0/3, up),
	}
}

// Lanes is what the length of a batch must be a multiple of: the widest kernel's width.
const Lanes = 16

// Kernel is one implementation of the noise.
type Kernel struct {
	name   string
	plane  func(f *Field, out []float32, x, z []int32)
	volume func(f *Field, out []float32, x, y, z []int32)
}

// Name returns "scalar", "avx2", "avx512" or "neon".
func (k Kernel) Name() string { return k.name }

// Sample2 fills out with the field's value at each x and z, both within ±2³⁰.
func (k Kernel) Sample2(f *Field, out []float32, x, z []int32) {
	if n := batch(out); n > 0 {
		k.plane(f, out, x[:n], z[:n])
	}
}

// Sample3 fills out with the field's value at each x, y and z, all within ±2³⁰.
func (k Kernel) Sample3(f *Field, out []float32, x, y, z []int32) {
	if n := batch(out); n > 0 {
		k.volume(f, out, x[:n], y[:n], z[:n])
	}
}

func batch(out []float32) int {
	if len(out)%Lanes != 0 {
		panic("noise: a batch must be a multiple of Lanes")
	}
	return len(out)
}

var scalar = Kernel{"scalar", planeScalar, volumeScalar}

// Kernels returns those that this processor runs, slowest first. One that does not reproduce
// the portable kernel on a probe is left out, as it would make a different world.
var Kernels = sync.OnceValue(func() []Kernel {
	want := scalar.probe()
	agreeing := slices.DeleteFunc(vectorKernels(), func(k Kernel) bool { return k.probe() != want })
	return append([]Kernel{scalar}, agreeing...)
})

func (k Kernel) probe() (out [2][16 * Lanes]float32) {
	var x, y, z [len(out[0])]int32
	for i := range int32(len(x)) {
		x[i], y[i], z[i] = i*7_654_321-999_999_999, i*i-300, 1_000_003*(100-i)
	}
	f := NewField(0x9e3779b9, 37, 11)
	k.Sample2(&f, out[0][:], x[:], z[:])
	k.Sample3(&f, out[1][:], x[:], y[:], z[:])
	return out
}

// Best returns the fastest kernel that this processor runs.
func Best() Kernel { return Kernels()[len(Kernels())-1] }

// Named returns a kernel by its name, or the best for an empty one.
func Named(name string) (Kernel, error) {
	if name == "" {
		return Best(), nil
	}
	var names []string
	for _, k := range Kernels() {
		if k.name == name {
			return k, nil
		}
		names = append(names, k.name)
	}
	return Kernel{}, fmt.Errorf("this processor has no %q kernel; it runs %s", name, strings.Join(names, ", "))
}
