package main

// The rows of noise.vectorTable.
const (
	fractionUnit = iota
	unskew
	oneLessUnskew
	oneLessTwoUnskew
	radius
	one
	zero
	primeI
	primeJ
	primeK
	mixer
	secondSeed
	signBit
	sizeBits
	half
	planeGradients
	volumeGradients = planeGradients + 2
)

// The members of noise.Field.
const (
	seed = iota
	across
	up
	skew
	turnAcross
	turnUp
)

// noiseKernel writes one function of package noise, which follows its scalar.go.
type noiseKernel struct {
	writer
	rows, field *register
	inputs      []*register
	index, end  *register // in bytes

	kept      map[int]operand        // by row
	fields    map[int]func() operand // by member
	gradients []operand              // by axis
	choice    func(hash operand) *register
	ahead     [4]operand // on the stack
}

func writeNoise(f *file, t target) {
	write := func(name string, inputs []string, start func(*noiseKernel), body func(*noiseKernel) operand) {
		parameters := []string{"table *uint32", "field *uint32", "out []float32"}
		for _, input := range inputs {
			parameters = append(parameters, input+" []int32")
		}
		f.function(t, name, parameters, func(w writer) {
			k := &noiseKernel{writer: w, rows: w.argument("table"), field: w.argument("field")}
			for _, input := range inputs {
				k.inputs = append(k.inputs, w.argument(input+"_base"))
			}
			out := w.argument("out_base")
			k.index, k.end = w.number(0), w.bytesOf("out")
			start(k)
			w.label("loop")
			w.move(memory{base: out, index: k.index}, body(k))
			w.advance(k.index, w.width())
			w.jumpIf(k.index, less, k.end, "loop")
			w.leave()
		})
	}
	write("plane", []string{"x", "z"}, (*noiseKernel).startPlane, (*noiseKernel).plane)
	write("volume", []string{"x", "y", "z"}, (*noiseKernel).startVolume, (*noiseKernel).volume)
}

// prepare makes ready what the loop uses most: the gradients, which start at a row, and some members of the field.
func (k *noiseKernel) prepare(gradients, axes int, members ...int) {
	for axis := range axes {
		k.gradients = append(k.gradients, k.table(k.place(gradients+axis)))
	}
	k.choice = k.chooser()
	k.kept, k.fields = map[int]operand{}, map[int]func() operand{}
	for _, row := range []int{radius, zero, mixer, signBit} {
		k.kept[row] = k.keep(k.place(row))
	}
	for _, member := range members {
		k.fields[member] = k.keepBroadcast(at(k.field, 4*member))
	}
}

func (k *noiseKernel) place(row int) memory { return at(k.rows, 64*row) }

func (k *noiseKernel) row(row int) operand {
	if kept, ok := k.kept[row]; ok {
		return kept
	}
	return k.place(row)
}

func (k *noiseKernel) input(axis int, index *register) operand {
	return memory{base: k.inputs[axis], index: index}
}

// next returns the index of the next vector, or of this one if it is the last.
func (k *noiseKernel) next() *register {
	next := k.sum(k.index, immediate(k.width()))
	k.setIf(next, notLess, k.end, next, k.index)
	return next
}

func (k *noiseKernel) scale(a operand, member int) wide { return k.widen(a, k.fields[member]()) }

// split returns a coordinate's lattice integer times a prime, and its 32-bit fraction.
func (k *noiseKernel) split(c wide, prime int) (hash, fraction operand) {
	high, low := k.halves(c)
	return k.do(mulInt, high, k.row(prime)), low
}

func (k *noiseKernel) float(fraction operand) operand {
	return k.mul(k.apply(intToFloat, k.shifted(shiftRight, fraction, 8)), k.row(fractionUnit))
}

// point returns one lattice point's share, given its unmixed hash and the offset from it.
func (k *noiseKernel) point(hash operand, offset ...operand) operand {
	hash = k.do(mulInt, hash, k.row(mixer))
	choice := k.choice(hash)
	room := k.row(radius)
	var slope operand
	for axis, d := range offset {
		room = k.sub(room, k.mul(d, d))
		term := k.mul(k.lookUp(k.gradients[axis], choice), d)
		if axis > 0 {
			term = k.add(slope, term)
		}
		slope = term
	}
	room = k.do(maxFloat, room, k.row(zero))
	room = k.mul(room, room)
	return k.mul(k.mul(room, room), k.do(xor, slope, k.do(and, hash, k.row(signBit))))
}
