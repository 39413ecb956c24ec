package lua

// event is something that a metatable can have a handler for.
type event uint8

// Those for arithmetic are in the order of their opcodes.
const (
	eventAdd event = iota
	eventSubtract
	eventMultiply
	eventDivide
	eventModulo
	eventPower
	eventNegate
	eventLength
	eventConcat
	eventEqual
	eventLess
	eventLessEqual
	eventIndex
	eventNewIndex
	eventCall
	eventToString
	eventMetatable
	eventCount
)

var eventKeys = [eventCount]Value{
	String("__add"), String("__sub"), String("__mul"), String("__div"), String("__mod"), String("__pow"),
	String("__unm"), String("__len"), String("__concat"), String("__eq"), String("__lt"), String("__le"),
	String("__index"), String("__newindex"), String("__call"), String("__tostring"), String("__metatable"),
}

const (
	// maxLinks is how long a chain of __index or __newindex may be.
	maxLinks = 100
	// freeLinks are in the price of the instruction: from an object to its class, and to that one's parent.
	freeLinks = 2
)

// metamethod returns a value's handler for an event, or nil. Only tables have any.
func (s *Sandbox) metamethod(v Value, e event) Value {
	if t, ok := v.(*Table); ok && t.meta != nil {
		return s.field(t.meta, eventKeys[e], &s.eventHints[e])
	}
	return nil
}

// eitherMetamethod returns the handler of the left operand, or else of the right.
func (s *Sandbox) eitherMetamethod(left, right Value, e event) Value {
	if handler := s.metamethod(left, e); handler != nil {
		return handler
	}
	return s.metamethod(right, e)
}

// sharedMetamethod returns the handler that both operands have, or nil.
func (s *Sandbox) sharedMetamethod(left, right Value, e event) Value {
	if handler := s.metamethod(left, e); handler != nil && s.rawEqual(handler, s.metamethod(right, e)) {
		return handler
	}
	return nil
}

// index is t[key].
func (s *Sandbox) index(t *Table, key Value) Value {
	if v := s.get(t, key); v != nil {
		return v
	}
	return s.inherit(t, key, nil)
}

// inherit is object[key], where the object does not itself hold the key. Only a key that is a constant
// string has a hint.
func (s *Sandbox) inherit(object, key Value, hint *int32) Value {
	for link := range maxLinks {
		if link >= freeLinks {
			s.Charge(1)
		}
		var handler Value
		switch object.(type) {
		case *Table:
			handler = s.metamethod(object, eventIndex)
		case String:
			handler = s.stringLibrary
		default:
			s.wrongType("index", object, link)
		}
		var v Value
		switch handler := handler.(type) {
		case nil:
			return nil
		case *Function:
			return s.call(handler, object, key)
		case *Table:
			if hint != nil {
				v = s.field(handler, key, hint)
			} else {
				v = s.get(handler, key)
			}
		}
		if v != nil {
			return v
		}
		object = handler
	}
	s.fault("loop in gettable")
	return nil
}

// assign is object[key] = value.
func (s *Sandbox) assign(object, key, value Value) {
	for link := range maxLinks {
		t, ok := object.(*Table)
		if !ok {
			s.wrongType("index", object, link)
		}
		handler := s.metamethod(t, eventNewIndex)
		if handler == nil || s.get(t, key) != nil {
			s.set(t, key, value)
			return
		}
		s.Charge(1)
		s.checkKey(key)
		if f, ok := handler.(*Function); ok {
			s.call(f, t, key, value)
			return
		}
		object = handler
	}
	s.fault("loop in settable")
}
