package formula

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/noise"
)

// machines returns a portable machine and a vector one.
func machines(t *testing.T) (portable, vector *Machine) {
	t.Helper()
	portable, vector = NewMachine(noise.Kernels()[0]), NewMachine(noise.Best())
	if !vector.vector {
		t.Skip("this processor runs only the portable code")
	}
	return portable, vector
}

// awkward has the numbers on which instructions are likeliest to differ: zeros, subnormals, halves and whole numbers.
var awkward = []float32{0, 1e-45, 1e-39, 1e-20, 0.49999997, 0.5, 0.99999994, 1, 1.5, 2.5, 8388607.5, 1 << 24, 1 << 30}

// anyFloat returns a number within ±2³⁰, so that no operation overflows.
func anyFloat(source *rand.Rand) float32 {
	sign := float32(1 - 2*source.IntN(2))
	if source.IntN(2) == 0 {
		return sign * awkward[source.IntN(len(awkward))]
	}
	return sign * float32(math.Ldexp(source.Float64(), source.IntN(24)-8))
}

// anyInstruction returns one on the first four rows, and fills those with numbers that it may be given.
func anyInstruction(source *rand.Rand, op operation, rows *[maxRows]row) instruction {
	in := instruction{
		operation: op, result: source.Uint32N(4),
		from: [3]uint32{source.Uint32N(4), source.Uint32N(4), source.Uint32N(4)},
		j:    math.Float32bits(anyFloat(source)), k: math.Float32bits(anyFloat(source)),
	}
	for r := range 4 {
		for i := range width {
			rows[r][i] = anyFloat(source)
		}
	}
	limitInstruction(source, &in, rows)
	return in
}

func limitInstruction(source *rand.Rand, in *instruction, rows *[maxRows]row) {
	a, b := &rows[in.from[0]], &rows[in.from[1]]
	for i := range width {
		switch {
		case in.operation == root && a[i] < 0:
			a[i] = -a[i]
		case in.operation == divide && b[i] == 0:
			b[i] = 3
		case in.operation >= offset && a != b:
			a.whole()[i] = int32(source.Uint32()) >> source.IntN(32)
		}
	}
	if in.operation >= offset {
		in.j = source.Uint32()
	}
	if in.operation == random {
		in.k = source.Uint32N(40)
	}
}

func wantSameBits(t *testing.T, what string, got, want []float32) {
	t.Helper()
	for i := range want {
		if g, w := math.Float32bits(got[i]), math.Float32bits(want[i]); g != w {
			t.Fatalf("%s, place %d: got %v (%#x), want %v (%#x)", what, i, got[i], g, want[i], w)
		}
	}
}

func TestEveryOperationGivesThePortableBitsAndWritesNothingElse(t *testing.T) {
	portable, vector := machines(t)
	source := rand.New(rand.NewPCG(1, 2))
	for op := range sample {
		for round := range 64 {
			in := anyInstruction(source, op, &portable.rows)
			vector.rows = portable.rows
			places := (1 + round%(width/noise.Lanes)) * noise.Lanes
			executePortably(&in, &portable.rows, places)
			if executeVector(&vector.rows, []instruction{in}, places) != 1 {
				t.Fatalf("the assembly lacks operation %d", op)
			}
			for r := range 5 {
				wantSameBits(t, fmt.Sprintf("%+v, row %d", in, r), vector.rows[r][:], portable.rows[r][:])
			}
		}
	}
}

// ridges returns a formula with runs of many lengths between its samples of noise.
func ridges() *Program {
	b := NewBuilder()
	place, height := b.Place(), b.Input()
	for octave := range 6 {
		value := place.Noise(noise.NewField(uint32(octave), 400>>octave, 400))
		for range octave * 3 {
			height = height.Toward(value.Abs().Line(-30, 20), height.Scale(0.1).Wave(0.2).Ramp(-1, 1)).Max(value)
		}
		place = place.Moved(height, value)
	}
	return b.Compile(height, place.Random(7, 2))
}

func TestAProgramGivesThePortableBitsForAnyNumberOfPlaces(t *testing.T) {
	portable, vector := machines(t)
	program, source := ridges(), rand.New(rand.NewPCG(3, 4))
	for _, places := range []int{0, 1, 15, 16, 17, 81, width, width + 1, 289} {
		xs, zs, input := make([]int32, places), make([]int32, places), make([]float32, places)
		for i := range places {
			xs[i], zs[i], input[i] = source.Int32N(1e9), -source.Int32N(1e4), source.Float32()
		}
		run := func(m *Machine) []float32 {
			out := make([]float32, 2*places)
			m.Run(program, xs, zs, [][]float32{input}, [][]float32{out[:places], out[places:]})
			return out
		}
		wantSameBits(t, fmt.Sprint(places, " places"), run(vector), run(portable))
	}
}

func TestSpreadGivesThePortableBits(t *testing.T) {
	portable, vector := machines(t)
	source := rand.New(rand.NewPCG(5, 6))
	for round := range 30 {
		shift := uint8(1 + round%2)
		points := canvas.Size>>shift + 1
		stride := points + round%5
		lattice := make([]float32, (points-1)*stride+points)
		for i := range lattice {
			lattice[i] = anyFloat(source)
		}
		var got, want [canvas.Columns]float32
		portable.Spread(&want, lattice, stride, shift)
		vector.Spread(&got, lattice, stride, shift)
		wantSameBits(t, fmt.Sprint("shift ", shift), got[:], want[:])
	}
}

func TestSpreadRefusesALatticeThatIsTooSmall(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("it read beyond the lattice")
		}
	}()
	NewMachine(noise.Best()).Spread(new([canvas.Columns]float32), make([]float32, 9*9-1), 9, 2)
}

func TestCarveGivesThePortableBlocks(t *testing.T) {
	portable, vector := machines(t)
	source := rand.New(rand.NewPCG(7, 8))
	for round := range 16 {
		var p, q, radius Volume
		for i := range p {
			p[i], q[i], radius[i] = source.Float32()-0.5, source.Float32()-0.5, source.Float32()/3
			if round%2 == 0 {
				// Every block is on the wall, so rounding alone decides it.
				p[i], q[i] = 0.6*radius[i], 0.8*radius[i]
			}
		}
		var got, want canvas.Mask
		boxes := source.Uint64()
		portable.Carve(&want, &p, &q, &radius, boxes)
		vector.Carve(&got, &p, &q, &radius, boxes)
		if got != want || want == (canvas.Mask{}) {
			t.Fatalf("round %d carved other blocks, or none", round)
		}
	}
}

func BenchmarkKernels(b *testing.B) {
	builder := NewBuilder()
	value := builder.Input()
	for range 20 {
		ramp := value.Ramp(-1, 1)
		value = value.Toward(ramp, ramp.Times(value).Abs()).Line(0.5, 0.1)
	}
	arithmetic := builder.Compile(value)
	var xs [width]int32
	var values [canvas.Columns]float32
	var volume Volume
	var mask canvas.Mask
	inputs, outputs := [][]float32{volume[:]}, [][]float32{values[:]}
	for _, kernel := range noise.Kernels() {
		m := NewMachine(kernel)
		run := func(name string, work func()) {
			b.Run(name+"/"+kernel.Name(), func(b *testing.B) {
				for b.Loop() {
					work()
				}
			})
		}
		run("100 operations on 128 places", func() { m.Run(arithmetic, xs[:], xs[:], inputs, outputs) })
		run("100 operations on 16 places", func() { m.Run(arithmetic, xs[:16], xs[:], inputs, outputs) })
		run("spread by 2", func() { m.Spread(&values, make([]float32, 17*17), 17, 1) })
		run("spread by 4", func() { m.Spread(&values, volume[:], 9, 2) })
		run("carve 64 boxes", func() { m.Carve(&mask, &volume, &volume, &volume, math.MaxUint64) })
	}
}
