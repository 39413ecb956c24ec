package lua

import (
	"fmt"
	"math"

	glua "github.com/yuin/gopher-lua"
)

// Args is the arguments of a [Builtin], counted from 1. Reading one of the wrong kind throws an error.
type Args struct {
	s    *Sandbox
	l    *glua.LState
	name string
}

// Count returns how many there are.
func (a Args) Count() int { return a.l.GetTop() }

// Get returns an argument, or Nil.
func (a Args) Get(i int) Value { return a.l.Get(i) }

// From returns the arguments from one on.
func (a Args) From(first int) []Value {
	values := make([]Value, 0, max(a.Count()-first+1, 0))
	for i := first; i <= a.Count(); i++ {
		values = append(values, a.Get(i))
	}
	return values
}

// Return gives results, and returns their number, for a Builtin to return in turn.
func (a Args) Return(values ...Value) int {
	for _, v := range values {
		a.l.Push(v)
	}
	return len(values)
}

// Refuse throws an error about an argument.
func (a Args) Refuse(i int, format string, args ...any) {
	a.s.Fail("bad argument #%d to '%s' (%s)", i, a.name, fmt.Sprintf(format, args...))
}

func (a Args) expected(i int, kind string) {
	a.Refuse(i, "%s expected, got %s", kind, describe(a.Get(i)))
}

// String returns a string, or a number as one.
func (a Args) String(i int) string {
	if !glua.LVCanConvToString(a.Get(i)) {
		a.expected(i, "string")
	}
	return a.s.text(a.Get(i))
}

// Number returns a number, or the one that a string spells.
func (a Args) Number(i int) float64 {
	x, ok := a.s.number(a.Get(i))
	if !ok {
		a.expected(i, "number")
	}
	return x
}

// Integer returns a number without its fraction, or a default if there is none. One that is too
// large to count with becomes the largest that is not.
func (a Args) Integer(i, absent int) int {
	if a.Get(i) == Nil {
		return absent
	}
	return a.integer(i)
}

func (a Args) integer(i int) int {
	x := a.Number(i)
	if math.IsNaN(x) {
		a.expected(i, "number")
	}
	return int(min(max(x, -maxInteger), maxInteger))
}

// Table returns a table.
func (a Args) Table(i int) *Table {
	t, ok := a.Get(i).(*Table)
	if !ok {
		a.expected(i, "table")
	}
	return t
}

// Function returns a function.
func (a Args) Function(i int) *Function {
	f, ok := a.Get(i).(*Function)
	if !ok {
		a.expected(i, "function")
	}
	return f
}

// call calls back into the script, for one result.
func (a Args) call(f Value, args ...Value) Value {
	a.s.Charge(builtinCost)
	a.l.Push(f)
	a.l.Call(a.Return(args...), 1)
	result := a.l.Get(-1)
	a.l.Pop(1)
	return result
}
