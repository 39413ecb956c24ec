package lua

import (
	"cmp"
	"slices"
)

// Function is a Lua function: a closure of a script's, or a builtin.
type Function struct {
	object
	proto    *prototype
	builtin  *Builtin
	upvalues []*upvalue
}

// upvalue is a local that closures share. It is open while the local is in scope, and value then points
// into the stack. Afterwards value points to closed.
type upvalue struct {
	object
	value  *Value
	slot   int
	closed Value
}

func (s *Sandbox) newBuiltin(b Builtin) *Function {
	return &Function{object: s.census.born(), builtin: &b}
}

// newClosure makes a function inside the one that a frame is running.
func (s *Sandbox) newClosure(proto *prototype, maker *frame) *Function {
	s.allocate(functionFootprint(len(proto.upvalues)))
	f := &Function{object: s.census.born(), proto: proto, upvalues: make([]*upvalue, len(proto.upvalues))}
	for i, source := range proto.upvalues {
		if source.inRegister {
			f.upvalues[i] = s.openUpvalue(maker.base + source.index)
		} else {
			f.upvalues[i] = maker.function.upvalues[source.index]
		}
	}
	return f
}

func (s *Sandbox) openUpvalue(slot int) *upvalue {
	i, found := slices.BinarySearchFunc(s.open, slot, func(u *upvalue, slot int) int {
		return cmp.Compare(u.slot, slot)
	})
	if !found {
		s.open = slices.Insert(s.open, i, &upvalue{object: s.census.born(), value: &s.stack[slot], slot: slot})
	}
	return s.open[i]
}

// closeUpvalues moves those from a slot on off the stack.
func (t *thread) closeUpvalues(slot int) {
	for last := len(t.open) - 1; last >= 0 && t.open[last].slot >= slot; last-- {
		u := t.open[last]
		u.closed = *u.value
		u.value = &u.closed
		t.open = t.open[:last]
	}
}

// retain records that a builtin holds values, so that a census finds them.
func (f *Function) retain(values ...Value) {
	for _, v := range values {
		f.upvalues = append(f.upvalues, &upvalue{object: f.object, value: &v})
	}
}
