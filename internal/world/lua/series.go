package lua

import "math"

// Package math gives last bits that differ by processor. These functions use only operations that
// IEEE 754 rounds exactly, and math.FMA wherever a product is added to, so that no compiler has a choice.

// polynomial returns the sum of each coefficient times x to the power of its index.
func polynomial(x float64, coefficients []float64) float64 {
	var sum float64
	for i := len(coefficients) - 1; i >= 0; i-- {
		sum = math.FMA(sum, x, coefficients[i])
	}
	return sum
}

// inverseFactorials returns 1/first!, 1/(first+step)! and so on.
func inverseFactorials(first, step, count int) []float64 {
	var terms []float64
	for n, factorial := 0, 1.0; len(terms) < count; n++ {
		factorial *= float64(max(n, 1))
		if n >= first && (n-first)%step == 0 {
			terms = append(terms, 1/factorial)
		}
	}
	return terms
}

var (
	expTerms    = inverseFactorials(0, 1, 14)
	cosTerms    = inverseFactorials(0, 2, 10)
	sinTerms    = inverseFactorials(1, 2, 9)
	inverseOdds = []float64{
		1, 1. / 3, 1. / 5, 1. / 7, 1. / 9, 1. / 11, 1. / 13, 1. / 15, 1. / 17, 1. / 19, 1. / 21, 1. / 23,
	}
)

// What ln 2 and π/2 lose by being rounded to a double.
const (
	ln2Rest    = math.Ln2 - 0x1.62e42fefa39efp-1
	halfPiRest = math.Pi/2 - 0x1.921fb54442d18p0
)

func exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	x = min(max(x, -750), 750) // the result is 0 or infinite from there on
	doublings := math.Round(x / math.Ln2)
	rest := math.FMA(-doublings, ln2Rest, math.FMA(-doublings, math.Ln2, x))
	return math.Ldexp(polynomial(rest, expTerms), int(doublings))
}

func log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case !(x > 0):
		return math.NaN()
	case math.IsInf(x, 1):
		return x
	}
	fraction, doublings := math.Frexp(x)
	if fraction < 1/math.Sqrt2 {
		fraction, doublings = fraction+fraction, doublings-1
	}
	t := (fraction - 1) / (fraction + 1)
	return math.FMA(float64(doublings), math.Ln2, 2*t*polynomial(t*t, inverseOdds))
}

// log10 is exact for powers of ten, as scripts count digits with it.
func log10(x float64) float64 {
	y := log(x) / math.Ln10
	if nearest := math.Round(y); pow(10, nearest) == x {
		return nearest
	}
	return y
}

func pow(x, y float64) float64 {
	switch {
	case y == 0.5:
		return math.Sqrt(x)
	case x == 1:
		return 1
	case !whole(y):
		return exp(float64(y * log(x)))
	case y < 0:
		return 1 / pow(x, -y)
	}
	result := 1.0
	for n := int64(y); n > 0; n, x = n>>1, x*x {
		if n&1 == 1 {
			result *= x
		}
	}
	return result
}

func sin(x float64) float64 { return wave(x, 0) }
func cos(x float64) float64 { return wave(x, 1) }

// wave is the sine of x plus some quarter turns.
func wave(x float64, quarters int64) float64 {
	turned := math.Round(x / (math.Pi / 2))
	if !whole(turned) { // a double that large has no phase left
		return math.NaN()
	}
	r := math.FMA(-turned, halfPiRest, math.FMA(-turned, math.Pi/2, x))
	quarters += int64(turned)
	y := polynomial(-r*r, cosTerms)
	if quarters&1 == 0 {
		y = r * polynomial(-r*r, sinTerms)
	}
	if quarters&2 != 0 {
		return -y
	}
	return y
}

func atan(x float64) float64 {
	if math.Abs(x) > 1 {
		return math.Copysign(math.Pi/2, x) - atan(1/x)
	}
	for range 2 { // each halves the angle
		x /= 1 + math.Sqrt(math.FMA(x, x, 1))
	}
	return float64(4 * x * polynomial(-x*x, inverseOdds))
}

func atan2(y, x float64) float64 {
	switch {
	case x == 0 && y == 0:
		return 0
	case x < 0:
		return atan(y/x) + math.Copysign(math.Pi, y)
	}
	return atan(y / math.Abs(x))
}
