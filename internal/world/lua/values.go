package lua

import (
	"iter"
	"strings"
)

// The kinds of value, besides [Table] and [Function].
type (
	// Value is any Lua value. Go's nil is Lua's.
	Value interface{ typeName() String }
	// String is a Lua string.
	String string
	// Number is a Lua number.
	Number float64
	// Bool is a Lua boolean.
	Bool bool
)

// Nil is Lua's nil.
var Nil Value

func (String) typeName() String    { return "string" }
func (Number) typeName() String    { return "number" }
func (Bool) typeName() String      { return "boolean" }
func (*Table) typeName() String    { return "table" }
func (*Function) typeName() String { return "function" }

func typeName(v Value) string {
	if v == nil {
		return "nil"
	}
	return string(v.typeName())
}

// truth is false for nil and false, and true for all else.
func truth(v Value) bool {
	if b, ok := v.(Bool); ok {
		return bool(b)
	}
	return v != nil
}

// smallNumbers holds the first whole numbers as values, to save allocating them again and again.
var smallNumbers = func() (numbers [1 << 12]Value) {
	for i := range numbers {
		numbers[i] = Number(i)
	}
	return numbers
}()

// boxed returns a number as a value.
func boxed(n Number) Value {
	if n >= 1 && n < Number(len(smallNumbers)) && Number(int(n)) == n {
		return smallNumbers[int(n)]
	}
	return n
}

// Field is a named entry of a table.
type Field struct {
	Name  string
	Value Value
}

// Record returns a table with named entries, at the script's expense.
func (s *Sandbox) Record(fields ...Field) *Table {
	t := s.newTable(len(fields))
	for _, f := range fields {
		s.set(t, String(f.Name), f.Value)
	}
	return t
}

// List returns a table with numbered entries, at the script's expense.
func (s *Sandbox) List(values ...Value) *Table {
	t := s.newTable(0)
	for i, v := range values {
		s.setAt(t, i+1, v)
	}
	return t
}

// Pairs yields the entries of a table, at the script's expense.
func (s *Sandbox) Pairs(t *Table) iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		for key, value := s.next(t, nil); key != nil && yield(key, value); key, value = s.next(t, key) {
			s.Charge(2)
		}
	}
}

// Text returns a copy of a string, at the script's expense. A slice would keep the whole alive.
func (s *Sandbox) Text(text string) String {
	s.allocate(stringBytes + len(text))
	return s.newString(strings.Clone(text))
}

// isText reports whether a value is a string, or a number, which serves as one.
func isText(v Value) bool {
	switch v.(type) {
	case String, Number:
		return true
	}
	return false
}

// text is AsString at the script's expense.
func (s *Sandbox) text(v Value) string {
	if _, ok := v.(Number); ok {
		s.Charge(numberTextCost)
	}
	text, _ := AsString(v)
	return text
}

func (s *Sandbox) join(parts []string, separator string) String {
	if len(parts) == 1 {
		return s.Text(parts[0])
	}
	bytes := stringBytes + len(separator)*len(parts)
	for _, part := range parts {
		bytes += len(part)
	}
	s.Charge(2 + len(parts))
	s.allocate(bytes)
	return s.newString(strings.Join(parts, separator))
}
