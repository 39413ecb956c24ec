// Command asm writes the vector noise kernels. Each follows scalar.go operation for operation,
// and both widths come from the same program: it chooses between lanes with integer masks, so
// that AVX-512 needs no instruction that AVX2 lacks.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The rows of vectorTable.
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

// The members of Field.
const (
	seed = iota
	across
	up
	skew
	turnAcross
	turnUp
)

type (
	op          = operand.Op
	instruction func(...op)
)

// kernel emits one function at one width.
type kernel struct {
	bytes                            int
	register                         func() reg.VecVirtual
	and, andNot, or, xor             instruction
	table, fields, out, index, count reg.Register
	ahead                            [4]op // on the stack
	inputs                           []reg.Register
}

func main() {
	for _, width := range []struct {
		name string
		kernel
	}{
		{"AVX2", kernel{
			bytes: 32, register: build.YMM,
			and: three(build.VPAND), andNot: three(build.VPANDN), or: three(build.VPOR), xor: three(build.VPXOR),
		}},
		{"AVX512", kernel{
			bytes: 64, register: build.ZMM,
			and: build.VPANDD, andNot: build.VPANDND, or: build.VPORD, xor: build.VPXORD,
		}},
	} {
		k := &width.kernel
		k.function("plane"+width.name, "x, z", []string{"x", "z"}, k.startPlane, k.plane)
		k.function("volume"+width.name, "x, y, z", []string{"x", "y", "z"}, func() {}, k.volume)
	}
	build.Generate()
}

func three(emit func(a, b, c op)) instruction { return func(o ...op) { emit(o[0], o[1], o[2]) } }

func (k *kernel) function(name, signature string, inputs []string, start func(), body func() op) {
	build.TEXT(name, 0, "func(table, field *uint32, out []float32, "+signature+" []int32)")
	build.Pragma("noescape")
	k.table, k.fields = build.Load(build.Param("table"), build.GP64()), build.Load(build.Param("field"), build.GP64())
	k.out, k.inputs = build.Load(build.Param("out").Base(), build.GP64()), nil
	k.count = build.Load(build.Param("out").Len(), build.GP64())
	for _, input := range inputs {
		k.inputs = append(k.inputs, build.Load(build.Param(input).Base(), build.GP64()))
	}
	k.index = build.GP64()
	build.XORQ(k.index, k.index)
	start()
	build.Label("loop")
	build.VMOVUPS(body(), element(k.out, k.index))
	build.ADDQ(operand.Imm(uint64(k.bytes/4)), k.index)
	build.CMPQ(k.index, k.count)
	build.JLT(operand.LabelRef("loop"))
	build.VZEROUPPER()
	build.RET()
}

func element(base, index reg.Register) op { return operand.Mem{Base: base, Index: index, Scale: 4} }

// next returns the index of the next vector, or of this one if it is the last.
func (k *kernel) next() reg.Register {
	next := build.GP64()
	build.LEAQ(operand.Mem{Base: k.index, Disp: k.bytes / 4}, next)
	build.CMPQ(next, k.count)
	build.CMOVQGE(k.index, next)
	return next
}

func (k *kernel) row(row int) op { return operand.Mem{Base: k.table, Disp: 64 * row} }

// do emits "a op b" into a new register. Only b may be in memory.
func (k *kernel) do(emit instruction, a, b op) op {
	result := k.register()
	emit(b, a, result)
	return result
}

func (k *kernel) unary(emit instruction, a op) op {
	result := k.register()
	emit(a, result)
	return result
}

func (k *kernel) load(a op) op   { return k.unary(build.VMOVUPS, a) }
func (k *kernel) add(a, b op) op { return k.do(build.VADDPS, a, b) }
func (k *kernel) sub(a, b op) op { return k.do(build.VSUBPS, a, b) }
func (k *kernel) mul(a, b op) op { return k.do(build.VMULPS, a, b) }

func (k *kernel) field(member int) op {
	return k.unary(build.VPBROADCASTD, operand.Mem{Base: k.fields, Disp: 4 * member})
}

// negative returns all ones in the lanes whose top bit is set.
func (k *kernel) negative(a op) op { return k.do(build.VPSRAD, a, operand.Imm(31)) }

// wide is a vector of 64-bit integers, in two registers.
type wide [2]op

func (k *kernel) scale(a op, member int) wide {
	factor := k.field(member)
	return wide{
		k.do(build.VPMULDQ, k.do(build.VPUNPCKLDQ, a, a), factor),
		k.do(build.VPMULDQ, k.do(build.VPUNPCKHDQ, a, a), factor),
	}
}

func (k *kernel) both(emit instruction, a, b wide) wide {
	return wide{k.do(emit, a[0], b[0]), k.do(emit, a[1], b[1])}
}

// split returns a coordinate's lattice integer times a prime, and its 32-bit fraction.
func (k *kernel) split(c wide, prime int) (hash, fraction op) {
	high, low := k.register(), k.register()
	build.VSHUFPS(operand.Imm(0xdd), c[1], c[0], high)
	build.VSHUFPS(operand.Imm(0x88), c[1], c[0], low)
	return k.do(build.VPMULLD, high, k.row(prime)), low
}

func (k *kernel) float(fraction op) op {
	return k.mul(k.unary(build.VCVTDQ2PS, k.do(build.VPSRLD, fraction, operand.Imm(8))), k.row(fractionUnit))
}

// point returns one lattice point's share, given its unmixed hash and the offset from it.
func (k *kernel) point(hash op, gradients int, offset ...op) op {
	hash = k.do(build.VPMULLD, hash, k.row(mixer))
	choice := k.do(build.VPSRLD, hash, operand.Imm(28))
	room := k.load(k.row(radius))
	var slope op
	for axis, d := range offset {
		room = k.sub(room, k.mul(d, d))
		term := k.mul(k.do(build.VPERMPS, choice, k.row(gradients+axis)), d)
		if axis > 0 {
			term = k.add(slope, term)
		}
		slope = term
	}
	room = k.do(build.VMAXPS, room, k.row(zero))
	room = k.mul(room, room)
	return k.mul(k.mul(room, room), k.do(k.xor, slope, k.do(k.and, hash, k.row(signBit))))
}
