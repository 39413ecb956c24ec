package lua

// operand returns V[i], as the opcodes describe it.
func operand(registers, constants []Value, i int32) Value {
	if i >= 0 {
		return registers[i]
	}
	return constants[^i]
}

// run is the virtual machine. It runs the innermost frame, and returns after any instruction that may
// have called or returned, as the frames and the stack may then have moved. Its caller runs it again.
func (s *Sandbox) run() {
	f := &s.frames[len(s.frames)-1]
	proto, base := f.function.proto, f.base
	s.top = base + proto.registers
	code, k, r := proto.code, proto.constants, s.stack[base:s.top]
	for {
		if s.meter.left.Instructions > s.meter.pauseAt.Instructions {
			s.meter.left.Instructions--
		} else if !s.payOrPause(f) {
			return
		}
		in := &code[f.pc]
		f.pc++
		switch in.op {
		case opMove:
			r[in.a] = operand(r, k, in.b)
		case opClear:
			s.chargeMoves(int(in.b))
			clear(r[in.a : in.a+in.b])
		case opGetUpvalue:
			r[in.a] = *f.function.upvalues[in.b].value
		case opSetUpvalue:
			s.overwrite(f.function.upvalues[in.a].value, operand(r, k, in.b))

		case opGetGlobal:
			v := s.field(s.globals, k[^in.b], &in.hint)
			if v == nil && s.globals.meta != nil {
				s.put(base, in.a, s.inherit(s.globals, k[^in.b], &in.hint))
				return
			}
			r[in.a] = v
		case opGetField, opMethod:
			object, key := operand(r, k, in.b), k[^in.c]
			if in.op == opMethod {
				r[in.a+1] = object
			}
			if t, ok := object.(*Table); ok {
				if v := s.field(t, key, &in.hint); v != nil || t.meta == nil {
					r[in.a] = v
					continue
				}
			}
			s.put(base, in.a, s.inherit(object, key, &in.hint))
			return
		case opGetIndex:
			object, key := operand(r, k, in.b), operand(r, k, in.c)
			if t, ok := object.(*Table); ok {
				if v := s.get(t, key); v != nil || t.meta == nil {
					r[in.a] = v
					continue
				}
			}
			s.put(base, in.a, s.inherit(object, key, nil))
			return
		case opSetGlobal:
			if !s.replaceField(s.globals, k[^in.a], operand(r, k, in.b), &in.hint) {
				s.assign(s.globals, k[^in.a], operand(r, k, in.b))
				return
			}
		case opSetField, opSetIndex:
			object, key, value := operand(r, k, in.a), operand(r, k, in.b), operand(r, k, in.c)
			t, ok := object.(*Table)
			if ok && in.op == opSetField && s.replaceField(t, key, value, &in.hint) {
				continue
			}
			if !ok || t.meta != nil {
				s.assign(object, key, value)
				return
			}
			s.set(t, key, value)

		case opTable:
			r[in.a] = s.newTable(int(in.b))
		case opSetList:
			first := base + int(in.a) + 1
			s.setList(r[in.a].(*Table), int(in.c), s.stack[first:first+s.counted(first, in.b)])
		case opClosure:
			r[in.a] = s.newClosure(proto.inner[in.b], f)
		case opVararg:
			s.copyVarargs(f, base+int(in.a), int(in.b))
			return

		case opAdd, opSubtract, opMultiply, opDivide, opModulo, opPower, opNegate:
			left, right := operand(r, k, in.b), operand(r, k, in.c)
			x, okX := left.(Number)
			y, okY := right.(Number)
			if !okX || !okY {
				s.put(base, in.a, s.arithmetic(in.op, left, right))
				return
			}
			r[in.a] = boxed(s.calculate(in.op, x, y))
		case opNot:
			r[in.a] = Bool(!truth(operand(r, k, in.b)))
		case opLength:
			v := operand(r, k, in.b)
			t, ok := v.(*Table)
			if !ok || t.meta != nil {
				s.put(base, in.a, s.lengthOf(v))
				return
			}
			r[in.a] = boxed(Number(s.length(t)))
		case opConcat:
			s.put(base, in.a, s.concatenate(base+int(in.b), base+int(in.c)))
			return

		case opJump:
			f.pc = in.c
		case opLeave:
			s.closeUpvalues(base + int(in.a))
			f.pc = in.c
		case opTest:
			if truth(operand(r, k, in.a)) == in.when {
				f.pc = in.c
			}
		case opTestSet:
			if v := operand(r, k, in.b); truth(v) == in.when {
				r[in.a] = v
				f.pc = in.c
			}
		case opEqual, opLess, opLessEqual:
			left, right := operand(r, k, in.a), operand(r, k, in.b)
			x, okX := left.(Number)
			y, okY := right.(Number)
			if !okX || !okY {
				if s.compare(in.op, left, right) == in.when {
					s.frames[len(s.frames)-1].pc = in.c
				}
				return
			}
			if ordered(in.op, x, y) == in.when {
				f.pc = in.c
			}

		case opForStart:
			s.startFor(r[in.a:])
			f.pc = in.c
		case opForStep:
			limit, step := r[in.a+1].(Number), r[in.a+2].(Number)
			if i := r[in.a].(Number) + step; step > 0 && i <= limit || !(step > 0) && i >= limit {
				r[in.a] = boxed(i)
				r[in.a+forState] = r[in.a]
				f.pc = in.c
			}
		case opForCall:
			copy(r[in.a+forState:], r[in.a:in.a+forState])
			s.startCall(base+int(in.a)+forState, forState-1, int(in.b))
			return
		case opForTest:
			if first := r[in.a+forState]; first != nil {
				r[in.a+forState-1] = first
				f.pc = in.c
			}

		case opCall:
			slot := base + int(in.a)
			s.startCall(slot, s.counted(slot+1, in.b), int(in.c))
			return
		case opTailCall:
			slot := base + int(in.a)
			s.startTailCall(slot, s.counted(slot+1, in.b))
			return
		case opReturn:
			first := base + int(in.a)
			s.closeUpvalues(base)
			s.finishCall(first, s.counted(first, in.b))
			return
		}
	}
}

// payOrPause pays for a frame's next instruction when the budget is low, unless a job pauses before it.
func (s *Sandbox) payOrPause(f *frame) (paid bool) {
	if s.pauses() {
		return false
	}
	f.pc++ // so that the end of the budget is blamed on that instruction
	s.Charge(1)
	f.pc--
	return true
}

// put writes a register, wherever the stack is by then.
func (s *Sandbox) put(base int, register int32, v Value) { s.stack[base+int(register)] = v }

// startFor makes numbers of a numeric loop's first value, limit and step, and takes one step back.
func (s *Sandbox) startFor(state []Value) {
	for i, what := range [forState]string{"initial value", "limit", "step"} {
		if _, ok := state[i].(Number); ok {
			continue
		}
		x, ok := s.number(state[i])
		if !ok {
			s.fault("'for' " + what + " must be a number")
		}
		state[i] = Number(x)
	}
	state[0] = boxed(state[0].(Number) - state[2].(Number))
}
