package main

import (
	"fmt"
	"slices"
)

var (
	avx2Target   = target{"AVX2", "amd64", func(l *listing) machine { return newX86(l, "Y", 32) }}
	avx512Target = target{"AVX512", "amd64", func(l *listing) machine { return newX86(l, "Z", 64) }}
)

// x86 writes AVX2, or as much of AVX-512 as the noise needs. That chooses between lanes with integer masks, so both
// take the same instructions.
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

func (m x86) writer() writer { return writer{m, m.listing} }

// result emits an instruction whose last operand is a new register, and returns that.
func (m x86) result(mnemonic string, operands ...operand) *register {
	result := m.vector()
	m.emit(mnemonic, append(operands, result)...)
	return result
}

func (m x86) broadcast(from memory) *register { return m.result("VPBROADCASTD", from) }

func (m x86) everyLane(scalar *register) *register {
	result := m.vector()
	m.emitLater(func() string { return fmt.Sprintf("VMOVD %v, X%d", scalar, result.number) }, scalar, result)
	m.emitLater(func() string { return fmt.Sprintf("VPBROADCASTD X%d, %v", result.number, result) }, result)
	return result
}

func (m x86) firstLane(a *register) *register {
	result := m.scalar()
	m.emitLater(func() string { return fmt.Sprintf("VMOVD X%d, %v", a.number, result) }, a, result)
	return result
}

func (x86) keep(from operand) operand { return from }

func (m x86) keepBroadcast(from memory) func() operand {
	return func() operand { return m.broadcast(from) }
}

func (m x86) local() memory {
	place := at(fixed("SP"), m.frame)
	m.frame += m.bytes
	return place
}

func (m x86) binary(op operation, result *register, a, b operand) {
	mnemonic := op.x86
	if m.bytes == 64 && slices.Contains([]operation{and, or, xor, clearBits}, op) {
		mnemonic += "D"
	}
	m.emit(mnemonic, b, m.writer().inRegister(a), result)
}

func (m x86) unary(op operation, result *register, a operand) { m.emit(op.x86, a, result) }

func (m x86) shift(op operation, result *register, a operand, by int) {
	m.emit(op.x86, immediate(by), m.writer().inRegister(a), result)
}

func (m x86) choose(mask, yes, no operand) *register {
	w := m.writer()
	mask = w.inRegister(mask)
	if m.bytes == 32 {
		return m.result("VBLENDVPS", mask, yes, w.inRegister(no))
	}
	return w.do(or, w.do(and, mask, yes), w.do(clearBits, mask, no))
}

func (m x86) lesser(a, b operand) *register  { return m.writer().do(minFloat, a, b) }
func (m x86) greater(a, b operand) *register { return m.writer().do(maxFloat, a, b) }

func (m x86) shifter(by operand) func(a operand) *register {
	return func(a operand) *register { return m.result("VPSRAVD", by, m.writer().inRegister(a)) }
}

// bitCounter looks up each half of a byte, in a table that each 16 bytes of a register has a copy of.
func (m x86) bitCounter() func(a operand) *register {
	w := m.writer()
	lowHalves := w.load(w.bits(0x0f0f0f0f))
	counts := []uint32{0x02010100, 0x03020201, 0x03020201, 0x04030302}
	table := w.load(w.pattern(func(lane int) uint32 { return counts[lane%4] }))
	return func(a operand) *register {
		a = w.inRegister(a)
		low, high := w.do(and, a, lowHalves), w.do(and, w.shifted(shiftRight, a, 4), lowHalves)
		return w.do(addInt, m.result("VPSHUFB", low, table), m.result("VPSHUFB", high, table))
	}
}

func (m x86) shuffler(from func(lane int) int) func(a operand) *register {
	order := m.writer().load(m.writer().pattern(func(lane int) uint32 { return uint32(from(lane)) }))
	return func(a operand) *register { return m.result("VPERMPS", a, order) }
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

func (m x86) load32(to *register, from memory) { m.emit("MOVL", from, to) }

func (m x86) store32(to memory, from *register) { m.emit("MOVL", from, to) }

func (m x86) setAddress(to *register, symbol literal) { m.emit("LEAQ", symbol, to) }

func (m x86) shiftScalar(r *register, by int) { m.emit("SHLQ", immediate(by), r) }

func (m x86) callEntry(table, index *register) {
	m.emitLater(func() string { return fmt.Sprintf("MOVQ (%v)(%v*8), %[2]v", table, index) }, table, index)
	m.emit("CALL", index)
}

func (m x86) setScalar(to, from operand) { m.emit("MOVQ", from, to) }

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
