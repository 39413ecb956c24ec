package lua

import (
	"fmt"
	"strings"
)

// The kinds of token that stand for many texts. The kind of a keyword or a symbol is its own text.
const (
	tokenName   = "<name>"
	tokenNumber = "<number>"
	tokenString = "<string>"
	tokenEnd    = "<eof>"
)

// keywords lacks goto, which is an ordinary name in Lua 5.1 unless another name follows it.
var keywords = map[string]bool{
	"and": true, "break": true, "do": true, "else": true, "elseif": true, "end": true, "false": true,
	"for": true, "function": true, "if": true, "in": true, "local": true, "nil": true, "not": true,
	"or": true, "repeat": true, "return": true, "then": true, "true": true, "until": true, "while": true,
}

// longSymbols has each symbol before any that it starts with.
var longSymbols = []string{"...", "..", "==", "~=", "<=", ">=", "::"}

type token struct {
	kind string
	// text is how the source spells it.
	text string
	// value is that of a number or a string.
	value Value
	// line is where it ends.
	line int
}

// syntaxError is what the lexer, the parser and the compiler panic with, and compile recovers.
type syntaxError struct {
	line   int
	reason string
}

func refuse(line int, format string, args ...any) {
	panic(syntaxError{line, fmt.Sprintf(format, args...)})
}

// lexer cuts source into tokens.
type lexer struct {
	rest string
	line int
}

func isDigit(c byte) bool    { return c-'0' <= 9 }
func isHexDigit(c byte) bool { return inClass(c, 'x') }
func isWordByte(c byte) bool { return c == '_' || inClass(c, 'w') }
func isLineEnd(c byte) bool  { return c == '\n' || c == '\r' }

// peek returns a byte that is still to be read, or zero past the end.
func (l *lexer) peek(ahead int) byte {
	if ahead < len(l.rest) {
		return l.rest[ahead]
	}
	return 0
}

func (l *lexer) skip(n int) { l.rest = l.rest[n:] }

func (l *lexer) skipWhile(accept func(byte) bool) {
	for l.rest != "" && accept(l.rest[0]) {
		l.skip(1)
	}
}

// since returns what has been read since rest was start.
func (l *lexer) since(start string) string { return start[:len(start)-len(l.rest)] }

// skipLineEnd takes "\r\n" and "\n\r" as one.
func (l *lexer) skipLineEnd() {
	if isLineEnd(l.peek(1)) && l.peek(1) != l.peek(0) {
		l.skip(1)
	}
	l.skip(1)
	l.line++
}

func (l *lexer) skipSpaceAndComments() {
	for {
		switch c := l.peek(0); {
		case isLineEnd(c):
			l.skipLineEnd()
		case inClass(c, 's'):
			l.skip(1)
		case strings.HasPrefix(l.rest, "--"):
			l.skip(2)
			if l.atLongBracket() {
				l.longText("comment")
			} else {
				l.skipWhile(func(c byte) bool { return !isLineEnd(c) })
			}
		default:
			return
		}
	}
}

func (l *lexer) next() token {
	l.skipSpaceAndComments()
	var t token
	start := l.rest
	switch c := l.peek(0); {
	case l.rest == "":
		return token{kind: tokenEnd, text: tokenEnd, line: l.line}
	case isDigit(c), c == '.' && isDigit(l.peek(1)):
		t.kind, t.value = tokenNumber, l.numeral()
	case isWordByte(c):
		l.skipWhile(isWordByte)
		t.kind = tokenName
		if word := l.since(start); keywords[word] {
			t.kind = word
		}
	case c == '"', c == '\'':
		t.kind, t.value = tokenString, l.quotedText()
	case l.atLongBracket():
		t.kind, t.value = tokenString, l.longText("string")
	default:
		t.kind = l.symbol()
	}
	t.text, t.line = l.since(start), l.line
	return t
}

// symbol reads any byte as one. The parser refuses those that mean nothing.
func (l *lexer) symbol() string {
	symbol := l.rest[:1]
	for _, long := range longSymbols {
		if strings.HasPrefix(l.rest, long) {
			symbol = long
			break
		}
	}
	l.skip(len(symbol))
	return symbol
}
