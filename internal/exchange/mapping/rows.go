package mapping

import (
	"embed"
	"slices"
	"strings"
)

// The built-in tables are rows of words, with the other game's names on the left and ours on the right:
//
//	NAME… = BLOCK WORD…    each name is read as the block, which is written as the first name, as the words say
//	NAME… -> BLOCK         each name is read as the block, and is never written
//	NAME… <- BLOCK…        the blocks are written as the nearest of those names; * matches any text on both sides
//	NAME… + KEY=VALUE…     these names are always written with these properties
//	unwritten NAME…        these names are never written, whatever a later row says
//	[SPACE]                the namespace of the names after it that have none
//	<FAMILY> THEIRS=OURS…  adds members to a family
//
// A member with no = is the same in both games, a - stands for no text, and a member may be another family. A row that
// names a family stands for a row for each member, and a{b,c} stands for ab and ac. A name may end in [KEY=VALUE], and
// is then only for states that have that property. A block's state is where its pose starts from.

//go:embed tables
var tables embed.FS

// The arrows of a row.
const (
	bothWays  = "="
	onlyRead  = "->"
	standsFor = "<-"
	always    = "+"
	unwritten = "unwritten"
)

// row is a line of a built-in table, with its families and braces spelt out.
type row struct {
	arrow        string
	theirs, ours []string
}

// member is one of a family, as the other game spells it and as we do.
type member struct{ theirs, ours string }

type rowReader struct {
	// space is empty, or ends in a colon.
	space    string
	families map[string][]member
	rows     []row
}

// rowsOf returns the rows of a built-in table.
func rowsOf(file string) []row {
	text, err := tables.ReadFile("tables/" + file)
	if err != nil {
		panic(err)
	}
	r := rowReader{families: map[string][]member{}}
	for line := range strings.Lines(string(text)) {
		r.addLine(strings.Fields(line))
	}
	return r.rows
}

func isArrow(word string) bool {
	return slices.Contains([]string{bothWays, onlyRead, standsFor, always}, word)
}

func (r *rowReader) addLine(words []string) {
	switch arrow := slices.IndexFunc(words, isArrow); {
	case len(words) == 0 || words[0] == "#":
	case words[0] == unwritten:
		r.addRows(unwritten, strings.Join(words[1:], " "), "")
	case arrow >= 0:
		r.addRows(words[arrow], strings.Join(words[:arrow], " "), strings.Join(words[arrow+1:], " "))
	case words[0][0] == '[':
		r.space = strings.Trim(words[0], "[]") + ":"
	default:
		for _, word := range words[1:] {
			r.families[words[0]] = append(r.families[words[0]], r.membersOf(word)...)
		}
	}
}

// membersOf takes a word of a family's line.
func (r *rowReader) membersOf(word string) []member {
	if word[0] == '<' {
		return r.family(word)
	}
	theirs, ours, differ := strings.Cut(word, "=")
	if !differ {
		ours = theirs
	}
	return []member{{strings.Trim(theirs, "-"), strings.Trim(ours, "-")}}
}

func (r *rowReader) family(name string) []member {
	if r.families[name] == nil {
		panic("a built-in table has no family " + name)
	}
	return r.families[name]
}

func (r *rowReader) addRows(arrow, theirs, ours string) {
	if start := strings.IndexByte(theirs, '<'); start >= 0 {
		family := theirs[start:][:strings.IndexByte(theirs[start:], '>')+1]
		for _, m := range r.family(family) {
			r.addRows(arrow, strings.ReplaceAll(theirs, family, m.theirs), strings.ReplaceAll(ours, family, m.ours))
		}
		return
	}
	var names []string
	for word := range strings.FieldsSeq(theirs) {
		if !strings.Contains(word, ":") {
			word = r.space + word
		}
		names = appendChoices(names, word)
	}
	r.rows = append(r.rows, row{arrow, names, strings.Fields(ours)})
}

// appendChoices appends each of the words that one with braces stands for.
func appendChoices(words []string, word string) []string {
	before, rest, found := strings.Cut(word, "{")
	if !found {
		return append(words, word)
	}
	choices, after, _ := strings.Cut(rest, "}")
	for choice := range strings.SplitSeq(choices, ",") {
		words = appendChoices(words, before+choice+after)
	}
	return words
}
