package noise

import "math"

const (
	skew2   = 0.36602540378443865 // (√3 − 1) / 2
	unskew2 = 0.21132486540518713 // (3 − √3) / 6
	// A lattice point reaches to this squared distance, so that at most three in the plane and
	// four in space meet at any position.
	radius2 = 0.5
	// fractionUnit scales the top 24 bits of a fixed-point fraction.
	fractionUnit = 1.0 / (1 << 24)

	// A lattice point's hash is (seed ^ i·primeI ^ j·primeJ ^ k·primeK) · mixer. Its top bit
	// negates the gradient, and the three below choose it.
	primeI = 0x7feb352d
	primeJ = 0x2c1b3c6d
	primeK = 0x297a2d39
	mixer  = 0x6c8e9cf5
	// secondSeed sets the second of the two cubic lattices apart from the first.
	secondSeed = 0x5bd1e995
	signBit    = 1 << 31
)

// With their negatives: sixteen directions in the plane, evenly spaced and off the axes, and
// sixteen spread over the sphere. Their lengths bring the noise's peak just under 1.
var (
	planeGradients = [2][8]float32{
		{97.294, 82.482, 55.113, 19.353, -19.353, -55.113, -82.482, -97.294},
		{19.353, 55.113, 82.482, 97.294, 97.294, 82.482, 55.113, 19.353},
	}
	volumeGradients = [3][8]float32{
		{93.2, 0, -93.2, 0, 52.1, -52.1, -52.1, 52.1},
		{0, 93.2, 0, -93.2, 52.1, 52.1, -52.1, -52.1},
		{44.6, 44.6, 44.6, 44.6, 72.2, 72.2, 72.2, 72.2},
	}
)

// vectorTable holds every constant of the assembly kernels, repeated across the lanes. The
// generator in ../asm names the rows in this order.
var vectorTable = func() (table [20][Lanes]uint32) {
	bits := math.Float32bits
	rows := []uint32{
		bits(fractionUnit), bits(unskew2), bits(1 - unskew2), bits(1 - 2*unskew2), bits(radius2), bits(1), 0,
		primeI, primeJ, primeK, mixer, secondSeed, signBit, signBit - 1, bits(0.5),
	}
	for lane := range Lanes {
		for row, value := range rows {
			table[row][lane] = value
		}
		for row, gradients := range append(planeGradients[:], volumeGradients[:]...) {
			table[len(rows)+row][lane] = bits(gradients[lane%8])
		}
	}
	return table
}()
