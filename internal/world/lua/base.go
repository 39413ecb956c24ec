package lua

import (
	"strconv"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

func (s *Sandbox) openBase() {
	globals := s.root.G.Global
	next, step := s.function(Builtin{"next", s.nextPair}), s.function(Builtin{"ipairs", s.nextIndex})
	globals.RawSetString("_G", globals)
	globals.RawSetString("_VERSION", String(glua.LuaVersion))
	globals.RawSetString("next", next)
	s.fill(globals, []Builtin{
		{"assert", s.assert},
		{"error", s.throwError},
		{"getmetatable", s.getMetatable},
		{"ipairs", func(a Args) int { return a.Return(step, a.Table(1), Number(0)) }},
		{"pairs", func(a Args) int { return a.Return(next, a.Table(1), Nil) }},
		{"pcall", func(a Args) int { return s.pcall(a, 2, nil) }},
		{"print", s.print},
		{"rawequal", func(a Args) int { s.weigh(a.Get(1)); return a.Return(Bool(a.Get(1) == a.Get(2))) }},
		{"rawget", func(a Args) int { s.weigh(a.Get(2)); return a.Return(a.Table(1).RawGet(a.Get(2))) }},
		{"rawset", func(a Args) int { s.set(a.Table(1), a.Get(2), a.Get(3)); return a.Return(a.Get(1)) }},
		{"require", s.require},
		{"select", s.choose},
		{"setmetatable", s.setMetatable},
		{"tonumber", s.toNumber},
		{"tostring", func(a Args) int { return a.Return(String(s.toString(a, a.Get(1)))) }},
		{"type", func(a Args) int { return a.Return(String(a.Get(1).Type().String())) }},
		{"unpack", s.unpack},
		{"xpcall", func(a Args) int { return s.pcall(a, 3, a.Function(2)) }},
	})
}

func (s *Sandbox) nextPair(a Args) int {
	key, value := s.next(a.Table(1), a.Get(2))
	if key == Nil {
		return a.Return(Nil)
	}
	return a.Return(key, value)
}

func (s *Sandbox) nextIndex(a Args) int {
	i := a.integer(2) + 1
	if value := s.at(a.Table(1), i); value != Nil {
		return a.Return(Number(i), value)
	}
	return a.Return(Nil)
}

func (s *Sandbox) assert(a Args) int {
	switch {
	case glua.LVAsBool(a.Get(1)):
	case a.Get(2) == Nil:
		s.Fail("assertion failed!")
	default:
		s.raise(a.Get(2))
	}
	return a.Count()
}

func (s *Sandbox) throwError(a Args) int {
	thrown := a.Get(1)
	if text, ok := thrown.(String); ok && a.Integer(2, 1) > 0 {
		level := min(a.Integer(2, 1), maxDepth)
		s.Charge(level * errorCost / 10)
		if place := s.where(level); place != "" {
			thrown = s.join([]string{place, string(text)}, " ")
		}
	}
	s.raise(thrown)
	return 0
}

// pcall calls the first argument with those from another on. A handler, if any, runs after the unwinding.
func (s *Sandbox) pcall(a Args, first int, handler *Function) int {
	if s.level > maxProtected {
		s.Fail("pcall nests more than %d deep", maxProtected)
	}
	s.Charge(10 + a.Count())
	results, thrown := s.protect(a.Get(1), func() []Value { return a.From(first) })
	if thrown == nil {
		s.Charge(len(results))
		return a.Return(Bool(true)) + a.Return(results...)
	}
	s.Charge(errorCost)
	if thrown.Type() == glua.LTString {
		s.allocate(len(thrown.(String))) // the virtual machine's messages quote whole keys
	}
	if handler != nil {
		thrown = a.call(handler, thrown)
	}
	return a.Return(Bool(false), thrown)
}

func (s *Sandbox) getMetatable(a Args) int {
	t, ok := a.Get(1).(*Table)
	if !ok { // that of strings does their metering
		return a.Return(Nil)
	}
	return a.Return(a.l.GetMetatable(t))
}

func (s *Sandbox) setMetatable(a Args) int {
	t := a.Table(1)
	if a.Get(2) != Nil {
		a.Table(2)
	}
	if a.l.GetMetaField(t, "__metatable") != Nil {
		s.Fail("cannot change a protected metatable")
	}
	t.Metatable = a.Get(2)
	const freeLinks = 2 // an object, its class and that one's parent
	for link, links := t, 0; link != nil && links < glua.MaxTableGetLoop; links++ {
		s.Charge(1)
		s.meter.surcharge = max(s.meter.surcharge, links-freeLinks)
		link, _ = a.l.GetMetaField(link, "__index").(*Table)
	}
	return a.Return(t)
}

func (s *Sandbox) print(a Args) int {
	const cost = 100
	s.Charge(cost)
	parts := make([]string, a.Count())
	for i := range parts {
		parts[i] = s.toString(a, a.Get(i+1))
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
		return a.Return(Nil)
	}
	text := a.String(1)
	s.Charge(numberTextCost + len(text))
	if n, err := strconv.ParseInt(strings.TrimSpace(text), base, 64); err == nil {
		return a.Return(Number(n))
	}
	return a.Return(Nil)
}

// toString numbers tables and functions in the order that it meets them, as addresses would differ
// from run to run.
func (s *Sandbox) toString(a Args, v Value) string {
	switch v.Type() {
	case glua.LTString, glua.LTNumber:
		return s.text(v)
	case glua.LTNil, glua.LTBool:
		return v.String()
	}
	if handler := metamethod(a, "__tostring", v, Nil); handler != nil {
		text, ok := AsString(a.call(handler, v))
		if !ok {
			s.Fail("'__tostring' must return a string")
		}
		return text
	}
	s.Charge(numberTextCost)
	if s.names.RawGet(v) == Nil {
		// Naming a value keeps it alive, so only the latest are remembered.
		const remembered = 1 << 10
		s.named++
		if s.named%remembered == 0 {
			s.names = newTable()
		}
		s.set(s.names, v, s.Text(v.Type().String()+": "+strconv.Itoa(s.named)))
	}
	return string(s.names.RawGet(v).(String))
}

func (s *Sandbox) unpack(a Args) int {
	t := a.Table(1)
	first, last := a.Integer(2, 1), a.Integer(3, s.length(t))
	count := max(last-first+1, 0)
	s.spread(count)
	for i := range count {
		a.Return(s.at(t, first+i))
	}
	return count
}
