package lua

import "slices"

const (
	// fewEntries is how many are searched in turn, without a map.
	fewEntries = 8
	// Up to maxSwept entries, the removed ones are swept out, which keeps the rest in order. With more
	// that would take too long, so a new key takes the place of a removed one.
	maxSwept = 64
)

// entry is a key and its value. A removed key stays, with nil, so that a traversal can go on from it.
type entry struct{ key, value Value }

// find returns the place of a key among the entries, or -1.
func (t *Table) find(key Value) int {
	if t.places != nil {
		if i, ok := t.places[key]; ok {
			return int(i)
		}
		return -1
	}
	if name, ok := key.(String); ok {
		for i := range t.entries {
			if t.entries[i].named(name) {
				return i
			}
		}
		return -1
	}
	for i := range t.entries {
		if t.entries[i].key == key {
			return i
		}
	}
	return -1
}

func (e *entry) named(name String) bool {
	key, ok := e.key.(String)
	return ok && key == name
}

// findField is find for a string. It looks where a hint says first, and updates that.
func (s *Sandbox) findField(t *Table, key Value, hint *int32) int {
	name := key.(String)
	s.Charge(len(name) / hashedPerInstruction)
	if i := int(*hint); i < len(t.entries) && t.entries[i].named(name) {
		return i
	}
	i := t.find(key)
	if i >= 0 {
		*hint = int32(i)
	}
	return i
}

// field is get for a string that is written in the source.
func (s *Sandbox) field(t *Table, key Value, hint *int32) Value {
	if i := s.findField(t, key, hint); i >= 0 {
		return t.entries[i].value
	}
	return nil
}

// replaceField is set for such a string, if that neither adds nor removes it. It reports whether it did.
func (s *Sandbox) replaceField(t *Table, key, value Value, hint *int32) bool {
	i := s.findField(t, key, hint)
	if i < 0 || value == nil || t.entries[i].value == nil {
		return false
	}
	s.overwrite(&t.entries[i].value, value)
	return true
}

func (s *Sandbox) getEntry(t *Table, key Value) Value {
	s.chargeLookup(key)
	if i := t.find(key); i >= 0 {
		return t.entries[i].value
	}
	return nil
}

// setEntry pays for all that it does before it changes anything, so a spent budget leaves the table whole.
func (s *Sandbox) setEntry(t *Table, key, value Value) {
	s.chargeLookup(key)
	i := t.find(key)
	if i < 0 {
		if value == nil {
			return
		}
		i = s.addEntry(t, key)
	}
	e := &t.entries[i]
	if e.value == nil {
		t.live++
	}
	s.overwrite(&e.value, value)
	if value == nil {
		t.live--
		s.census.notice(e.key)
	}
}

// addEntry returns the place of a new key. It may disturb a traversal, which Lua allows.
func (s *Sandbox) addEntry(t *Table, key Value) int {
	const cost = 2
	s.Charge(cost)
	s.allocate(entryBytes)
	if t.entries == nil {
		s.allocate(entriesBytes)
	}
	switch mostlyRemoved := len(t.entries) > 2*int(t.live); {
	case !mostlyRemoved:
	case t.live == 0:
		t.entries, t.places = nil, nil
	case len(t.entries) <= maxSwept:
		s.chargeRehash(t)
		t.entries = slices.DeleteFunc(t.entries, func(e entry) bool { return e.value == nil })
		t.rehash()
	default:
		return s.reuseEntry(t, key)
	}
	if len(t.entries) == fewEntries && t.places == nil {
		s.chargeRehash(t)
	}
	last := len(t.entries)
	t.entries = append(t.entries, entry{key: key})
	if t.places != nil {
		t.places[key] = int32(last)
	} else if last == fewEntries {
		t.rehash()
	}
	return last
}

func (s *Sandbox) chargeRehash(t *Table) {
	for _, e := range t.entries {
		s.chargeLookup(e.key)
	}
}

func (t *Table) rehash() {
	t.places = nil
	if len(t.entries) <= fewEntries {
		return
	}
	t.places = make(map[Value]int32, len(t.entries))
	for i, e := range t.entries {
		t.places[e.key] = int32(i)
	}
}

// reuseEntry gives a key the place of a removed one. Most are removed, so a few guesses find one.
func (s *Sandbox) reuseEntry(t *Table, key Value) int {
	for {
		s.Charge(1)
		s.guess = s.guess*1664525 + 1013904223
		i := int(uint64(s.guess) * uint64(len(t.entries)) >> 32)
		if e := &t.entries[i]; e.value == nil {
			s.chargeLookup(e.key)
			delete(t.places, e.key)
			e.key = key
			t.places[key] = int32(i)
			return i
		}
	}
}
