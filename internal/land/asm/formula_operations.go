package main

// formulaOperation is the vector form of a case in formula's portable.go.
type formulaOperation struct {
	name     string
	operands int
	// prepare writes what comes before the loop, such as the loading of constants.
	prepare func(in interpreter) computation
}

// computation writes the work for one vector of the rows a, b and c, and returns the result.
type computation func(a, b, c operand) operand

// formulaOperations is in the order of formula's constants, up to sample.
var formulaOperations = []formulaOperation{
	{"constant", 0, func(in interpreter) computation {
		j := in.j()
		return func(_, _, _ operand) operand { return j }
	}},
	{"add", 2, ofTwo(addFloat)},
	{"subtract", 2, ofTwo(subFloat)},
	{"multiply", 2, ofTwo(mulFloat)},
	{"divide", 2, ofTwo(divFloat)},
	{"least", 2, func(in interpreter) computation {
		return func(a, b, _ operand) operand { return in.lesser(a, b) }
	}},
	{"greatest", 2, func(in interpreter) computation {
		return func(a, b, _ operand) operand { return in.greater(a, b) }
	}},
	{"multiplyAdd", 3, func(in interpreter) computation {
		return func(a, b, c operand) operand { return in.add(in.mul(a, b), c) }
	}},
	{"blend", 3, func(in interpreter) computation {
		return func(a, b, c operand) operand { return in.lerp(a, b, c) }
	}},
	{"affine", 1, func(in interpreter) computation {
		j, k := in.j(), in.k()
		return func(a, _, _ operand) operand { return in.add(in.mul(j, a), k) }
	}},
	{"addScaled", 2, func(in interpreter) computation {
		j := in.j()
		return func(a, b, _ operand) operand { return in.add(in.mul(j, b), a) }
	}},
	{"absolute", 1, func(in interpreter) computation {
		size := in.load(in.bits(1<<31 - 1))
		return func(a, _, _ operand) operand { return in.do(and, size, a) }
	}},
	{"root", 1, ofOne(squareRoot)},
	{"floor", 1, ofOne(roundDown)},
	{"clamp", 1, func(in interpreter) computation {
		j, k := in.j(), in.k()
		return func(a, _, _ operand) operand { return in.lesser(in.greater(a, j), k) }
	}},
	{"ease", 1, prepareEase},
	{"choose", 3, func(in interpreter) computation {
		zero := in.load(in.real(0))
		return func(a, b, c operand) operand { return in.choose(in.do(exceeds, zero, a), b, c) }
	}},
	{"triangle", 1, prepareTriangle},
	{"offset", 1, func(in interpreter) computation {
		j := in.j()
		return func(a, _, _ operand) operand { return in.do(addInt, j, a) }
	}},
	{"move", 2, func(in interpreter) computation {
		return func(a, b, _ operand) operand { return in.do(addInt, in.apply(floatToInt, in.apply(roundDown, b)), a) }
	}},
	{"fraction", 1, func(in interpreter) computation {
		j, k := in.j(), in.k()
		return func(a, _, _ operand) operand { return in.mul(in.apply(intToFloat, in.do(and, j, a)), k) }
	}},
	{"random", 2, prepareRandom},
}

func ofOne(op operation) func(interpreter) computation {
	return func(in interpreter) computation {
		return func(a, _, _ operand) operand { return in.apply(op, a) }
	}
}

func ofTwo(op operation) func(interpreter) computation {
	return func(in interpreter) computation {
		return func(a, b, _ operand) operand { return in.do(op, a, b) }
	}
}

func prepareEase(in interpreter) computation {
	j, k := in.j(), in.k()
	zero, one, three := in.load(in.real(0)), in.load(in.real(1)), in.load(in.real(3))
	return func(a, _, _ operand) operand {
		// The sign of a zero t makes no difference, as it is squared.
		t := in.add(in.mul(j, a), k)
		t = in.do(minFloat, in.do(maxFloat, t, zero), one)
		return in.mul(in.mul(t, t), in.sub(in.sub(three, t), t))
	}
}

func prepareTriangle(in interpreter) computation {
	j, size := in.j(), in.load(in.bits(1<<31-1))
	one, two, four := in.load(in.real(1)), in.load(in.real(2)), in.load(in.real(4))
	return func(a, _, _ operand) operand {
		phase := in.add(j, a)
		fraction := in.sub(phase, in.apply(roundDown, phase))
		return in.sub(in.do(and, in.sub(in.mul(fraction, four), two), size), one)
	}
}

func prepareRandom(in interpreter) computation {
	seed, shift, unit := in.j(), in.shifter(in.k()), in.load(in.real(1.0/(1<<24)))
	primeX, primeZ, mixer := in.load(in.bits(0x7feb352d)), in.load(in.bits(0x2c1b3c6d)), in.load(in.bits(0x6c8e9cf5))
	return func(a, b, _ operand) operand {
		hash := in.do(addInt, in.do(mulInt, shift(a), primeX), seed)
		hash = in.do(xor, hash, in.do(mulInt, shift(b), primeZ))
		hash = in.do(mulInt, in.do(xor, hash, in.shifted(shiftRight, hash, 16)), mixer)
		return in.mul(in.apply(intToFloat, in.shifted(shiftRight, hash, 8)), unit)
	}
}
