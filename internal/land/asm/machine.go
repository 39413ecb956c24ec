package main

// machine is what differs from one set of instructions to another. A vector operand may be a register or in memory.
type machine interface {
	scalarMachine

	// width returns the bytes in a vector.
	width() int
	// move copies a vector. One of the two must be a register.
	move(to, from operand)
	// broadcast returns 32 bits from memory in every lane.
	broadcast(from memory) *register
	// keep returns an operand for a vector in memory that a loop reads again and again. It is a register where there
	// are plenty of those.
	keep(from memory) operand
	// keepBroadcast does for broadcast what keep does for move.
	keepBroadcast(from memory) func() operand
	// local returns room for a vector on the stack.
	local() operand

	binary(op operation, result *register, a, b operand)
	unary(op operation, result *register, a operand)
	shift(op operation, result *register, a operand, by int)
	// choose returns yes in the lanes where the mask is all ones, and no where it is all zeros.
	choose(mask, yes, no operand) *register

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
	// argument loads a parameter, or a slice's "name_base" or "name_len".
	argument(name string) *register
	// setScalar copies a register or an immediate.
	setScalar(to *register, from operand)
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
	notLess condition = "GE"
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
	w.addScalar(size, size, size)
	w.addScalar(size, size, size)
	return size
}
