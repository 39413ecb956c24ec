package lua

import (
	"iter"
	"strings"
)

// Field is a named entry of a table.
type Field struct {
	Name  string
	Value Value
}

// Record returns a table with named entries, at the script's expense.
func (s *Sandbox) Record(fields ...Field) *Table {
	t := s.List()
	for _, f := range fields {
		s.set(t, String(f.Name), f.Value)
	}
	return t
}

// List returns a table with numbered entries, at the script's expense.
func (s *Sandbox) List(values ...Value) *Table {
	s.allocate(tableBytes)
	t := newTable()
	for i, v := range values {
		s.setAt(t, i+1, v)
	}
	return t
}

// Text returns a copy of a string, at the script's expense. A slice would keep the whole alive.
func (s *Sandbox) Text(text string) String {
	s.allocate(stringBytes + len(text))
	return String(strings.Clone(text))
}

// Pairs yields the entries of a table, at the script's expense.
func (s *Sandbox) Pairs(t *Table) iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		for key, value := s.next(t, Nil); key != Nil && yield(key, value); key, value = s.next(t, key) {
			s.Charge(2)
		}
	}
}
