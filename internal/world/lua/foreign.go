package lua

// CallOther calls a function in another sandbox, for a builtin of this one. The arguments and results are copied, as
// [Sandbox.Encode] allows, and the call under way pays for all of it. The other must not be running.
//
// The builtin decides what an error means. It may be out of instructions by then.
func (s *Sandbox) CallOther(other *Sandbox, f *Function, args []Value) ([]Value, error) {
	sent := s.encodeAll(args)
	var returned [][]byte
	relay := other.newBuiltin(Builtin{"call", func(Args) int {
		slot := other.top
		other.push(f)
		other.push(other.decodeAll(sent)...)
		other.callTop(slot, many)
		returned = other.encodeAll(other.stack[slot:other.top])
		return 0
	}})
	_, err := other.Call(relay, s.meter.left, nil)
	s.meter.left.Instructions -= other.meter.used.Instructions
	s.meter.left.Bytes -= other.meter.used.Bytes
	if err != nil {
		return nil, err
	}
	return s.decodeAll(returned), nil
}

// Abort ends the call under way with an error that no pcall catches.
func (s *Sandbox) Abort(message string) { panic(overrun(message)) }

// encodeAll gives nil for a value that is nil.
func (s *Sandbox) encodeAll(values []Value) [][]byte {
	s.Charge(len(values))
	encoded := make([][]byte, len(values))
	for i, v := range values {
		if v != nil {
			encoded[i] = s.Encode(v)
		}
	}
	return encoded
}

func (s *Sandbox) decodeAll(encoded [][]byte) []Value {
	values := make([]Value, len(encoded))
	for i, data := range encoded {
		if data != nil {
			values[i] = s.Decode(data)
		}
	}
	return values
}

// NewFunction returns a builtin as a value, at the script's expense.
func (s *Sandbox) NewFunction(b Builtin) *Function {
	s.allocate(functionBytes)
	return s.newBuiltin(b)
}
