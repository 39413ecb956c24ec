package lua

import (
	"cmp"
	"math"
)

// calculate does the arithmetic of an opcode.
func (s *Sandbox) calculate(op opcode, x, y Number) Number {
	switch op {
	case opAdd:
		return x + y
	case opSubtract:
		return x - y
	case opMultiply:
		return x * y
	case opDivide:
		return x / y
	case opModulo:
		// The conversion rounds the product, which some processors would fuse with the subtraction.
		return x - Number(math.Floor(float64(x/y))*float64(y))
	case opPower:
		return Number(s.power(float64(x), float64(y)))
	}
	return -x
}

// arithmetic takes strings that spell numbers too, and tables with a metamethod.
func (s *Sandbox) arithmetic(op opcode, left, right Value) Value {
	x, okX := s.number(left)
	y, okY := x, okX
	if op != opNegate {
		y, okY = s.number(right)
	}
	if okX && okY {
		return s.calculate(op, Number(x), Number(y))
	}
	handler := s.eitherMetamethod(left, right, eventAdd+event(op-opAdd))
	if handler == nil && okX {
		s.wrongType("perform arithmetic on", right, 1)
	}
	if handler == nil {
		s.wrongType("perform arithmetic on", left, 0)
	}
	return s.callHandler(handler, left, right)
}

// callHandler calls an operator's metamethod, which may be anything.
func (s *Sandbox) callHandler(handler, left, right Value) Value {
	if _, ok := handler.(*Function); !ok && s.metamethod(handler, eventCall) == nil {
		s.wrongType("call", handler, noOperand)
	}
	return s.call(handler, left, right)
}

func (s *Sandbox) lengthOf(v Value) Value {
	switch v := v.(type) {
	case String:
		return boxed(Number(len(v)))
	case *Table:
		// Lua 5.1 ignores the __len of a table, but mods may rely on it.
		if handler := s.metamethod(v, eventLength); handler != nil {
			return s.callHandler(handler, v, nil)
		}
		return boxed(Number(s.length(v)))
	}
	s.wrongType("get length of", v, 0)
	return nil
}

// concatenate joins the values from one slot to another. It works from the right, and joins each run of
// strings and numbers at once.
func (s *Sandbox) concatenate(first, last int) Value {
	for last > first {
		left, right := s.stack[last-1], s.stack[last]
		start := last - 1
		var joined Value
		if isText(left) && isText(right) {
			for start > first && isText(s.stack[start-1]) {
				start--
			}
			parts := make([]string, 0, 8)
			for _, v := range s.stack[start : last+1] {
				parts = append(parts, s.text(v))
			}
			joined = s.join(parts, "")
		} else {
			joined = s.concatenateByHandler(left, right, start-first)
		}
		s.stack[start] = joined
		last = start
	}
	return s.stack[first]
}

func (s *Sandbox) concatenateByHandler(left, right Value, leftOperand int) Value {
	handler := s.eitherMetamethod(left, right, eventConcat)
	if handler == nil && isText(left) {
		s.wrongType("concatenate", right, leftOperand+1)
	}
	if handler == nil {
		s.wrongType("concatenate", left, leftOperand)
	}
	return s.callHandler(handler, left, right)
}

// ordered does the comparison of an opcode.
func ordered[T cmp.Ordered](op opcode, x, y T) bool {
	switch op {
	case opEqual:
		return x == y
	case opLess:
		return x < y
	}
	return x <= y
}

func (s *Sandbox) rawEqual(left, right Value) bool {
	x, okX := left.(String)
	y, okY := right.(String)
	if okX && okY {
		s.Charge(min(len(x), len(y)) / hashedPerInstruction)
		return x == y
	}
	return left == right
}

// compare is ordered for any values.
func (s *Sandbox) compare(op opcode, left, right Value) bool {
	if op == opEqual {
		if s.rawEqual(left, right) {
			return true
		}
		handler := s.sharedMetamethod(left, right, eventEqual)
		return handler != nil && truth(s.callHandler(handler, left, right))
	}
	switch x := left.(type) {
	case Number:
		if y, ok := right.(Number); ok {
			return ordered(op, x, y)
		}
	case String:
		if y, ok := right.(String); ok {
			s.Charge(min(len(x), len(y)) / hashedPerInstruction)
			return ordered(op, x, y)
		}
	}
	return s.orderByHandler(op, left, right)
}

func (s *Sandbox) orderByHandler(op opcode, left, right Value) bool {
	if op == opLessEqual {
		if handler := s.sharedMetamethod(left, right, eventLessEqual); handler != nil {
			return truth(s.callHandler(handler, left, right))
		}
	}
	handler := s.sharedMetamethod(left, right, eventLess)
	switch {
	case handler == nil && typeName(left) == typeName(right):
		s.fault("attempt to compare two " + typeName(left) + " values")
	case handler == nil:
		s.fault("attempt to compare " + typeName(left) + " with " + typeName(right))
	case op == opLessEqual:
		return !truth(s.callHandler(handler, right, left))
	}
	return truth(s.callHandler(handler, left, right))
}
