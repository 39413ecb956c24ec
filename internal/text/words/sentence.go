package words

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Capital returns a text with its first letter in upper case.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Sentence returns a text with a capital and a full stop.
func Sentence(text string) string {
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?") {
		return Capital(text)
	}
	return Capital(text) + "."
}
