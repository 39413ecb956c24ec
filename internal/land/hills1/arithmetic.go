package hills1

import "math"

// Every product goes through mul, or a compiler would fuse it into a sum on some processors and
// make other blocks there.
func mul(a, b float32) float32 { return float32(a * b) }

func abs(a float32) float32 { return math.Float32frombits(math.Float32bits(a) &^ (1 << 31)) }

func lerp(a, b, t float32) float32 { return a + mul(b-a, t) }

// ease rises smoothly from 0 to 1 as t does, and is flat outside.
func ease(t float32) float32 {
	t = mul(abs(t)-abs(t-1)+1, 0.5)
	return mul(mul(t, t), 3-t-t)
}

// sign is 1 below zero, and 0 from there up.
func sign(a float32) uint64 { return uint64(math.Float32bits(a) >> 31) }
