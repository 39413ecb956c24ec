package main

import "fmt"

var neonTarget = target{"NEON", "arm64", newNEON}

// neon writes for arm64. Go's assembler lacks most of its vector instructions, so they are written as words, each with
// its mnemonic in a comment.
type neon struct{ *listing }

// The instructions that have no like on x86.
var (
	// The first two are also an operand of their own: a mask that is replaced by what it chooses, and a vector that
	// takes the bits of another outside a mask.
	bitSelect        = operation{neon: "bsl v%d.16b, v%d.16b, v%d.16b", encoding: 0x6e601c00}
	bitInsertIfFalse = operation{neon: "bif v%d.16b, v%d.16b, v%d.16b", encoding: 0x6ee01c00}
	widenFirstHalf   = operation{neon: "smull v%d.2d, v%d.2s, v%d.2s", encoding: 0x0ea0c000}
	widenSecondHalf  = operation{neon: "smull2 v%d.2d, v%d.4s, v%d.4s", encoding: 0x4ea0c000}
	evenLanes        = operation{neon: "uzp1 v%d.4s, v%d.4s, v%d.4s", encoding: 0x4e801800}
	oddLanes         = operation{neon: "uzp2 v%d.4s, v%d.4s, v%d.4s", encoding: 0x4e805800}
	shiftLeftSigned  = operation{neon: "sshl v%d.4s, v%d.4s, v%d.4s", encoding: 0x4ea04400}
	countBits        = operation{neon: "cnt v%d.16b, v%d.16b", encoding: 0x4e205800}
	bytesOfOne       = operation{neon: "tbl v%d.16b, {v%d.16b}, v%d.16b", encoding: 0x4e000000}
)

func newNEON(l *listing) machine {
	// Go, its linker and the systems keep several of the registers from R16 up.
	l.scalars = newBank(numbered("R", 16)...)
	// Loads and stores call a vector register by its name as a float.
	l.vectors = newBank(numbered("F", 32)...)
	return neon{l}
}

func (m neon) writer() writer { return writer{m, m.listing} }

func word(encoding uint32, mnemonic string) string {
	return fmt.Sprintf("WORD $0x%08x // %s", encoding, mnemonic)
}

// fields returns the part of an instruction that names its result and its two operands.
func fields(d, n, m int) uint32 { return uint32(d | n<<5 | m<<16) }

func (neon) width() int { return 16 }

// address returns a place in memory as a register and an offset, which is all that a vector's load or store takes.
func (m neon) address(place operand) operand {
	if symbol, ok := place.(literal); ok {
		base := m.scalar()
		m.setAddress(base, symbol)
		return at(base, 0)
	}
	if indexed, ok := place.(memory); ok && indexed.index != nil {
		return at(m.writer().sum(indexed.base, indexed.index), indexed.offset)
	}
	return place
}

func (m neon) move(to, from operand) {
	d, toRegister := to.(*register)
	n, fromRegister := from.(*register)
	if !toRegister || !fromRegister {
		m.emit("FMOVQ", m.address(from), m.address(to))
		return
	}
	m.emitLater(func() string {
		if d.number == n.number {
			return ""
		}
		return fmt.Sprintf("VMOV V%d.B16, V%d.B16", n.number, d.number)
	}, n, d)
}

func (m neon) inRegister(a operand) *register { return m.writer().inRegister(a) }

func (m neon) broadcast(from memory) *register {
	from = m.address(from).(memory)
	address, result := from.base, m.vector()
	if from.offset != 0 {
		address = m.writer().sum(address, immediate(from.offset))
	}
	m.emitLater(func() string { return fmt.Sprintf("VLD1R (%v), [V%d.S4]", address, result.number) }, address, result)
	return result
}

func (m neon) everyLane(scalar *register) *register {
	result := m.vector()
	m.emitLater(func() string { return fmt.Sprintf("VDUP %v, V%d.S4", scalar, result.number) }, scalar, result)
	return result
}

func (m neon) firstLane(a *register) *register {
	result := m.scalar()
	m.emit("FMOVS", a, result)
	return result
}

func (m neon) keep(from operand) operand { return m.inRegister(from) }

func (m neon) keepBroadcast(from memory) func() operand {
	kept := m.broadcast(from)
	return func() operand { return kept }
}

func (m neon) local() memory {
	// The return address is at the bottom of the frame. The places above it are aligned.
	m.frame = max(m.frame, 8) + 16
	return at(fixed("RSP"), m.frame-8)
}

func (m neon) binary(op operation, result *register, a, b operand) {
	first, second := m.inRegister(a), m.inRegister(b)
	if op == clearBits {
		first, second = second, first
	}
	m.emitLater(func() string {
		d, n, m := result.number, first.number, second.number
		return word(op.encoding|fields(d, n, m), fmt.Sprintf(op.neon, d, n, m))
	}, first, second, result)
}

func (m neon) unary(op operation, result *register, a operand) {
	source := m.inRegister(a)
	m.emitLater(func() string {
		d, n := result.number, source.number
		return word(op.encoding|fields(d, n, 0), fmt.Sprintf(op.neon, d, n))
	}, source, result)
}

func (m neon) shift(op operation, result *register, a operand, by int) {
	source := m.inRegister(a)
	// One field gives both the size of a lane and the distance.
	distance := 64 - by
	if op == shiftLeft {
		distance = 32 + by
	}
	m.emitLater(func() string {
		d, n := result.number, source.number
		return word(op.encoding|fields(d, n, distance), fmt.Sprintf(op.neon, d, n, by))
	}, source, result)
}

func (m neon) choose(mask, yes, no operand) *register {
	result := m.writer().load(mask)
	m.binary(bitSelect, result, yes, no)
	return result
}

func (m neon) lesser(a, b operand) *register {
	a, b = m.inRegister(a), m.inRegister(b)
	return m.choose(m.writer().do(exceeds, b, a), a, b)
}

func (m neon) greater(a, b operand) *register {
	a, b = m.inRegister(a), m.inRegister(b)
	return m.choose(m.writer().do(exceeds, a, b), a, b)
}

func (m neon) shifter(by operand) func(a operand) *register {
	w := m.writer()
	leftward := w.do(subInt, w.bits(0), by)
	return func(a operand) *register { return w.do(shiftLeftSigned, a, leftward) }
}

func (m neon) bitCounter() func(a operand) *register {
	return func(a operand) *register { return m.writer().apply(countBits, a) }
}

func (m neon) shuffler(from func(lane int) int) func(a operand) *register {
	w := m.writer()
	order := w.load(w.pattern(func(lane int) uint32 { return uint32(from(lane))*0x04040404 + 0x03020100 }))
	return func(a operand) *register { return w.do(bytesOfOne, a, order) }
}

func (m neon) widen(a, factor operand) wide {
	return wide{m.writer().do(widenFirstHalf, a, factor), m.writer().do(widenSecondHalf, a, factor)}
}

func (m neon) halves(a wide) (high, low *register) {
	return m.writer().do(oddLanes, a[0], a[1]), m.writer().do(evenLanes, a[0], a[1])
}

// table returns the first of two registers, which must be neighbours.
func (m neon) table(entries memory) operand {
	second, first := m.vectors.pin(), m.vectors.pin()
	m.move(first, entries)
	m.move(second, entries.plus(16))
	return first
}

// chooser gives the places in a table of an entry's four bytes, as NEON looks up only bytes.
func (m neon) chooser() func(a operand) *register {
	w := m.writer()
	lowestBytes := w.load(w.pattern(func(lane int) uint32 { return uint32(lane) * 0x04040404 }))
	entryBits, byteNumbers := w.load(w.bits(0x1c1c1c1c)), w.load(w.bits(0x03020100))
	return func(a operand) *register {
		choice := w.do(bytesOfOne, w.shifted(shiftRight, a, 26), lowestBytes)
		m.binary(bitInsertIfFalse, choice, byteNumbers, entryBits)
		return choice
	}
}

func (m neon) lookUp(table operand, choice *register) *register {
	pair := fmt.Sprintf("{v%%d.16b, v%d.16b}", table.(*register).number+1)
	bytesOfTwo := operation{neon: "tbl v%d.16b, " + pair + ", v%d.16b", encoding: 0x4e002000}
	return m.writer().do(bytesOfTwo, table, choice)
}

func (m neon) load32(to *register, from memory) { m.emit("MOVWU", from, to) }

func (m neon) store32(to memory, from *register) { m.emit("MOVW", from, to) }

func (m neon) setAddress(to *register, symbol literal) { m.emit("MOVD", "$"+symbol, to) }

func (m neon) shiftScalar(r *register, by int) { m.emit("LSL", immediate(by), r) }

func (m neon) callEntry(table, index *register) {
	m.emitLater(func() string { return fmt.Sprintf("MOVD (%v)(%v<<3), %[2]v", table, index) }, table, index)
	m.emit("CALL", at(index, 0))
}

func (m neon) setScalar(to, from operand) { m.emit("MOVD", from, to) }

func (m neon) addScalar(to, a *register, b operand) { m.emit("ADD", b, a, to) }

func (m neon) jumpIf(a *register, c condition, b operand, label string) {
	m.emit("CMP", b, a)
	m.branch("B"+string(c), label)
}

func (m neon) setIf(a *register, c condition, b operand, to, from *register) {
	m.emit("CMP", b, a)
	m.emit("CSEL", literal(c), from, to, to)
}

func (m neon) leave() { m.emit("RET") }
