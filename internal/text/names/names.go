// Package names holds the rules for what people type: which names a player may take, when two names
// are the same, and how any text is made safe to show.
package names

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"
)

// MaxText is the most bytes in a text that a person writes or reads.
const MaxText = 2048

// MaxName is the most characters in a player's name.
const MaxName = 24

// Check returns a player's name in its composed form, or an error that gives the rule.
func Check(name string) (string, error) {
	name = norm.NFC.String(name)
	if name == "" || utf8.RuneCountInString(name) > MaxName || !isPlain(name) && !isSpelt(name) {
		return "", fmt.Errorf("%.40q cannot be a name; use 1 to %d letters, digits, dots, hyphens or underscores",
			name, MaxName)
	}
	return name, nil
}

func isOdd(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.", r)
}

// isPlain reports whether a name has only letters, digits and the three signs.
func isPlain(name string) bool { return !strings.ContainsFunc(name, isOdd) }

var (
	// identifier is RFC 8264's rule for names. It allows marks, and allows a joiner or a script's own
	// separator only where that script writes one. It refuses symbols, and whatever else is invisible.
	identifier = precis.NewIdentifier()
	// strayMarks finds marks that have no letter, or are piled higher than any script needs.
	strayMarks = regexp.MustCompile(`(^|[_.-])\pM|\pM{5}`)
)

// isSpelt reports whether what a name has besides letters is what its script spells with, such as vowel signs.
func isSpelt(name string) bool {
	_, err := identifier.String(name)
	hasPunctuation := strings.ContainsFunc(name, func(r rune) bool { return r < utf8.RuneSelf && isOdd(r) })
	return err == nil && !hasPunctuation && !strayMarks.MatchString(name)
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
