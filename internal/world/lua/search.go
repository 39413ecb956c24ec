package lua

import (
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// search returns the first match at or after a place. A pattern that starts with ^ is tried there alone.
func (m *matcher) search(from int, anchored bool) (start, end int) {
	for start = from; start <= len(m.subject); start++ {
		end = m.try(start)
		if end != noMatch || anchored {
			return start, end
		}
	}
	return start, noMatch
}

// captured returns a capture. With none, the first is the whole match.
func (m *matcher) captured(n, start, end int) Value {
	switch {
	case n == 0 && len(m.captures) == 0:
		return m.s.Text(m.subject[start:end])
	case n >= len(m.captures):
		m.s.Fail("invalid capture index")
	case m.captures[n].length == openCapture:
		m.s.Fail("unfinished capture")
	case m.captures[n].length == positionCapture:
		return Number(m.captures[n].start + 1)
	}
	return m.s.Text(m.subject[m.captures[n].start:][:m.captures[n].length])
}

func (m *matcher) results(start, end int) []Value {
	values := make([]Value, max(len(m.captures), 1))
	m.s.Charge(4 * len(values))
	for n := range values {
		values[n] = m.captured(n, start, end)
	}
	return values
}

// find is string.find if it gives positions, and string.match if not.
func (s *Sandbox) find(a Args, positions bool) int {
	subject, pattern := a.String(1), a.String(2)
	from := min(max(offset(a.Integer(3, 1), len(subject))-1, 0), len(subject))
	s.read(pattern)
	if positions && (glua.LVAsBool(a.Get(4)) || !strings.ContainsAny(pattern, "^$*+?.([%-")) {
		i := strings.Index(subject[from:], pattern)
		if i < 0 {
			s.read(subject[from:])
			return a.Return(Nil)
		}
		s.read(subject[:i])
		return a.Return(Number(from+i+1), Number(from+i+len(pattern)))
	}
	pattern, anchored := strings.CutPrefix(pattern, "^")
	m := matcher{s: s, subject: subject, pattern: pattern}
	switch start, end := m.search(from, anchored); {
	case end == noMatch:
		return a.Return(Nil)
	case !positions:
		return a.Return(m.results(start, end)...)
	case len(m.captures) == 0:
		return a.Return(Number(start+1), Number(end))
	default:
		return a.Return(Number(start+1), Number(end)) + a.Return(m.results(start, end)...)
	}
}

func (s *Sandbox) gmatch(a Args) int {
	m, from := &matcher{s: s, subject: a.String(1), pattern: a.String(2)}, 0
	// The strings are upvalues too, for the census to find.
	iterator := a.l.NewClosure(func(l *glua.LState) int {
		s.Charge(builtinCost)
		start, end := m.search(from, false)
		if end == noMatch {
			return 0
		}
		from = max(end, start+1)
		return Args{l: l}.Return(m.results(start, end)...)
	}, String(m.subject), String(m.pattern))
	s.allocate(closureFootprint(iterator))
	return a.Return(iterator)
}

func (s *Sandbox) gsub(a Args) int {
	pattern, anchored := strings.CutPrefix(a.String(2), "^")
	m, out := matcher{s: s, subject: a.String(1), pattern: pattern}, builder{s: s}
	if kind := a.Get(3).Type(); kind != glua.LTTable && kind != glua.LTFunction {
		a.String(3)
	}
	count, copied, limit := 0, 0, a.Integer(4, maxInteger)
	if anchored {
		limit = min(limit, 1)
	}
	for from := 0; count < limit; count++ {
		start, end := m.search(from, anchored)
		if end == noMatch {
			break
		}
		out.add(m.subject[copied:start])
		m.replace(a, &out, start, end)
		copied, from = end, max(end, start+1)
	}
	out.add(m.subject[copied:])
	return a.Return(out.done(), Number(count))
}

func (m *matcher) replace(a Args, out *builder, start, end int) {
	var replacement Value
	switch with := a.Get(3).(type) {
	case *Table:
		m.s.Charge(builtinCost)
		replacement = a.l.GetTable(with, m.captured(0, start, end))
	case *Function:
		replacement = a.call(with, m.results(start, end)...)
	default:
		m.expand(out, a.String(3), start, end)
		return
	}
	switch {
	case !glua.LVAsBool(replacement):
		out.add(m.subject[start:end])
	case glua.LVCanConvToString(replacement):
		out.add(m.s.text(replacement))
	default:
		m.s.Fail("invalid replacement value (%s)", describe(replacement))
	}
}

// expand writes a template, in which %1 is a capture and %0 the whole match.
func (m *matcher) expand(out *builder, template string, start, end int) {
	for {
		plain, rest, _ := strings.Cut(template, "%")
		out.add(plain)
		switch {
		case rest == "":
			return
		case rest[0] == '0':
			out.add(m.subject[start:end])
		case rest[0]-'0' <= 9:
			out.add(m.s.text(m.captured(int(rest[0]-'1'), start, end)))
		default:
			out.add(rest[:1])
		}
		template = rest[1:]
	}
}
