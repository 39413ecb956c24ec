package mapping

import (
	_ "embed"
	"math/bits"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

//go:embed tables/legacy.txt
var legacyText string

// legacyValues is how many data values a block had.
const legacyValues = 16

// legacyTemplate is a state in which each choice in braces depends on the data value.
type legacyTemplate string

var legacyChoice = regexp.MustCompile(`\{[^}]*\}`)

func (t legacyTemplate) fill(data int) string {
	return legacyChoice.ReplaceAllStringFunc(string(t), func(choice string) string {
		number, list, chooses := strings.Cut(strings.Trim(choice, "{}"), ":")
		mask := legacyNumber(number)
		value := data & mask >> bits.TrailingZeros(uint(mask))
		if !chooses {
			return strconv.Itoa(value)
		}
		words := strings.Split(list, "|")
		if value >= len(words) {
			return words[0]
		}
		return words[value]
	})
}

// legacyRow is a block's state before 1.13, and today's.
type legacyRow struct{ old, modern legacyTemplate }

// legacyTable is legacy.txt, which gives its own form.
type legacyTable struct {
	blocks [256][legacyValues]legacyRow
	items  map[int]legacyTemplate
	// blockIDs and itemIDs go by the old names.
	blockIDs, itemIDs map[string]int
}

var legacy = sync.OnceValue(func() *legacyTable {
	t := &legacyTable{items: map[int]legacyTemplate{}, blockIDs: map[string]int{}, itemIDs: map[string]int{}}
	abbreviation, meanings := regexp.MustCompile(`<\w+>`), map[string]string{}
	for line := range strings.Lines(legacyText) {
		words := strings.Fields(line)
		if len(words) == 0 || words[0] == "#" {
			continue
		}
		for i := 1; i < len(words); i++ {
			words[i] = abbreviation.ReplaceAllStringFunc(words[i], func(short string) string { return meanings[short] })
		}
		switch {
		case abbreviation.MatchString(words[0]):
			meanings[words[0]] = words[1]
		case words[0] == "items":
			t.addItems(legacyNumber(words[1]), words[2:])
		default:
			t.addBlock(words[0], legacyRow{legacyTemplate(words[1]), legacyTemplate(words[2])})
		}
	}
	return t
})

// addBlock takes a key of the form ID or ID:FIRST-LAST.
func (t *legacyTable) addBlock(key string, row legacyRow) {
	id, span, partial := strings.Cut(key, ":")
	first, last := 0, legacyValues-1
	if partial {
		from, to, _ := strings.Cut(span, "-")
		first, last = legacyNumber(from), legacyNumber(to)
	}
	for data := first; data <= last; data++ {
		t.blocks[legacyNumber(id)][data] = row
	}
	name, _, _ := strings.Cut(string(row.old), "[")
	t.blockIDs[name] = legacyNumber(id)
}

func (t *legacyTable) addItems(first int, items []string) {
	for i, item := range items {
		old, modern, renamed := strings.Cut(item, "=")
		if !renamed {
			modern = old
		}
		t.items[first+i], t.itemIDs[old] = legacyTemplate(modern), first+i
	}
}

func legacyNumber(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		panic("legacy.txt: " + err.Error())
	}
	return n
}
