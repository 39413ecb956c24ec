package lua

const (
	// maxStack bounds the locals and arguments of all the calls under way.
	maxStack = 1 << 18
	// Each call from the host starts with this much room, and pays for more.
	firstStack  = 1 << 8
	firstFrames = 1 << 5
	// maxValues is the most that unpack or string.byte may give, about as in Lua.
	maxValues = 8000
)

// thread is the state of the calls under way.
type thread struct {
	// stack holds their functions, arguments and registers. It moves when it grows.
	stack []Value
	// top is the first slot that is not in use.
	top int
	// manyEnd is the slot after the last of many values.
	manyEnd int
	frames  []frame
	// nesting counts the calls that Go code is waiting for.
	nesting int
	// open lists the upvalues that are still on the stack, in the order of their slots.
	open []*upvalue
}

// reset lets go of all that a call from the host left behind, which no census would find.
func (t *thread) reset() {
	stack, frames := t.stack, t.frames[:0]
	if len(stack) != firstStack {
		stack = make([]Value, firstStack)
	}
	if cap(frames) != firstFrames {
		frames = make([]frame, 0, firstFrames)
	}
	clear(stack)
	clear(frames[:firstFrames])
	*t = thread{stack: stack, frames: frames}
}

// makeRoom sees that the stack has some number of slots.
func (s *Sandbox) makeRoom(slots int) {
	if slots > len(s.stack) {
		s.growStack(slots)
	}
}

func (s *Sandbox) growStack(slots int) {
	if slots > maxStack {
		s.fault("stack overflow")
	}
	size := min(max(slots, 2*len(s.stack)), maxStack)
	s.Charge(size / 4)
	grown := make([]Value, size)
	copy(grown, s.stack)
	s.stack = grown
	for _, u := range s.open {
		u.value = &grown[u.slot]
	}
}

func (s *Sandbox) growFrames() {
	if len(s.frames) == maxDepth {
		s.fault("stack overflow")
	}
	s.Charge(2 * len(s.frames))
	s.frames = append(make([]frame, 0, min(2*len(s.frames), maxDepth)), s.frames...)
}

func (s *Sandbox) push(values ...Value) {
	s.makeRoom(s.top + len(values))
	for _, v := range values {
		s.stack[s.top] = v
		s.top++
	}
}

// counted returns the number of values that start at a slot, given an instruction's count, which may be many.
func (s *Sandbox) counted(first int, count int32) int {
	if count == many {
		return s.manyEnd - first
	}
	return int(count)
}

// deliver copies count values to another slot, as wanted values or as many. Those that are missing are nil.
func (s *Sandbox) deliver(to, from, count, wanted int) {
	if wanted == 1 && count > 0 {
		s.stack[to] = s.stack[from]
		return
	}
	if wanted == many {
		wanted = count
		s.makeRoom(to + count)
		s.manyEnd = to + count
	}
	s.chargeMoves(wanted)
	copied := copy(s.stack[to:to+wanted], s.stack[from:from+count])
	clear(s.stack[to+copied : to+wanted])
}

func (s *Sandbox) copyVarargs(f *frame, to, wanted int) {
	s.deliver(to, f.base-f.varargs, f.varargs, wanted)
}

// spread pays for a function of the library to give some number of results.
func (s *Sandbox) spread(values int, tooMany string) {
	if values > maxValues {
		s.Fail("%s", tooMany)
	}
	s.Charge(values / 2)
}
