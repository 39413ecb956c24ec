package main

import (
	"fmt"
	"slices"
)

var (
	avx2Target   = target{"AVX2", "amd64", func(l *listing) machine { return newX86(l, "Y", 32) }}
	avx512Target = target{"AVX512", "amd64", func(l *listing) machine { return newX86(l, "Z", 64) }}
)

// x86 writes AVX2 or AVX-512. It chooses between lanes with integer masks, so that both take the same instructions.
type x86 struct {
	*listing
	bytes int
}

func newX86(l *listing, prefix string, bytes int) x86 {
	// Go keeps BP, R14 and R15 for itself.
	l.scalars = newBank("AX", "CX", "DX", "BX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13")
	l.vectors = newBank(numbered(prefix, 16)...)
	return x86{l, bytes}
}

func (m x86) width() int { return m.bytes }

func (m x86) move(to, from operand) {
	m.emitLater(func() string {
		if to.String() == from.String() {
			return ""
		}
		return fmt.Sprintf("VMOVUPS %v, %v", from, to)
	}, from, to)
}

// inRegister loads a vector if it is in memory, where only an instruction's second operand may be.
func (m x86) inRegister(a operand) *register {
	r, ok := a.(*register)
	if !ok {
		r = m.vector()
		m.move(r, a)
	}
	return r
}

// result emits an instruction whose last operand is a new register, and returns that.
func (m x86) result(mnemonic string, operands ...operand) *register {
	result := m.vector()
	m.emit(mnemonic, append(operands, result)...)
	return result
}

func (m x86) broadcast(from memory) *register { return m.result("VPBROADCASTD", from) }

func (x86) keep(from memory) operand { return from }

func (m x86) keepBroadcast(from memory) func() operand {
	return func() operand { return m.broadcast(from) }
}

func (m x86) local() operand {
	place := literal(fmt.Sprintf("%d(SP)", m.frame))
	m.frame += m.bytes
	return place
}

func (m x86) binary(op operation, result *register, a, b operand) {
	mnemonic := op.x86
	if m.bytes == 64 && slices.Contains([]operation{and, or, xor, clearBits}, op) {
		mnemonic += "D"
	}
	m.emit(mnemonic, b, m.inRegister(a), result)
}

func (m x86) unary(op operation, result *register, a operand) { m.emit(op.x86, a, result) }

func (m x86) shift(op operation, result *register, a operand, by int) {
	m.emit(op.x86, immediate(by), m.inRegister(a), result)
}

func (m x86) choose(mask, yes, no operand) *register {
	w := writer{m, m.listing}
	mask = m.inRegister(mask)
	return w.do(or, w.do(and, mask, yes), w.do(clearBits, mask, no))
}

func (m x86) widen(a, factor operand) wide {
	return wide{
		m.result("VPMULDQ", factor, m.result("VPUNPCKLDQ", a, a)),
		m.result("VPMULDQ", factor, m.result("VPUNPCKHDQ", a, a)),
	}
}

func (m x86) halves(a wide) (high, low *register) {
	return m.result("VSHUFPS", literal("$0xdd"), a[1], a[0]), m.result("VSHUFPS", literal("$0x88"), a[1], a[0])
}

func (x86) table(entries memory) operand { return entries }

func (m x86) chooser() func(a operand) *register {
	return func(a operand) *register { return m.result("VPSRLD", immediate(28), a) }
}

func (m x86) lookUp(table operand, choice *register) *register {
	return m.result("VPERMPS", table, choice)
}

func (m x86) argument(name string) *register {
	result := m.scalar()
	m.emit("MOVQ", m.parameter(name), result)
	return result
}

func (m x86) setScalar(to *register, from operand) { m.emit("MOVQ", from, to) }

func (m x86) addScalar(to, a *register, b operand) {
	index, isRegister := b.(*register)
	switch {
	case to == a:
		m.emit("ADDQ", b, to)
	case isRegister:
		m.emit("LEAQ", memory{base: a, index: index}, to)
	default:
		m.emit("LEAQ", at(a, int(b.(immediate))), to)
	}
}

func (m x86) jumpIf(a *register, c condition, b operand, label string) {
	m.emit("CMPQ", a, b)
	m.branch("J"+string(c), label)
}

func (m x86) setIf(a *register, c condition, b operand, to, from *register) {
	m.emit("CMPQ", a, b)
	m.emit("CMOVQ"+string(c), from, to)
}

func (m x86) leave() {
	m.emit("VZEROUPPER")
	m.emit("RET")
}
