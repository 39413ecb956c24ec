package lua

import (
	"math"
	"math/bits"
)

// seriesCost is for one function that sums a series.
const seriesCost = 6

func (s *Sandbox) openMaths() {
	unary := func(cost int, f func(float64) float64) func(Args) int {
		return func(a Args) int { s.Charge(cost); return a.Return(boxed(Number(f(a.Number(1))))) }
	}
	binary := func(cost int, f func(x, y float64) float64) func(Args) int {
		return func(a Args) int { s.Charge(cost); return a.Return(Number(f(a.Number(1), a.Number(2)))) }
	}
	library := s.Define("math", []Builtin{
		{"abs", unary(0, math.Abs)},
		{"acos", unary(seriesCost, func(x float64) float64 { return atan2(math.Sqrt(math.FMA(-x, x, 1)), x) })},
		{"asin", unary(seriesCost, func(x float64) float64 { return atan2(x, math.Sqrt(math.FMA(-x, x, 1))) })},
		{"atan", unary(seriesCost, atan)},
		{"atan2", binary(seriesCost, atan2)},
		{"ceil", unary(0, math.Ceil)},
		{"cos", unary(seriesCost, cos)},
		{"deg", unary(0, func(x float64) float64 { return x / (math.Pi / 180) })},
		{"exp", unary(seriesCost, exp)},
		{"floor", unary(0, math.Floor)},
		{"fmod", binary(0, s.remainder)},
		{"log", unary(seriesCost, log)},
		{"log10", unary(2*seriesCost, log10)},
		{"max", s.extreme(func(x, best float64) bool { return x > best })},
		{"min", s.extreme(func(x, best float64) bool { return x < best })},
		{"modf", func(a Args) int {
			integer, fraction := math.Modf(a.Number(1))
			return a.Return(Number(integer), Number(fraction))
		}},
		{"pow", binary(0, s.power)},
		{"rad", unary(0, func(x float64) float64 { return x * (math.Pi / 180) })},
		{"random", s.draw},
		{"randomseed", func(a Args) int { s.random.Seed(uint64(a.integer(1)), 0); return 0 }},
		{"sin", unary(seriesCost, sin)},
		{"sqrt", unary(0, math.Sqrt)},
		{"tan", unary(2*seriesCost, func(x float64) float64 { return sin(x) / cos(x) })},
	})
	s.set(library, String("huge"), Number(math.Inf(1)))
	s.set(library, String("pi"), Number(math.Pi))
}

func (s *Sandbox) extreme(better func(x, best float64) bool) func(Args) int {
	return func(a Args) int {
		s.Charge(a.Count())
		best := a.Number(1)
		for i := 2; i <= a.Count(); i++ {
			if x := a.Number(i); better(x, best) {
				best = x
			}
		}
		return a.Return(Number(best))
	}
}

// draw is math.random. It uses the generator's bits alone, which Go's versions cannot change.
func (s *Sandbox) draw(a Args) int {
	if a.Count() == 0 {
		return a.Return(Number(s.random.Uint64()>>11) / maxInteger)
	}
	low, high := 1, a.integer(1)
	if a.Count() > 1 {
		low, high = high, a.integer(2)
	}
	if low > high {
		a.Refuse(min(a.Count(), 2), "interval is empty")
	}
	n, _ := bits.Mul64(s.random.Uint64(), uint64(high-low+1))
	return a.Return(Number(low + int(n)))
}

func (s *Sandbox) power(x, y float64) float64 {
	s.Charge(2 * seriesCost)
	return pow(x, y)
}

// remainder has the sign of x.
func (s *Sandbox) remainder(x, y float64) float64 {
	if y != 0 && whole(x) && whole(y) {
		return float64(int64(x) % int64(y))
	}
	_, high := math.Frexp(x)
	_, low := math.Frexp(y)
	s.Charge(2 + max(high-low, 0)) // math.Mod takes a turn for each bit
	return math.Mod(x, y)
}
