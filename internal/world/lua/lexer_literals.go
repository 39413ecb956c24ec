package lua

import "strings"

func (l *lexer) numeral() Number {
	start := l.rest
	if l.peek(0) == '0' && (l.peek(1) == 'x' || l.peek(1) == 'X') {
		l.skip(2)
		l.skipWhile(isHexDigit)
		l.skipExponent("pP")
	} else {
		l.skipWhile(isDigit)
		if l.peek(0) == '.' {
			l.skip(1)
			l.skipWhile(isDigit)
		}
		l.skipExponent("eE")
	}
	x, ok := parseNumeral(l.since(start))
	if !ok {
		refuse(l.line, "malformed number near '%.40s'", l.since(start))
	}
	return Number(x)
}

func (l *lexer) skipExponent(marks string) {
	digit := 1
	if l.peek(1) == '+' || l.peek(1) == '-' {
		digit++
	}
	if strings.IndexByte(marks, l.peek(0)) >= 0 && isDigit(l.peek(digit)) {
		l.skip(digit)
		l.skipWhile(isDigit)
	}
}

func (l *lexer) quotedText() String {
	var text []byte
	start, quote := l.rest, l.rest[0]
	l.skip(1)
	for {
		c := l.peek(0)
		if l.rest == "" || l.rest == `\` || isLineEnd(c) {
			refuse(l.line, "unfinished string near '%.40s'", l.since(start))
		}
		l.skip(1)
		switch c {
		case quote:
			return String(text)
		case '\\':
			c = l.escape()
		}
		text = append(text, c)
	}
}

// escape reads what follows a backslash.
func (l *lexer) escape() byte {
	c := l.peek(0)
	switch {
	case isLineEnd(c):
		l.skipLineEnd()
		return '\n'
	case isDigit(c):
		var code byte // one past 255 wraps round, which mods may rely on
		for digits := 0; digits < 3 && isDigit(l.peek(0)); digits++ {
			code = code*10 + l.peek(0) - '0'
			l.skip(1)
		}
		return code
	}
	l.skip(1)
	if i := strings.IndexByte("abfnrtv", c); i >= 0 {
		return "\a\b\f\n\r\t\v"[i]
	}
	return c
}

// atLongBracket reports whether "[[", "[=[" or the like is next.
func (l *lexer) atLongBracket() bool {
	return l.peek(0) == '[' && strings.HasPrefix(strings.TrimLeft(l.rest[1:], "="), "[")
}

// longText reads a string or a comment in long brackets.
func (l *lexer) longText(what string) String {
	level := strings.IndexByte(l.rest[1:], '[')
	closing, opened := "]"+strings.Repeat("=", level)+"]", l.line
	l.skip(len(closing))
	if isLineEnd(l.peek(0)) {
		l.skipLineEnd()
	}
	var text []byte
	for {
		switch c := l.peek(0); {
		case l.rest == "":
			refuse(opened, "unfinished long %s near '%s'", what, tokenEnd)
		case c == ']' && l.peek(level+1) == ']' && strings.HasPrefix(l.rest, closing):
			l.skip(len(closing))
			return String(text)
		case isLineEnd(c):
			l.skipLineEnd()
			text = append(text, '\n')
		default:
			l.skip(1)
			text = append(text, c)
		}
	}
}
