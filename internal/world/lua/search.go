package lua

import "strings"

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
	if positions && (truth(a.Get(4)) || !strings.ContainsAny(pattern, "^$*+?.([%-")) {
		i := s.findPlain(subject[from:], pattern)
		if i < 0 {
			return a.Return(nil)
		}
		return a.Return(Number(from+i+1), Number(from+i+len(pattern)))
	}
	pattern, anchored := strings.CutPrefix(pattern, "^")
	m := matcher{s: s, subject: subject, pattern: pattern}
	switch start, end := m.search(from, anchored); {
	case end == noMatch:
		return a.Return(nil)
	case !positions:
		return a.Return(m.results(start, end)...)
	case len(m.captures) == 0:
		return a.Return(Number(start+1), Number(end))
	default:
		return a.Return(Number(start+1), Number(end)) + a.Return(m.results(start, end)...)
	}
}

// findPlain is strings.Index, paid for as it goes. It looks for the start of the text in one stretch of
// the subject at a time, as Index could take long over either a long subject or a long text.
func (s *Sandbox) findPlain(subject, text string) int {
	const stretch, headLength = 4096, 32
	head := text[:min(len(text), headLength)]
	for from := 0; from+len(text) <= len(subject); {
		window := subject[from:min(from+stretch+len(head), len(subject))]
		i := strings.Index(window, head)
		if i < 0 {
			s.read(window[:min(len(window), stretch)])
			from += stretch
			continue
		}
		s.read(window[:i])
		s.Charge(1 + len(text)/hashedPerInstruction)
		if strings.HasPrefix(subject[from+i:], text) {
			return from + i
		}
		from += i + 1
	}
	return -1
}

func (s *Sandbox) gmatch(a Args) int {
	subject, pattern, from := a.String(1), a.String(2), 0
	s.allocate(functionFootprint(2))
	iterator := s.newBuiltin(Builtin{"gmatch", func(a Args) int {
		m := matcher{s: s, subject: subject, pattern: pattern}
		start, end := m.search(from, false)
		if end == noMatch {
			return 0
		}
		from = max(end, start+1)
		return a.Return(m.results(start, end)...)
	}})
	iterator.retain(String(subject), String(pattern))
	return a.Return(iterator)
}

func (s *Sandbox) gsub(a Args) int {
	pattern, anchored := strings.CutPrefix(a.String(2), "^")
	m, out := matcher{s: s, subject: a.String(1), pattern: pattern}, builder{s: s}
	switch a.Get(3).(type) {
	case String, Number, *Table, *Function:
	default:
		a.Refuse(3, "string/function/table expected")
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
		replacement = m.s.index(with, m.captured(0, start, end))
	case *Function:
		replacement = m.s.callBack(with, m.results(start, end)...)
	default:
		m.expand(out, a.String(3), start, end)
		return
	}
	switch {
	case !truth(replacement):
		out.add(m.subject[start:end])
	case isText(replacement):
		out.add(m.s.text(replacement))
	default:
		m.s.Fail("invalid replacement value (a %s)", typeName(replacement))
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
