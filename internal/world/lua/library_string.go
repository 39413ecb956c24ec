package lua

import (
	"slices"
	"strings"
)

func (s *Sandbox) openStrings() {
	s.stringLibrary = s.Define("string", []Builtin{
		{"byte", s.bytesOf},
		{"char", s.char},
		{"find", func(a Args) int { return s.find(a, true) }},
		{"format", s.format},
		{"gmatch", s.gmatch},
		{"gsub", s.gsub},
		{"len", func(a Args) int { return a.Return(Number(len(a.String(1)))) }},
		{"lower", s.edited(func(text []byte) { shift(text, 'A', 'a') })},
		{"match", func(a Args) int { return s.find(a, false) }},
		{"rep", s.repeat},
		{"reverse", s.edited(slices.Reverse)},
		{"sub", func(a Args) int { return a.Return(s.Text(span(a.String(1), a.integer(2), a.Integer(3, -1)))) }},
		{"upper", s.edited(func(text []byte) { shift(text, 'a', 'A') })},
	})
}

// offset turns a position, which may count from the end, into one that counts from 1.
func offset(position, length int) int {
	if position < 0 {
		return position + length + 1
	}
	return position
}

func span(text string, first, last int) string {
	first, last = max(offset(first, len(text)), 1), min(offset(last, len(text)), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

// shift changes the case of ASCII letters, and leaves the bytes of all others whole.
func shift(text []byte, from, to byte) {
	for i, c := range text {
		if c-from < 26 {
			text[i] = c - from + to
		}
	}
}

func (s *Sandbox) edited(edit func([]byte)) func(Args) int {
	return func(a Args) int {
		text := a.String(1)
		s.read(text)
		s.allocate(stringBytes + len(text))
		copied := []byte(text)
		edit(copied)
		return a.Return(s.newString(string(copied)))
	}
}

func (s *Sandbox) bytesOf(a Args) int {
	first := a.Integer(2, 1)
	text := span(a.String(1), first, a.Integer(3, first))
	s.spread(len(text), "stack overflow (string slice too long)")
	for i := range len(text) {
		a.Return(boxed(Number(text[i])))
	}
	return len(text)
}

func (s *Sandbox) char(a Args) int {
	text := make([]byte, a.Count())
	s.Charge(len(text))
	for i := range text {
		c := a.integer(i + 1)
		if c < 0 || c > 255 {
			a.Refuse(i+1, "invalid value")
		}
		text[i] = byte(c)
	}
	return a.Return(s.Text(string(text)))
}

func (s *Sandbox) repeat(a Args) int {
	// The bound is past every budget, and keeps the product from overflowing.
	text, count := a.String(1), min(max(a.integer(2), 0), 1<<31)
	s.allocate(stringBytes + len(text)*count)
	// For some strings, Repeat returns a slice of one that it keeps.
	return a.Return(s.newString(strings.Clone(strings.Repeat(text, count))))
}

// builder makes a string at the script's expense.
type builder struct {
	s    *Sandbox
	text []byte
}

func (b *builder) add(text string) {
	b.s.Charge(1)
	b.s.allocate(len(text))
	b.text = append(b.text, text...)
}

func (b *builder) done() String {
	b.s.allocate(stringBytes)
	return b.s.newString(string(b.text))
}
