package noise

import (
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"testing"
)

type points struct{ x, y, z []int32 }

// scatter returns positions near the origin, on the lattice's own lines, and out to the edge.
func scatter(n int) points {
	random := rand.New(rand.NewPCG(1, 2))
	p := points{make([]int32, n), make([]int32, n), make([]int32, n)}
	for i := range n {
		reach := []int32{8, 500, 1_000_100_000}[i%3]
		coordinate := func() int32 { return random.Int32N(2*reach) - reach }
		p.x[i], p.y[i], p.z[i] = coordinate(), coordinate(), coordinate()
	}
	return p
}

var testFields = []Field{NewField(0, 3, 3), NewField(42, 16, 8), NewField(0xffffffff, 97, 41), NewField(7, 9000, 9000)}

func TestKernelsGiveTheSameBits(t *testing.T) {
	p := scatter(3 << 15)
	want, got := make([]float32, len(p.x)), make([]float32, len(p.x))
	for _, k := range vectorKernels() {
		t.Logf("checking %s", k.name)
		for _, f := range testFields {
			for _, sample := range []func(Kernel, []float32){
				func(k Kernel, out []float32) { k.Sample2(&f, out, p.x, p.z) },
				func(k Kernel, out []float32) { k.Sample3(&f, out, p.x, p.y, p.z) },
			} {
				sample(scalar, want)
				sample(k, got)
				for i := range want {
					if math.Float32bits(got[i]) != math.Float32bits(want[i]) {
						t.Fatalf("%s at %d,%d,%d: %v, want %v", k.name, p.x[i], p.y[i], p.z[i], got[i], want[i])
					}
				}
			}
		}
	}
}

func TestTheProbeLeavesOutNoKernel(t *testing.T) {
	wanted := vectorKernels()
	if runtime.GOARCH == "arm64" {
		wanted = append(wanted, Kernel{name: "neon"})
	}
	for _, k := range wanted {
		if _, err := Named(k.name); err != nil {
			t.Error(err)
		}
	}
}

// onLattice sums products exactly, and parts the result into a whole and a fraction.
func onLattice(terms ...[2]int32) (int64, float64) {
	sum, fraction := new(big.Int), new(big.Int)
	for _, term := range terms {
		sum.Add(sum, new(big.Int).Mul(big.NewInt(int64(term[0])), big.NewInt(int64(term[1]))))
	}
	sum.DivMod(sum, big.NewInt(1<<32), fraction)
	return sum.Int64(), float64(fraction.Int64()) / (1 << 32)
}

// share is the definition of one lattice point's part of the noise.
func share(seed uint32, point []int64, offset []float64, gradients [][8]float32) float64 {
	for axis, c := range point {
		seed ^= uint32(c) * []uint32{primeI, primeJ, primeK}[axis]
	}
	hash, room, slope := seed*mixer, 0.5, 0.0
	for axis, d := range offset {
		room -= d * d
		slope += d * float64(gradients[axis][hash>>28%8])
	}
	return math.Pow(max(room, 0), 4) * slope * float64(1-2*int(hash>>31))
}

// The references choose no simplex: they sum every lattice point nearby, in float64.
func reference2(f Field, x, z int32) (sum float64) {
	i, u := onLattice([2]int32{x, f.skew}, [2]int32{z, f.skew}, [2]int32{x, f.across})
	j, v := onLattice([2]int32{x, f.skew}, [2]int32{z, f.skew}, [2]int32{z, f.across})
	for n := range int64(16) {
		di, dj := n%4-1, n/4-1
		du, dv := u-float64(di), v-float64(dj)
		unskew := (du + dv) * (3 - math.Sqrt(3)) / 6
		sum += share(f.seed, []int64{i + di, j + dj}, []float64{du - unskew, dv - unskew}, planeGradients[:])
	}
	return sum
}

func reference3(f Field, x, y, z int32) (sum float64) {
	var cell [3]int64
	var fraction [3]float64
	for axis, own := range [][2]int32{{x, -f.across}, {y, -f.up}, {z, -f.across}} {
		cell[axis], fraction[axis] = onLattice(
			[2]int32{x, f.turnAcross}, [2]int32{y, f.turnUp}, [2]int32{z, f.turnAcross}, own)
	}
	for seed, centre := range map[uint32]float64{f.seed: 0.5, f.seed ^ secondSeed: 0} {
		for n := range int64(27) {
			var point []int64
			var offset []float64
			for axis, d := range []int64{n%3 - 1, n/3%3 - 1, n/9 - 1} {
				point, offset = append(point, cell[axis]+d), append(offset, fraction[axis]-float64(d)-centre)
			}
			sum += share(seed, point, offset, volumeGradients[:])
		}
	}
	return sum
}

func TestNoiseMatchesItsDefinitionOutToTheEdge(t *testing.T) {
	p := scatter(1536)
	plane, volume := make([]float32, len(p.x)), make([]float32, len(p.x))
	for _, f := range testFields {
		Best().Sample2(&f, plane, p.x, p.z)
		Best().Sample3(&f, volume, p.x, p.y, p.z)
		for i := range plane {
			want2, want3 := reference2(f, p.x[i], p.z[i]), reference3(f, p.x[i], p.y[i], p.z[i])
			if math.Abs(float64(plane[i])-want2) > 1e-5 || math.Abs(float64(volume[i])-want3) > 1e-5 {
				t.Fatalf("at %d,%d,%d: %v and %v, want %v and %v",
					p.x[i], p.y[i], p.z[i], plane[i], volume[i], want2, want3)
			}
		}
	}
}

func TestNoiseFillsItsRangeEvenly(t *testing.T) {
	p, f := scatter(3<<16), NewField(5, 7, 7)
	plane, volume := make([]float32, len(p.x)), make([]float32, len(p.x))
	Best().Sample2(&f, plane, p.x, p.z)
	Best().Sample3(&f, volume, p.x, p.y, p.z)
	for _, values := range [][]float32{plane, volume} {
		var peak, sum float64
		for _, v := range values {
			peak, sum = max(peak, math.Abs(float64(v))), sum+float64(v)
		}
		if mean := sum / float64(len(values)); peak > 1 || peak < 0.9 || math.Abs(mean) > 0.02 {
			t.Errorf("peak %v, mean %v", peak, mean)
		}
	}
}

func BenchmarkSample(b *testing.B) {
	p, f, out := scatter(1024), testFields[2], make([]float32, 1024)
	for _, k := range Kernels() {
		b.Run("2d/"+k.name, func(b *testing.B) {
			for b.Loop() {
				k.Sample2(&f, out, p.x, p.z)
			}
		})
		b.Run("3d/"+k.name, func(b *testing.B) {
			for b.Loop() {
				k.Sample3(&f, out, p.x, p.y, p.z)
			}
		})
	}
}
