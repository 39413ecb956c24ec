package formula

import "math"

// executePortably says what each operation but sample does. The vector kernels follow it step for step.
func executePortably(in *instruction, rows *[maxRows]row, places int) {
	out := rows[in.result][:places]
	a, b, c := rows[in.from[0]][:places], rows[in.from[1]][:places], rows[in.from[2]][:places]
	j, k := math.Float32frombits(in.j), math.Float32frombits(in.k)
	switch in.operation {
	case constant:
		for i := range out {
			out[i] = j
		}
	case add:
		for i := range out {
			out[i] = a[i] + b[i]
		}
	case subtract:
		for i := range out {
			out[i] = a[i] - b[i]
		}
	case multiply:
		for i := range out {
			out[i] = mul(a[i], b[i])
		}
	case divide:
		for i := range out {
			out[i] = a[i] / b[i]
		}
	case least:
		for i := range out {
			out[i] = lesser(a[i], b[i])
		}
	case greatest:
		for i := range out {
			out[i] = greater(a[i], b[i])
		}
	case multiplyAdd:
		for i := range out {
			out[i] = mul(a[i], b[i]) + c[i]
		}
	case blend:
		for i := range out {
			out[i] = lerp(a[i], b[i], c[i])
		}
	case affine:
		for i := range out {
			out[i] = mul(a[i], j) + k
		}
	case addScaled:
		for i := range out {
			out[i] = a[i] + mul(b[i], j)
		}
	case absolute:
		for i := range out {
			out[i] = abs(a[i])
		}
	case root:
		for i := range out {
			out[i] = float32(math.Sqrt(float64(a[i])))
		}
	case floor:
		for i := range out {
			out[i] = roundDown(a[i])
		}
	case clamp:
		for i := range out {
			out[i] = lesser(greater(a[i], j), k)
		}
	case ease:
		for i := range out {
			out[i] = smooth(mul(a[i], j) + k)
		}
	case choose:
		for i := range out {
			out[i] = ifNegative(a[i], b[i], c[i])
		}
	case triangle:
		for i := range out {
			out[i] = wave(a[i] + j)
		}
	default:
		executeOnPlaces(in, rows, places)
	}
}

// The multipliers of random's hash.
const (
	primeX = 0x7feb352d
	primeZ = 0x2c1b3c6d
	mixer  = 0x6c8e9cf5
)

// executeOnPlaces does the operations that read whole numbers.
func executeOnPlaces(in *instruction, rows *[maxRows]row, places int) {
	out, wholeOut := rows[in.result][:places], rows[in.result].whole()[:places]
	a, b := rows[in.from[0]].whole()[:places], &rows[in.from[1]]
	switch in.operation {
	case offset:
		for i := range out {
			wholeOut[i] = a[i] + int32(in.j)
		}
	case move:
		for i := range out {
			wholeOut[i] = a[i] + int32(roundDown(b[i]))
		}
	case fraction:
		for i := range out {
			out[i] = mul(float32(a[i]&int32(in.j)), math.Float32frombits(in.k))
		}
	case random:
		for i := range out {
			hash := (uint32(a[i]>>in.k)*primeX + in.j) ^ uint32(b.whole()[i]>>in.k)*primeZ
			hash = (hash ^ hash>>16) * mixer
			out[i] = mul(float32(int32(hash>>8)), 1.0/(1<<24))
		}
	default:
		panic("formula: there is no such operation")
	}
}

// mul is a product that no compiler may fuse into the sum after it.
func mul(a, b float32) float32 { return float32(a * b) }

func lerp(a, b, t float32) float32 { return a + mul(b-a, t) }

func abs(a float32) float32 { return math.Float32frombits(math.Float32bits(a) &^ (1 << 31)) }

func roundDown(a float32) float32 { return float32(math.Floor(float64(a))) }

func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func ifNegative(a, yes, no float32) float32 {
	if a < 0 {
		return yes
	}
	return no
}

func smooth(t float32) float32 {
	t = lesser(greater(t, 0), 1)
	return mul(mul(t, t), 3-t-t)
}

func wave(a float32) float32 { return abs(mul(a-roundDown(a), 4)-2) - 1 }
