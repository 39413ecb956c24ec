package lua

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Args is the arguments of a [Builtin], counted from 1. Reading one of the wrong kind throws an error.
type Args struct {
	s *Sandbox
	// base is the slot of the first.
	base, count int
}

// Count returns how many there are.
func (a Args) Count() int { return a.count }

// Get returns an argument, or nil.
func (a Args) Get(i int) Value {
	if i > a.count {
		return nil
	}
	return a.s.stack[a.base+i-1]
}

// From returns the arguments from one on.
func (a Args) From(first int) []Value {
	return slices.Clone(a.s.stack[a.base+min(first-1, a.count) : a.base+a.count])
}

// Return gives results, and returns their number, for a Builtin to return in turn.
func (a Args) Return(values ...Value) int {
	a.s.push(values...)
	return len(values)
}

// Refuse throws an error about an argument. That is counted as the script wrote it, without a method's self.
func (a Args) Refuse(i int, format string, args ...any) {
	innermost := len(a.s.frames) - 1
	called, reason := a.s.calledAs(innermost), fmt.Sprintf(format, args...)
	name := cmp.Or(called.name, a.s.frames[innermost].function.builtin.Name)
	if called.kind == "method" {
		i--
	}
	if i == 0 {
		a.s.Fail("calling '%.100s' on bad self (%s)", name, reason)
	}
	a.s.Fail("bad argument #%d to '%.100s' (%s)", i, name, reason)
}

func (a Args) expected(i int, kind string) {
	if i > a.count {
		a.Refuse(i, "%s expected, got no value", kind)
	}
	a.Refuse(i, "%s expected, got %s", kind, typeName(a.Get(i)))
}

// String returns a string, or a number as one.
func (a Args) String(i int) string {
	if !isText(a.Get(i)) {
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
	if a.Get(i) == nil {
		return absent
	}
	return a.integer(i)
}

func (a Args) integer(i int) int {
	x := a.Number(i)
	if math.IsNaN(x) {
		a.Refuse(i, "number expected, got nan")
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
