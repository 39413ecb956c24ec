package lua

import (
	"math"
	"strconv"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// operator is a function that rewritten source calls in place of an instruction.
type operator int

const (
	opSet         operator = iota // a[b] = c
	opMade                        // pays for a new table or function, and returns it
	opWeigh                       // pays for hashing or comparing a value, and returns it
	opSpread                      // pays for "...", and returns it
	opConcatenate                 // a .. b .. c
	opLength                      // #a
	opModulo                      // a % b
	opPower                       // a ^ b
	operatorCount
)

func (op operator) name() string { return "(operator " + strconv.Itoa(int(op)) }

func (s *Sandbox) openOperators() {
	for _, run := range [operatorCount]func(Args) int{
		opSet:         s.assign,
		opMade:        s.made,
		opWeigh:       func(a Args) int { s.weigh(a.Get(1)); a.l.SetTop(1); return 1 },
		opSpread:      func(a Args) int { s.spread(a.Count()); return a.Count() },
		opConcatenate: s.concatenate,
		opLength:      s.lengthOf,
		opModulo:      s.arithmetic("__mod", s.modulo),
		opPower:       s.arithmetic("__pow", s.power),
	} {
		s.operators = append(s.operators, s.root.NewFunction(func(l *glua.LState) int { return run(Args{s: s, l: l}) }))
	}
}

func (s *Sandbox) spread(values int) {
	if values > maxValues {
		s.Fail("more than %d values at once; pass a table", maxValues)
	}
	s.Charge(values / 2)
}

func (s *Sandbox) assign(a Args) int {
	target, key, value := a.Get(1), a.Get(2), a.Get(3)
	for range glua.MaxTableGetLoop {
		t, ok := target.(*Table)
		if !ok {
			s.Fail("attempt to set %s in a %s value", describe(key), target.Type())
		}
		handler := Nil
		if t.Metatable != Nil {
			s.weigh(key)
			s.Charge(2)
			if t.RawGet(key) == Nil {
				handler = a.l.GetMetaField(t, "__newindex")
			}
		}
		switch handler.Type() {
		case glua.LTNil:
			s.set(t, key, value)
			return 0
		case glua.LTFunction:
			a.call(handler, t, key, value)
			return 0
		}
		target = handler
	}
	s.Fail("a chain of __newindex is too long")
	return 0
}

func (s *Sandbox) made(a Args) int {
	switch v := a.Get(1).(type) {
	case *Table:
		s.allocate(inside(v).footprint())
		inside(v).trim()
	case *Function:
		s.allocate(closureFootprint(v))
	}
	return 1
}

// metamethod returns the handler that either of two operands has for an event, or nil.
func metamethod(a Args, event string, left, right Value) Value {
	for _, operand := range [...]Value{left, right} {
		if t, ok := operand.(*Table); ok {
			if handler := a.l.GetMetaField(t, event); handler != Nil {
				return handler
			}
		}
	}
	return nil
}

// concatenate works from the right, joining each run of strings and numbers at once.
func (s *Sandbox) concatenate(a Args) int {
	right := a.Get(a.Count())
	for i := a.Count() - 1; i >= 1; {
		first := i + 1
		for first > 1 && glua.LVCanConvToString(right) && glua.LVCanConvToString(a.Get(first-1)) {
			first--
		}
		if first <= i {
			parts := make([]string, 0, 8)
			for ; first <= i; first++ {
				parts = append(parts, s.text(a.Get(first)))
			}
			right, i = s.join(append(parts, s.text(right)), ""), i-len(parts)
			continue
		}
		left := a.Get(i)
		handler := metamethod(a, "__concat", left, right)
		if handler == nil {
			s.Fail("attempt to concatenate a %s value and a %s value", left.Type(), right.Type())
		}
		right, i = a.call(handler, left, right), i-1
	}
	return a.Return(right)
}

// text is a string, or a number as one.
func (s *Sandbox) text(v Value) string {
	if v.Type() == glua.LTNumber {
		s.Charge(numberTextCost)
	}
	text, _ := AsString(v)
	return text
}

func (s *Sandbox) join(parts []string, separator string) String {
	bytes := stringBytes + len(separator)*len(parts)
	for _, part := range parts {
		bytes += len(part)
	}
	s.Charge(2 + len(parts))
	s.allocate(bytes)
	return String(strings.Join(parts, separator))
}

func (s *Sandbox) lengthOf(a Args) int {
	switch v := a.Get(1).(type) {
	case String:
		return a.Return(Number(len(v)))
	case *Table:
		if handler := metamethod(a, "__len", v, Nil); handler != nil {
			return a.Return(a.call(handler, v))
		}
		return a.Return(Number(s.length(v)))
	}
	s.Fail("attempt to get the length of a %s value", a.Get(1).Type())
	return 0
}

// arithmetic returns an operator that takes numbers, strings that spell them, or tables with a metamethod.
func (s *Sandbox) arithmetic(event string, operate func(x, y float64) float64) func(Args) int {
	return func(a Args) int {
		left, right := a.Get(1), a.Get(min(2, a.Count()))
		x, okX := s.number(left)
		y, okY := s.number(right)
		if okX && okY {
			return a.Return(Number(operate(x, y)))
		}
		handler := metamethod(a, event, left, right)
		if handler == nil {
			s.Fail("attempt to perform arithmetic on %s and %s", describe(left), describe(right))
		}
		return a.Return(a.call(handler, left, right))
	}
}

// stringArithmetic takes strings away from the virtual machine, which would read any length for free.
func (s *Sandbox) stringArithmetic() []Builtin {
	return []Builtin{
		{"__add", s.arithmetic("__add", func(x, y float64) float64 { return x + y })},
		{"__sub", s.arithmetic("__sub", func(x, y float64) float64 { return x - y })},
		{"__mul", s.arithmetic("__mul", func(x, y float64) float64 { return x * y })},
		{"__div", s.arithmetic("__div", func(x, y float64) float64 { return x / y })},
		{"__unm", s.arithmetic("__unm", func(x, _ float64) float64 { return -x })},
	}
}

// remainder has the sign of x.
func (s *Sandbox) remainder(x, y float64) float64 {
	if y != 0 && whole(x) && whole(y) {
		return float64(int64(x) % int64(y))
	}
	_, high := math.Frexp(x)
	_, low := math.Frexp(y)
	s.Charge(2 + max(high-low, 0)) // math.Mod takes a turn for each bit
	return math.Mod(x, y)
}

// modulo has the sign of y.
func (s *Sandbox) modulo(x, y float64) float64 {
	r := s.remainder(x, y)
	if r != 0 && r < 0 != (y < 0) {
		r += y
	}
	return r
}
