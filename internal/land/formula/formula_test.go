package formula

import (
	"math"
	"testing"

	"terrace.example/terrace/internal/land/noise"
)

func TestAProgramGivesWhatItsFormulaSays(t *testing.T) {
	field := noise.NewField(7, 50, 50)
	b := NewBuilder()
	v := b.Input()
	u, _ := b.Place().Within(3)
	square := v.Times(v)
	// The square is read twice in one step, and again after other rows have been taken and released.
	program := b.Compile(
		square.Plus(square).Shift(1).Root(), v.Ramp(2, -2).Toward(square, u),
		v.Below(-3).Or(v.Above(0.5).And(v.Below(1))).Choose(u, square).Between(3, 5), v,
		b.Place().Moved(v, b.Constant(-1.5)).Offset(0, 7).Noise(field),
	)

	const places = 2*width + 3
	var xs, zs [places]int32
	var in [places]float32
	for i := range int32(places) {
		xs[i], zs[i], in[i] = i-100, 5*i, float32(i-130)/32
	}
	var out [5][places]float32
	NewMachine(noise.Best()).Run(program, xs[:], zs[:], [][]float32{in[:]},
		[][]float32{out[0][:], out[1][:], out[2][:], out[3][:], out[4][:]})

	for i := range places {
		v, u := float64(in[i]), float64(xs[i]&7)/8
		along := min(max((2-v)/4, 0), 1)
		ramp, chosen := along*along*(3-2*along), v*v
		if v < -3 || v > 0.5 && v < 1 {
			chosen = u
		}
		x, z := [noise.Lanes]int32{xs[i] + int32(math.Floor(v))}, [noise.Lanes]int32{zs[i] + 5}
		var sampled [noise.Lanes]float32
		noise.Best().Sample2(&field, sampled[:], x[:], z[:])
		wants := []float64{math.Sqrt(2*v*v + 1), ramp + (v*v-ramp)*u, 3 + 2*chosen, v, float64(sampled[0])}
		for n, want := range wants {
			if math.Abs(float64(out[n][i])-want) > 1e-4 {
				t.Fatalf("output %d at place %d is %v, not %v", n, i, out[n][i], want)
			}
		}
	}
}

func TestALongFormulaUsesItsRowsAgainAndLosesWhatNothingReads(t *testing.T) {
	b := NewBuilder()
	v := b.Input()
	const steps = 10 * maxRows
	for range steps {
		v.Root() // never read
		v = v.Shift(1)
	}
	if count := len(b.Compile(v).instructions); count != steps {
		t.Errorf("there are %d instructions, not %d", count, steps)
	}
}
