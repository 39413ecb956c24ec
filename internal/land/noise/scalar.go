package noise

import "math"

// mul is a product that no compiler may fuse into the sum after it.
func mul(a, b float32) float32 { return float32(a * b) }

// split parts a fixed-point coordinate into its lattice integer and its fraction.
func split(c int64) (uint32, float32) {
	return uint32(c >> 32), mul(float32(int32(uint32(c)>>8)), fractionUnit)
}

// weigh fades a gradient's slope to nothing at the edge of its lattice point's reach.
func weigh(hash uint32, room, slope float32) float32 {
	if room < 0 {
		room = 0
	}
	room = mul(room, room)
	return mul(mul(room, room), math.Float32frombits(math.Float32bits(slope)^hash&signBit))
}

func planePoint(hash uint32, x, z float32) float32 {
	hash *= mixer
	g := hash >> 28 & 7
	return weigh(hash, radius2-mul(x, x)-mul(z, z), mul(planeGradients[0][g], x)+mul(planeGradients[1][g], z))
}

func planeScalar(f *Field, out []float32, xs, zs []int32) {
	for n := range out {
		skew := int64(xs[n]+zs[n]) * int64(f.skew)
		i, u := split(skew + int64(xs[n])*int64(f.across))
		j, v := split(skew + int64(zs[n])*int64(f.across))
		i, j = i*primeI, j*primeJ
		unskew := mul(u+v, unskew2)
		x, z := u-unskew, v-unskew
		sum := planePoint(f.seed^i^j, x, z) +
			planePoint(f.seed^(i+primeI)^(j+primeJ), x-(1-2*unskew2), z-(1-2*unskew2))
		if u < v {
			sum += planePoint(f.seed^i^(j+primeJ), x+unskew2, z-(1-unskew2))
		} else {
			sum += planePoint(f.seed^(i+primeI)^j, x-(1-unskew2), z+unskew2)
		}
		out[n] = sum
	}
}

func volumePoint(hash uint32, d *[3]float32) float32 {
	hash *= mixer
	g := hash >> 28 & 7
	return weigh(hash, radius2-mul(d[0], d[0])-mul(d[1], d[1])-mul(d[2], d[2]),
		mul(volumeGradients[0][g], d[0])+mul(volumeGradients[1][g], d[1])+mul(volumeGradients[2][g], d[2]))
}

// cubicLattice sums the nearest point of a cubic lattice and its neighbour along the axis of
// the largest offset. Each coordinate is half a cell ahead, so that its integer is the nearest.
func cubicLattice(seed uint32, u, v, w int64) float32 {
	primes := [3]uint32{primeI, primeJ, primeK}
	var h [3]uint32
	var d [3]float32
	axis, largest := 0, float32(-1)
	for a, c := range [3]int64{u, v, w} {
		index, fraction := split(c)
		h[a], d[a] = index*primes[a], fraction-0.5
		if size := math.Float32frombits(math.Float32bits(d[a]) &^ signBit); size > largest {
			axis, largest = a, size
		}
	}
	nearest := volumePoint(seed^h[0]^h[1]^h[2], &d)
	if d[axis] < 0 {
		h[axis], d[axis] = h[axis]-primes[axis], d[axis]+1
	} else {
		h[axis], d[axis] = h[axis]+primes[axis], d[axis]-1
	}
	return nearest + volumePoint(seed^h[0]^h[1]^h[2], &d)
}

func volumeScalar(f *Field, out []float32, xs, ys, zs []int32) {
	for n := range out {
		turn := int64(xs[n]+zs[n])*int64(f.turnAcross) + int64(ys[n])*int64(f.turnUp)
		u, v, w := turn-int64(xs[n])*int64(f.across), turn-int64(ys[n])*int64(f.up), turn-int64(zs[n])*int64(f.across)
		const half = 1 << 31
		out[n] = cubicLattice(f.seed, u, v, w) + cubicLattice(f.seed^secondSeed, u+half, v+half, w+half)
	}
}
