// Package names holds the rules for what people type: which names a player may take, when two names
// are the same, and how any text is made safe to show.
package names

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// MaxText is the most bytes in a text that a person writes or reads.
const MaxText = 2048

// MaxName is the most characters in a player's name.
const MaxName = 24

// Check returns a player's name in its composed form, or an error that gives the rule.
func Check(name string) (string, error) {
	name = norm.NFC.String(name)
	if name == "" || utf8.RuneCountInString(name) > MaxName || !isSpelt(name) {
		return "", fmt.Errorf("%.40q cannot be a name; use 1 to %d letters, digits, dots, hyphens or underscores",
			name, MaxName)
	}
	return name, nil
}

// Account returns what all spellings of a name have in common.
func Account(name string) string {
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(name)))
}

// Printable makes text safe to show on one line and to send: whatever could move a cursor or
// reorder a line becomes a space, and it is cut to [MaxText] bytes.
func Printable(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return ' '
		}
		return r
	}, text)
	return strings.ToValidUTF8(text[:min(len(text), MaxText)], "")
}
