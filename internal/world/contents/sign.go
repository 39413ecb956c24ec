package contents

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/terrain"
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

// SignKind starts the key under which a sign's text is saved.
const SignKind = "sign"

// SignKey returns that key for the sign at a place.
func SignKey(at terrain.BlockPos) string { return SignKind + "/" + at.String() }

// IsSignKey reports whether a key is some sign's.
func IsSignKey(key string) bool { return strings.HasPrefix(key, SignKind+"/") }

// Fitted returns the sign cut to the limits, and made safe to show.
func (s Sign) Fitted() Sign { return Sign{fitted(s.Front), fitted(s.Back)} }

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
	sign = sign.Fitted()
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
	return sign.Fitted(), nil
}
