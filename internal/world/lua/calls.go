package lua

const (
	// maxDepth is how deep calls may nest. One script function calls another without using Go's stack.
	maxDepth = 20_000
	// maxNestedRuns is how deep the calls that do use it may nest: those by pcall, metamethods and callbacks.
	maxNestedRuns = 200
)

// frame is a call under way.
type frame struct {
	function *Function
	// slot is where the function was on the stack, and where its results go.
	slot int
	// base is the slot of its first register or argument. What "..." stands for lies just below.
	base, varargs int
	// wanted is how many results the caller takes, or many.
	wanted int
	// pc is the instruction after the one that is running.
	pc int32
	// tailCalls counts the frames whose place it took.
	tailCalls int32
}

// startCall calls the value in a slot with the count values after it. A builtin runs to its end, and a
// script's function only gets a frame.
func (s *Sandbox) startCall(slot, count, wanted int) {
	function, ok := s.stack[slot].(*Function)
	if !ok {
		function = s.insertCallHandler(slot, count)
		count++
	}
	if len(s.frames) == cap(s.frames) {
		s.growFrames()
	}
	f := frame{function: function, slot: slot, base: slot + 1, wanted: wanted}
	if function.proto != nil {
		s.placeArguments(&f, count)
		s.frames = append(s.frames, f)
		return
	}
	s.Charge(builtinCost)
	s.frames = append(s.frames, f)
	s.top = f.base + count
	results := function.builtin.Run(Args{s, f.base, count})
	if results != unfinished {
		s.finishCall(s.top-results, results)
	}
}

// unfinished is what a builtin returns when its job has paused inside it.
const unfinished = -1

// insertCallHandler makes a value the first argument of its __call.
func (s *Sandbox) insertCallHandler(slot, count int) *Function {
	handler, ok := s.metamethod(s.stack[slot], eventCall).(*Function)
	if !ok {
		s.wrongType("call", s.stack[slot], 0)
	}
	s.makeRoom(slot + count + 2)
	s.deliver(slot+1, slot, count+1, count+1)
	s.stack[slot] = handler
	return handler
}

// placeArguments makes room for a frame's registers, and puts its parameters in the first.
func (s *Sandbox) placeArguments(f *frame, count int) {
	proto, first := f.function.proto, f.base
	if proto.vararg && count > proto.params {
		f.varargs = count - proto.params
		f.base += count
	}
	s.makeRoom(f.base + proto.registers)
	if f.varargs > 0 || count < proto.params {
		s.deliver(f.base, first, count, proto.params)
	}
}

// startTailCall is startCall in place of the running function. That stays for a builtin, whose errors
// are blamed on it.
func (s *Sandbox) startTailCall(slot, count int) {
	function, ok := s.stack[slot].(*Function)
	if !ok {
		function = s.insertCallHandler(slot, count)
		count++
	}
	if function.proto == nil {
		s.startCall(slot, count, many)
		return
	}
	running := &s.frames[len(s.frames)-1]
	s.closeUpvalues(running.base)
	s.deliver(running.slot, slot, count+1, count+1)
	f := frame{function: function, slot: running.slot, base: running.slot + 1, wanted: running.wanted}
	f.tailCalls = running.tailCalls + 1
	s.placeArguments(&f, count)
	*running = f
}

// finishCall ends the innermost frame, whose results start at a slot.
func (s *Sandbox) finishCall(first, count int) {
	f := &s.frames[len(s.frames)-1]
	if f.wanted != 0 {
		s.deliver(f.slot, first, count, f.wanted)
	}
	s.frames = s.frames[:len(s.frames)-1]
}

// callTop calls the value in a slot with all that is above it, and leaves the results in their place.
func (s *Sandbox) callTop(slot, wanted int) {
	if s.nesting == maxNestedRuns {
		s.fault("stack overflow")
	}
	s.nesting++
	outside := len(s.frames)
	s.startCall(slot, s.top-slot-1, wanted)
	for len(s.frames) > outside {
		s.run()
	}
	s.nesting--
	s.top = slot + s.counted(slot, int32(wanted))
}

// call calls a value for one result.
func (s *Sandbox) call(f Value, args ...Value) Value {
	slot := s.top
	s.push(f)
	s.push(args...)
	s.callTop(slot, 1)
	s.top = slot
	return s.stack[slot]
}

// callBack is call for a builtin, which pays for it.
func (s *Sandbox) callBack(f Value, args ...Value) Value {
	s.Charge(builtinCost)
	return s.call(f, args...)
}

// protect is callTop, but it catches an error and returns that in place of results. It does not catch
// the end of the budget.
func (s *Sandbox) protect(slot, wanted int) (caught *thrown) {
	frames, nesting := len(s.frames), s.nesting
	defer func() {
		if s.raised == nil {
			return
		}
		_ = recover()
		caught, s.raised = s.raised, nil
		s.closeUpvalues(slot)
		s.frames, s.nesting, s.top = s.frames[:frames], nesting, slot
	}()
	s.callTop(slot, wanted)
	return nil
}
