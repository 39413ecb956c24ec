package lua

import (
	"math"
	"slices"
	"unsafe"

	glua "github.com/yuin/gopher-lua"
)

// layout is how gopher-lua holds a table; a test checks that it still is. Its own methods never give
// back the room of what is removed, and step over that room in time that cannot be seen from outside.
// So every write, length and traversal is done here.
type layout struct {
	Metatable Value
	array     []Value // never ends in nil
	dict      map[Value]Value
	strdict   map[string]Value
	// keys is the order of traversal, and k2i its inverse. A removed key stays in both, so that a
	// traversal can go on from it.
	keys []Value
	k2i  map[Value]int
}

func inside(t *Table) *layout   { return (*layout)(unsafe.Pointer(t)) }
func (t *layout) table() *Table { return (*Table)(unsafe.Pointer(t)) }

func newTable() *Table { return &Table{Metatable: Nil} }

// What things take in memory, near enough. They are fixed, so that every machine stops a script at
// the same place.
const (
	tableBytes  = 96
	slotBytes   = 32
	hashBytes   = 512
	keyBytes    = 128
	stringBytes = 16
	// shortString is the length up to which comparing or hashing a string is one instruction's work.
	shortString = 32
)

func (t *layout) footprint() int {
	bytes := tableBytes + slotBytes*len(t.array)
	if len(t.keys) > 0 {
		bytes += hashBytes + keyBytes*len(t.keys)
	}
	return bytes
}

func (t *layout) live() int { return len(t.dict) + len(t.strdict) }

// arrayIndex returns the place of a key that belongs in the array.
func arrayIndex(key Value) (int, bool) {
	n, ok := key.(Number)
	if !ok || !(n >= 1 && n < Number(glua.MaxArrayIndex)) || Number(int(n)) != n {
		return 0, false
	}
	return int(n) - 1, true
}

// weigh pays for hashing or comparing a value.
func (s *Sandbox) weigh(v Value) {
	if text, ok := v.(String); ok && len(text) > shortString {
		s.read(string(text))
	}
}

func (s *Sandbox) at(t *Table, i int) Value {
	if i >= 1 && i < glua.MaxArrayIndex {
		return t.RawGetInt(i)
	}
	s.Charge(2)
	return t.RawGetH(Number(i))
}

func (s *Sandbox) setAt(t *Table, i int, value Value) {
	if i >= 1 && i < glua.MaxArrayIndex {
		s.setSlot(inside(t), i-1, value)
	} else {
		s.set(t, Number(i), value)
	}
}

func (s *Sandbox) setSlot(t *layout, i int, value Value) {
	if gap := i + 1 - len(t.array); gap > 0 {
		if value == Nil {
			return
		}
		s.allocate(gap * slotBytes)
		for range gap {
			t.array = append(t.array, Nil)
		}
	}
	t.array[i] = value
	if value == Nil {
		t.trim()
	}
}

func (t *layout) trim() {
	for len(t.array) > 0 && t.array[len(t.array)-1] == Nil {
		t.array = t.array[:len(t.array)-1]
	}
	if cap(t.array) > 4*len(t.array)+8 {
		t.array = append([]Value(nil), t.array...)
	}
}

// set is rawset.
func (s *Sandbox) set(table *Table, key, value Value) {
	t := inside(table)
	if i, ok := arrayIndex(key); ok {
		s.setSlot(t, i, value)
		return
	}
	if n, ok := key.(Number); key == Nil || ok && math.IsNaN(float64(n)) {
		s.Fail("table index is %s", describe(key))
	}
	s.weigh(key)
	s.Charge(3)
	text, named := key.(String)
	if value == Nil {
		if named {
			delete(t.strdict, string(text))
		} else {
			delete(t.dict, key)
		}
		return
	}
	if _, known := t.k2i[key]; !known {
		s.addKey(t, key)
	}
	switch {
	case named && t.strdict == nil:
		t.strdict = map[string]Value{string(text): value}
	case named:
		t.strdict[string(text)] = value
	case t.dict == nil:
		t.dict = map[Value]Value{key: value}
	default:
		t.dict[key] = value
	}
}

// smallHash is the size up to which removed keys are swept out, which keeps the rest in order. In a
// larger table, a new key takes the place of one.
const smallHash = 64

// addKey may disturb a traversal, which Lua allows when a key is added.
func (s *Sandbox) addKey(t *layout, key Value) {
	s.allocate(keyBytes)
	s.Charge(4)
	removed := func(key Value) bool { s.weigh(key); s.Charge(2); return t.table().RawGetH(key) == Nil }
	switch mostlyRemoved := len(t.keys) > 2*t.live(); {
	case t.live() == 0:
		s.allocate(hashBytes)
		t.dict, t.strdict, t.keys, t.k2i = nil, nil, nil, map[Value]int{}
	case mostlyRemoved && len(t.keys) <= smallHash:
		t.keys = slices.DeleteFunc(t.keys, removed)
		clear(t.k2i)
		for i, key := range t.keys {
			t.k2i[key] = i
		}
	case mostlyRemoved:
		for {
			s.probe = s.probe*1664525 + 1013904223
			if i := int(uint64(s.probe) * uint64(len(t.keys)) >> 32); removed(t.keys[i]) {
				delete(t.k2i, t.keys[i])
				t.keys[i], t.k2i[key] = key, i
				return
			}
		}
	}
	t.keys, t.k2i[key] = append(t.keys, key), len(t.keys)
}

// length is the # of a table.
func (s *Sandbox) length(t *Table) int {
	present := len(inside(t).array)
	if present < glua.MaxArrayIndex-1 {
		return present
	}
	absent := present + 1
	for s.at(t, absent) != Nil && absent < maxInteger/2 {
		present, absent = absent, 2*absent
	}
	for absent-present > 1 {
		if middle := (present + absent) / 2; s.at(t, middle) == Nil {
			absent = middle
		} else {
			present = middle
		}
	}
	return present
}

// next returns the pair after a key, or nil twice: the array in order, and then the keys.
func (s *Sandbox) next(table *Table, key Value) (Value, Value) {
	t, slot, place := inside(table), 0, 0
	if i, ok := arrayIndex(key); ok {
		slot = i + 1
	} else if key != Nil {
		s.weigh(key)
		i, ok = t.k2i[key]
		if !ok {
			s.Fail("invalid key to 'next'; was a key added during the loop?")
		}
		slot, place = len(t.array), i+1
	}
	for i := slot; i < len(t.array); i++ {
		if t.array[i] != Nil {
			s.Charge((i - slot) / 8)
			return Number(i + 1), t.array[i]
		}
	}
	for i := place; i < len(t.keys) && t.live() > 0; i++ {
		s.weigh(t.keys[i])
		s.Charge(2)
		if value := table.RawGetH(t.keys[i]); value != Nil {
			return t.keys[i], value
		}
	}
	return Nil, Nil
}
