package contents

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"terrace.example/terrace/internal/text/names"
)

// The limits of one side of a sign. A line takes all that Minecraft can show on one.
const (
	SignLines     = 4
	SignLineRunes = 48
)

// Sign is the text on a sign's two sides. A newline parts its lines.
type Sign struct {
	Front string `json:"front,omitempty"`
	Back  string `json:"back,omitempty"`
}

// CheckSignText returns why a text does not fit on one side of a sign, or nil.
func CheckSignText(text string) error {
	lines := strings.Split(strings.TrimRight(text, "\r\n"), "\n")
	if len(lines) > SignLines {
		return fmt.Errorf("a sign holds %d lines, and that is %d", SignLines, len(lines))
	}
	for i, line := range lines {
		if n := utf8.RuneCountInString(strings.TrimRight(line, "\r")); n > SignLineRunes {
			return fmt.Errorf("a line of a sign holds %d characters, and line %d has %d", SignLineRunes, i+1, n)
		}
	}
	return nil
}

// fitted returns as much of a text as one side holds, made safe to show.
func fitted(text string) string {
	lines := strings.SplitN(text, "\n", SignLines+1)
	lines = lines[:min(len(lines), SignLines)]
	for i, line := range lines {
		runes := []rune(names.Printable(line))
		lines[i] = strings.TrimRight(string(runes[:min(len(runes), SignLineRunes)]), " ")
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// EncodeSign cuts the text to the limits. It returns nil for a blank sign.
func EncodeSign(sign Sign) []byte {
	sign = Sign{fitted(sign.Front), fitted(sign.Back)}
	if sign == (Sign{}) {
		return nil
	}
	return encode(sign)
}

// DecodeSign reads what [EncodeSign] wrote. Whatever the value, the text is within the limits and safe to show.
func DecodeSign(value []byte) (sign Sign, err error) {
	if value != nil && json.Unmarshal(value, &sign) != nil {
		return Sign{}, errors.New("the sign's saved text is damaged")
	}
	return Sign{fitted(sign.Front), fitted(sign.Back)}, nil
}
