package lua

import "strings"

const (
	maxCaptures = 32
	// maxChoices bounds the recursion of one match.
	maxChoices = 200
	// The length of a capture that has none yet, and of one that is a position.
	openCapture     = -1
	positionCapture = -2
	noMatch         = -1
)

// matcher matches a Lua pattern by backtracking, and pays for every step.
type matcher struct {
	s                *Sandbox
	subject, pattern string
	captures         []capture
	depth            int
}

type capture struct{ start, length int }

// try returns the end of a match that starts at a place, or noMatch.
func (m *matcher) try(at int) int {
	m.captures, m.depth = m.captures[:0], 0
	return m.match(at, 0)
}

// match returns where the subject from i stops matching the whole of the pattern from p, or noMatch.
func (m *matcher) match(i, p int) int {
	m.depth++
	if m.depth > maxChoices {
		m.s.Fail("the pattern is too complex")
	}
	end := m.sequence(i, p)
	m.depth--
	return end
}

func (m *matcher) sequence(i, p int) int {
	for i != noMatch && p < len(m.pattern) {
		m.s.Charge(1)
		switch rest := m.pattern[p:]; {
		case strings.HasPrefix(rest, "()"):
			return m.open(i, p+2, positionCapture)
		case rest[0] == '(':
			return m.open(i, p+1, openCapture)
		case rest[0] == ')':
			return m.close(i, p+1)
		case rest == "$":
			if i < len(m.subject) {
				return noMatch
			}
			return i
		case strings.HasPrefix(rest, "%b"):
			i, p = m.balanced(i, rest[2:]), p+4
		case strings.HasPrefix(rest, "%f"):
			i, p = m.frontier(i, p+2)
		case len(rest) > 1 && rest[0] == '%' && rest[1]-'0' <= 9:
			i, p = m.again(i, int(rest[1]-'0')-1), p+2
		default:
			class := m.class(p)
			p += len(class)
			if p < len(m.pattern) && strings.IndexByte("?*+-", m.pattern[p]) >= 0 {
				return m.repeated(i, class, p)
			}
			if !m.accepts(i, class) {
				return noMatch
			}
			i++
		}
	}
	return i
}

// repeated matches a class as often as the quantifier at p says, and then the rest.
func (m *matcher) repeated(i int, class string, p int) int {
	quantifier := m.pattern[p]
	if quantifier == '-' {
		for ; ; i++ {
			if end := m.match(i, p+1); end != noMatch || !m.accepts(i, class) {
				return end
			}
		}
	}
	least, most := i, i
	for m.accepts(most, class) && (quantifier != '?' || most == i) {
		most++
	}
	if quantifier == '+' {
		least++
	}
	for ; most >= least; most-- {
		if end := m.match(most, p+1); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (m *matcher) open(i, p, kind int) int {
	if len(m.captures) == maxCaptures {
		m.s.Fail("too many captures")
	}
	m.captures = append(m.captures, capture{i, kind})
	end := m.match(i, p)
	if end == noMatch {
		m.captures = m.captures[:len(m.captures)-1]
	}
	return end
}

func (m *matcher) close(i, p int) int {
	for n := len(m.captures) - 1; n >= 0; n-- {
		if m.captures[n].length == openCapture {
			m.captures[n].length = i - m.captures[n].start
			end := m.match(i, p)
			if end == noMatch {
				m.captures[n].length = openCapture
			}
			return end
		}
	}
	m.s.Fail("invalid pattern capture")
	return noMatch
}

// again matches the text of an earlier capture.
func (m *matcher) again(i, n int) int {
	if n < 0 || n >= len(m.captures) || m.captures[n].length < 0 {
		m.s.Fail("invalid capture index")
	}
	text := m.subject[m.captures[n].start:][:m.captures[n].length]
	m.s.read(text)
	if !strings.HasPrefix(m.subject[i:], text) {
		return noMatch
	}
	return i + len(text)
}

func (m *matcher) balanced(i int, pair string) int {
	if len(pair) < 2 {
		m.s.Fail("malformed pattern (missing arguments to '%%b')")
	}
	if i == len(m.subject) || m.subject[i] != pair[0] {
		return noMatch
	}
	for depth := 1; i+1 < len(m.subject); {
		m.s.Charge(i & 1)
		i++
		switch m.subject[i] {
		case pair[1]:
			depth--
			if depth == 0 {
				return i + 1
			}
		case pair[0]:
			depth++
		}
	}
	return noMatch
}

// frontier matches between a byte that is outside a set and one that is in it.
func (m *matcher) frontier(i, p int) (int, int) {
	if !strings.HasPrefix(m.pattern[p:], "[") {
		m.s.Fail("missing '[' after '%%f' in pattern")
	}
	set := m.class(p)
	var before, after byte
	if i > 0 {
		before = m.subject[i-1]
	}
	if i < len(m.subject) {
		after = m.subject[i]
	}
	if inSet(before, set) || !inSet(after, set) {
		return noMatch, p
	}
	return i, p + len(set)
}

// class returns the part of the pattern, from p, that stands for one byte.
func (m *matcher) class(p int) string {
	rest, n := m.pattern[p:], 1
	switch rest[0] {
	case '%':
		n++
		if len(rest) < n {
			m.s.Fail("malformed pattern (ends with '%%')")
		}
	case '[':
		if strings.HasPrefix(rest, "[^") {
			n++
		}
		for first := n; n < len(rest) && (n == first || rest[n] != ']'); n++ {
			if rest[n] == '%' {
				n++
			}
		}
		n++
		if len(rest) < n {
			m.s.Fail("malformed pattern (missing ']')")
		}
		m.s.Charge(n / 4)
	}
	return rest[:n]
}

func (m *matcher) accepts(i int, class string) bool {
	m.s.Charge(i&1 + len(class)/4)
	if i >= len(m.subject) {
		return false
	}
	switch c := m.subject[i]; class[0] {
	case '.':
		return true
	case '%':
		return inClass(c, class[1])
	case '[':
		return inSet(c, class)
	default:
		return c == class[0]
	}
}

func inSet(c byte, set string) bool {
	members, negated := strings.CutPrefix(set[1:len(set)-1], "^")
	for members != "" {
		found, n := c == members[0], 1
		if members[0] == '%' && len(members) > 1 {
			found, n = inClass(c, members[1]), 2
		} else if len(members) > 2 && members[1] == '-' {
			found, n = members[0] <= c && c <= members[2], 3
		}
		if found {
			return !negated
		}
		members = members[n:]
	}
	return negated
}

// inClass reports whether a byte matches what follows a %. A capital negates a class.
func inClass(c, class byte) bool {
	const lowerCase = 0x20
	letter, digit := (c|lowerCase)-'a' < 26, c-'0' <= 9
	var in bool
	switch class | lowerCase {
	case 'a':
		in = letter
	case 'c':
		in = c < ' ' || c == 0x7f
	case 'd':
		in = digit
	case 'l':
		in = c-'a' < 26
	case 'p':
		in = c > ' ' && c < 0x7f && !letter && !digit
	case 's':
		in = c == ' ' || c-'\t' <= '\r'-'\t'
	case 'u':
		in = c-'A' < 26
	case 'w':
		in = letter || digit
	case 'x':
		in = digit || (c|lowerCase)-'a' < 6
	case 'z':
		in = c == 0
	default:
		return c == class
	}
	return in == (class&lowerCase != 0)
}
