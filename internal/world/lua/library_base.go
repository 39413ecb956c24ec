package lua

import (
	"strconv"
	"strings"
)

func (s *Sandbox) openBase() {
	next, step := s.newBuiltin(Builtin{"next", s.nextPair}), s.newBuiltin(Builtin{"ipairs", s.nextIndex})
	s.set(s.globals, String("_G"), s.globals)
	s.set(s.globals, String("_VERSION"), String("Lua 5.1"))
	s.set(s.globals, String("next"), next)
	s.fill(s.globals, []Builtin{
		{"assert", s.assert},
		{"error", s.throwError},
		{"getmetatable", s.getMetatable},
		{"ipairs", func(a Args) int { return a.Return(step, a.Table(1), Number(0)) }},
		{"pairs", func(a Args) int { return a.Return(next, a.Table(1), nil) }},
		{"pcall", func(a Args) int { return s.pcall(a, 2, nil) }},
		{"print", s.print},
		{"rawequal", func(a Args) int { return a.Return(Bool(s.rawEqual(a.Get(1), a.Get(2)))) }},
		{"rawget", func(a Args) int { return a.Return(s.get(a.Table(1), a.Get(2))) }},
		{"rawset", func(a Args) int { s.set(a.Table(1), a.Get(2), a.Get(3)); return a.Return(a.Get(1)) }},
		{"require", s.require},
		{"select", s.choose},
		{"setmetatable", s.setMetatable},
		{"tonumber", s.toNumber},
		{"tostring", func(a Args) int { return a.Return(s.toString(a.Get(1))) }},
		{"type", func(a Args) int { return a.Return(String(typeName(a.Get(1)))) }},
		{"unpack", s.unpack},
		{"xpcall", func(a Args) int { return s.pcall(a, 3, a.Function(2)) }},
	})
}

func (s *Sandbox) nextPair(a Args) int {
	key, value := s.next(a.Table(1), a.Get(2))
	if key == nil {
		return a.Return(nil)
	}
	return a.Return(key, value)
}

func (s *Sandbox) nextIndex(a Args) int {
	i := a.integer(2) + 1
	if value := s.at(a.Table(1), i); value != nil {
		return a.Return(boxed(Number(i)), value)
	}
	return 0
}

func (s *Sandbox) assert(a Args) int {
	switch message := a.Get(2); {
	case truth(a.Get(1)):
	case message == nil:
		s.Fail("assertion failed!")
	case isText(message):
		s.raiseAt(1, s.text(message))
	default:
		s.raise(message)
	}
	return a.Count() // the arguments are the last values on the stack, as results are
}

func (s *Sandbox) throwError(a Args) int {
	if level := a.Integer(2, 1); level > 0 && isText(a.Get(1)) {
		s.raiseAt(level, a.String(1))
	}
	s.raise(a.Get(1))
	return 0
}

// pcall calls the first argument with those from another on. A handler, if any, runs after the unwinding.
func (s *Sandbox) pcall(a Args, first int, handler *Function) int {
	const cost = 10
	s.Charge(cost + a.Count())
	status := s.top
	s.push(Bool(true), a.Get(1))
	for i := first; i <= a.Count(); i++ {
		s.push(a.Get(i))
	}
	caught := s.protect(status+1, many)
	if caught == nil {
		return s.top - status
	}
	s.Charge(errorCost)
	s.stack[status] = Bool(false)
	if handler == nil {
		s.push(caught.value)
		return 2
	}
	s.push(handler, caught.value)
	if again := s.protect(status+1, 1); again != nil {
		s.Charge(errorCost)
		s.push(String("error in error handling"))
	}
	return 2
}

func (s *Sandbox) getMetatable(a Args) int {
	t, ok := a.Get(1).(*Table)
	if !ok || t.meta == nil {
		return a.Return(nil)
	}
	if shown := s.metamethod(t, eventMetatable); shown != nil {
		return a.Return(shown)
	}
	return a.Return(t.meta)
}

func (s *Sandbox) setMetatable(a Args) int {
	t := a.Table(1)
	meta, ok := a.Get(2).(*Table)
	if !ok && a.Get(2) != nil {
		a.Refuse(2, "nil or table expected")
	}
	if s.metamethod(t, eventMetatable) != nil {
		s.Fail("cannot change a protected metatable")
	}
	if t.meta != nil {
		s.census.notice(t.meta)
	}
	t.meta = meta
	return a.Return(t)
}

func (s *Sandbox) print(a Args) int {
	const cost = 100
	s.Charge(cost + a.Count())
	parts := make([]string, a.Count())
	for i := range parts {
		parts[i] = string(s.toString(a.Get(i + 1)))
	}
	if line := s.join(parts, " "); s.config.Print != nil {
		s.config.Print(string(line))
	}
	return 0
}

func (s *Sandbox) choose(a Args) int {
	if a.Get(1) == String("#") {
		return a.Return(Number(a.Count() - 1))
	}
	n := a.integer(1)
	if n < 0 {
		n += a.Count()
	}
	if n < 1 {
		a.Refuse(1, "index out of range")
	}
	return max(a.Count()-n, 0)
}

func (s *Sandbox) toNumber(a Args) int {
	base := a.Integer(2, 10)
	if base < 2 || base > 36 {
		a.Refuse(2, "base out of range")
	}
	if base == 10 {
		if x, ok := s.number(a.Get(1)); ok {
			return a.Return(Number(x))
		}
		return a.Return(nil)
	}
	text := a.String(1)
	s.Charge(numberTextCost + len(text))
	text = strings.Trim(text, spaces)
	if base == 16 && len(text) > 2 && strings.EqualFold(text[:2], "0x") {
		text = text[2:]
	}
	if n, err := strconv.ParseInt(text, base, 64); err == nil {
		return a.Return(Number(n))
	}
	return a.Return(nil)
}

func (s *Sandbox) toString(v Value) String {
	switch v := v.(type) {
	case String:
		return v
	case Number:
		return String(s.text(v))
	case Bool:
		return String(strconv.FormatBool(bool(v)))
	case *Function:
		return s.serialName(v, &v.object)
	case *Table:
		handler := s.metamethod(v, eventToString)
		if handler == nil {
			return s.serialName(v, &v.object)
		}
		text := s.callBack(handler, v)
		if !isText(text) {
			s.Fail("'__tostring' must return a string")
		}
		return s.toString(text)
	}
	return "nil"
}

// serialName numbers tables and functions in the order that it meets them, as addresses would differ
// from run to run.
func (s *Sandbox) serialName(v Value, o *object) String {
	s.Charge(numberTextCost)
	if o.serial == 0 {
		s.serials++
		o.serial = s.serials
	}
	return s.Text(typeName(v) + ": " + strconv.Itoa(int(o.serial)))
}

func (s *Sandbox) unpack(a Args) int {
	t := a.Table(1)
	first, last := a.Integer(2, 1), a.Integer(3, s.length(t))
	count := max(last-first+1, 0)
	s.spread(count, "too many results to unpack")
	for i := range count {
		a.Return(s.at(t, first+i))
	}
	return count
}
