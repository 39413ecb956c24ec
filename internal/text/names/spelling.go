package names

import (
	"strings"
	"unicode"
)

const (
	// maxMarks is more than any script puts on one letter.
	maxMarks = 4
	// separators follow the letters of some names in Catalan, Chinese, Japanese, Ukrainian, Hebrew and Tibetan.
	separators = "·・’׳״་"
	// joiners are the non-joiner, the joiner and the Mongolian vowel separator. They change the shapes beside them.
	joiners = "\u200c\u200d\u180e"
)

// joiningScripts are those that need joiners. In any other, one would only be hidden.
var joiningScripts = []*unicode.RangeTable{
	unicode.Arabic, unicode.Syriac, unicode.Mongolian, unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi,
	unicode.Gujarati, unicode.Oriya, unicode.Tamil, unicode.Telugu, unicode.Kannada, unicode.Malayalam,
	unicode.Sinhala, unicode.Khmer, unicode.Myanmar,
}

func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

func isMark(r rune) bool { return unicode.In(r, unicode.Mn, unicode.Mc) && !isInvisible(r) }

// isSpelt reports whether a name has only letters, digits and "_-.", and what its script needs to spell with.
func isSpelt(name string) bool {
	var last rune
	marks, inWord := 0, false
	for _, r := range name {
		var fits bool
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-.", r):
			fits, inWord, marks = true, unicode.IsLetter(r), 0
		case isMark(r):
			marks++
			fits = inWord && marks <= maxMarks
		case strings.ContainsRune(joiners, r):
			fits = inWord && unicode.In(last, joiningScripts...) && !strings.ContainsRune(joiners, last)
		case strings.ContainsRune(separators, r):
			fits = inWord
			inWord = false
		}
		if !fits {
			return false
		}
		last = r
	}
	return true
}

// HasBlanks reports whether a name has a letter that shows as nothing, such as a Hangul filler. [Check] passes
// those, as players may have taken such names, but no new player should.
func HasBlanks(name string) bool { return strings.ContainsFunc(name, isInvisible) }
