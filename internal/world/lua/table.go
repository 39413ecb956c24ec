package lua

import (
	"math"
	"slices"
)

// arrayAlways is the last key that is always in the array, however few come before it. Scripts see
// this in the order of pairs.
const arrayAlways = 1<<10 - 1

// Table is a Lua table. Make one with [Sandbox.List] or [Sandbox.Record], and read it with [Sandbox.Pairs].
type Table struct {
	object
	meta *Table
	// array holds the keys from 1 to its length, and never ends in nil.
	array []Value
	// entries holds all other keys, in the order that they were added.
	entries []entry
	// places finds a key in entries. It is nil while they are few enough to search.
	places map[Value]int32
	// filled counts the values in array that are not nil, and live those in entries.
	filled, live int32
}

// newTable makes a table that will be given some number of keys outside its array.
func (s *Sandbox) newTable(keys int) *Table {
	s.allocate(tableBytes)
	t := &Table{object: s.census.born()}
	if keys > 0 {
		s.allocate(entriesBytes)
		t.entries = make([]entry, 0, min(keys, fewEntries))
	}
	return t
}

// position returns a key that is a whole number from 1 on as an int, and zero for any other.
func position(key Value) int {
	if n, ok := key.(Number); ok && n >= 1 && n <= maxInteger && Number(int(n)) == n {
		return int(n)
	}
	return 0
}

// get is rawget.
func (s *Sandbox) get(t *Table, key Value) Value {
	if i := position(key); i > 0 {
		return s.at(t, i)
	}
	return s.getEntry(t, key)
}

// at is get for a whole number.
func (s *Sandbox) at(t *Table, i int) Value {
	switch {
	case i >= 1 && i <= len(t.array):
		return t.array[i-1]
	case i >= 1 && i <= arrayAlways, t.live == 0:
		return nil
	}
	return s.getEntry(t, Number(i))
}

// set is rawset.
func (s *Sandbox) set(t *Table, key, value Value) {
	if i := position(key); i > 0 {
		s.setAt(t, i, value)
		return
	}
	s.checkKey(key)
	s.setEntry(t, key, value)
}

func (s *Sandbox) checkKey(key Value) {
	if key == nil {
		s.fault("table index is nil")
	}
	if n, ok := key.(Number); ok && math.IsNaN(float64(n)) {
		s.fault("table index is NaN")
	}
}

// setAt is set for a whole number.
func (s *Sandbox) setAt(t *Table, i int, value Value) {
	if i < 1 || i > len(t.array) {
		if !t.arrayCanReach(i) {
			s.setEntry(t, Number(i), value)
			return
		}
		if value == nil {
			return
		}
		s.allocate((i - len(t.array)) * slotBytes)
		t.array = append(t.array, make([]Value, i-len(t.array))...)
	}
	slot := &t.array[i-1]
	if *slot == nil {
		t.filled++
	}
	s.overwrite(slot, value)
	if value == nil {
		t.filled--
		t.trim()
	}
}

// arrayCanReach reports whether the array may grow to hold a key. Past arrayAlways it grows one key at a
// time, and only while it is half full, so that a queue does not keep the room of all that has left it.
func (t *Table) arrayCanReach(i int) bool {
	if i <= arrayAlways {
		return i >= 1
	}
	return i == len(t.array)+1 && 2*int(t.filled) >= i && (len(t.entries) == 0 || t.find(Number(i)) < 0)
}

// trim drops the nils from the end of the array, and gives back room that is mostly unused.
func (t *Table) trim() {
	length := len(t.array)
	for length > 0 && t.array[length-1] == nil {
		length--
	}
	t.array = t.array[:length]
	if cap(t.array) > 3*length+4 {
		t.array = append([]Value(nil), t.array...)
	}
}

// setList gives values to the keys from one on.
func (s *Sandbox) setList(t *Table, first int, values []Value) {
	s.chargeMoves(2 * len(values))
	t.array = slices.Grow(t.array, len(values))
	for i, v := range values {
		if v != nil || first+i <= len(t.array) || t.live > 0 {
			s.setAt(t, first+i, v)
		}
	}
	t.trim()
}

// length returns a key that has a value and whose next has none, or else zero.
func (s *Sandbox) length(t *Table) int {
	present := len(t.array)
	if present < arrayAlways {
		return present
	}
	absent := present + 1
	for s.at(t, absent) != nil && absent < maxInteger/2 {
		present, absent = absent, 2*absent
	}
	for absent-present > 1 {
		if middle := (present + absent) / 2; s.at(t, middle) == nil {
			absent = middle
		} else {
			present = middle
		}
	}
	return present
}

// next returns the pair after a key, or nil twice. The array comes first, and then the entries.
func (s *Sandbox) next(t *Table, key Value) (Value, Value) {
	slot, place := position(key), 0
	if key != nil && (slot == 0 || slot > max(len(t.array), arrayAlways)) {
		s.chargeLookup(key)
		place = t.find(key) + 1
		// A number that is not found was in the array, which has shrunk since.
		if place == 0 && slot == 0 {
			s.fault("invalid key to 'next'")
		}
		slot = len(t.array)
	}
	for i := slot; i < len(t.array); i++ {
		if t.array[i] != nil {
			return boxed(Number(i + 1)), t.array[i]
		}
		s.chargeSkip(i - slot)
	}
	for i := place; i < len(t.entries) && t.live > 0; i++ {
		if e := t.entries[i]; e.value != nil {
			return e.key, e.value
		}
		s.chargeSkip(i - place)
	}
	return nil, nil
}
