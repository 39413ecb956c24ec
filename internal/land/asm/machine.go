package main

import "math"

// machine is what differs from one set of instructions to another. A vector operand may be a register or in memory.
type machine interface {
	scalarMachine

	// width returns the bytes in a vector.
	width() int
	// move copies a vector. One of the two must be a register.
	move(to, from operand)
	// broadcast returns 32 bits from memory in every lane.
	broadcast(from memory) *register
	// everyLane returns the low 32 bits of a scalar in every lane, and firstLane goes the other way.
	everyLane(scalar *register) *register
	firstLane(a *register) *register
	// keep returns an operand for a vector in memory that a loop reads again and again. It is a register where there
	// are plenty of those.
	keep(from operand) operand
	// keepBroadcast does for broadcast what keep does for move.
	keepBroadcast(from memory) func() operand
	// local returns room for a vector on the stack.
	local() memory

	binary(op operation, result *register, a, b operand)
	unary(op operation, result *register, a operand)
	shift(op operation, result *register, a operand, by int)
	// choose returns yes in the lanes where the mask is all ones, and no where it is all zeros.
	choose(mask, yes, no operand) *register
	// lesser returns a where a < b, and b elsewhere. greater is its like.
	lesser(a, b operand) *register
	greater(a, b operand) *register
	// shifter prepares a function that shifts signed lanes right, by a distance of at most 127.
	shifter(by operand) func(a operand) *register
	// bitCounter prepares a function that counts the bits of each byte.
	bitCounter() func(a operand) *register
	// shuffler prepares a function that gives each lane of its result the lane of its operand that from names.
	shuffler(from func(lane int) int) func(a operand) *register

	// widen returns the signed products of a vector and one that is the same in every lane.
	widen(a, factor operand) wide
	// halves returns the top and the bottom of each 64-bit integer.
	halves(a wide) (high, low *register)

	// table prepares eight 32-bit entries for lookUp. They are repeated to fill a vector.
	table(entries memory) operand
	// chooser prepares a function that turns bits 28 to 30 of each lane into a choice for lookUp.
	chooser() func(a operand) *register
	lookUp(table operand, choice *register) *register
}

// scalarMachine works on 64-bit addresses and counts.
type scalarMachine interface {
	// load32 loads an unsigned number.
	load32(to *register, from memory)
	store32(to memory, from *register)
	// setAddress gives the address of a symbol.
	setAddress(to *register, symbol literal)
	// shiftScalar shifts left.
	shiftScalar(r *register, by int)
	// callEntry calls the subroutine at an index in a table, and overwrites the index.
	callEntry(table, index *register)
	// setScalar copies 64 bits. One of the two must be a register.
	setScalar(to, from operand)
	// addScalar adds a register or an immediate.
	addScalar(to, a *register, b operand)
	// jumpIf compares two signed numbers, of which the second may be an immediate.
	jumpIf(a *register, c condition, b operand, label string)
	// setIf copies a register if a comparison holds.
	setIf(a *register, c condition, b operand, to, from *register)
	// leave returns to Go.
	leave()
}

// condition is spelt alike by both assemblers.
type condition string

const (
	less    condition = "LT"
	more    condition = "GT"
	notLess condition = "GE"
	notMore condition = "LE"
)

// wide is a vector of 64-bit integers, in two registers, in an order that only its machine knows.
type wide [2]operand

// writer writes one function. Its methods that return a vector put it in a new register.
type writer struct {
	machine
	*listing
}

func (w writer) load(from operand) *register {
	result := w.vector()
	w.move(result, from)
	return result
}

// inRegister loads a vector if it is in memory.
func (w writer) inRegister(a operand) *register {
	if r, ok := a.(*register); ok {
		return r
	}
	return w.load(a)
}

// do returns "a op b".
func (w writer) do(op operation, a, b operand) *register {
	result := w.vector()
	w.binary(op, result, a, b)
	return result
}

func (w writer) apply(op operation, a operand) *register {
	result := w.vector()
	w.unary(op, result, a)
	return result
}

func (w writer) shifted(op operation, a operand, by int) *register {
	result := w.vector()
	w.shift(op, result, a, by)
	return result
}

func (w writer) add(a, b operand) *register { return w.do(addFloat, a, b) }
func (w writer) sub(a, b operand) *register { return w.do(subFloat, a, b) }
func (w writer) mul(a, b operand) *register { return w.do(mulFloat, a, b) }

// lerp returns a + (b − a)·t.
func (w writer) lerp(a, b, t operand) *register {
	start := w.inRegister(a)
	return w.add(start, w.mul(w.sub(b, start), t))
}

// lanes returns how many 32-bit lanes a vector has.
func (w writer) lanes() int { return w.width() / 4 }

// pattern returns a constant vector in memory.
func (w writer) pattern(value func(lane int) uint32) operand {
	words := make([]uint32, w.lanes())
	for lane := range words {
		words[lane] = value(lane)
	}
	return w.file.words(words...)
}

// bits returns a constant vector in memory that is the same in every lane.
func (w writer) bits(value uint32) operand { return w.pattern(func(int) uint32 { return value }) }

// real is bits for a float.
func (w writer) real(value float32) operand { return w.bits(math.Float32bits(value)) }

// negative returns all ones in the lanes whose top bit is set.
func (w writer) negative(a operand) *register { return w.shifted(shiftRightSigned, a, 31) }

func (w writer) both(op operation, a, b wide) wide {
	return wide{w.do(op, a[0], b[0]), w.do(op, a[1], b[1])}
}

// spill puts a vector on the stack, to free its register.
func (w writer) spill(a operand) operand {
	place := w.local()
	w.move(place, a)
	return place
}

// argument loads a parameter, or a slice's "name_base" or "name_len".
func (w writer) argument(name string) *register {
	result := w.scalar()
	w.setScalar(result, w.parameter(name))
	return result
}

// number returns a new scalar register that holds a number.
func (w writer) number(n int) *register {
	result := w.scalar()
	w.setScalar(result, immediate(n))
	return result
}

// sum returns a + b in a new scalar register.
func (w writer) sum(a *register, b operand) *register {
	result := w.scalar()
	w.addScalar(result, a, b)
	return result
}

// advance adds a number to a scalar register.
func (w writer) advance(r *register, by int) { w.addScalar(r, r, immediate(by)) }

// bytesOf returns the size of a parameter that is a slice of 32-bit elements.
func (w writer) bytesOf(slice string) *register {
	size := w.argument(slice + "_len")
	w.shiftScalar(size, 2)
	return size
}
