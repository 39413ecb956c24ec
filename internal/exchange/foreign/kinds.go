package foreign

import (
	"math"

	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/terrain"
)

// Kind is what a place of the source holds, as a number in some [Kinds].
type Kind uint16

// Every [Kinds] has these. Any other kind counts as a block that was read, even if it becomes air.
const (
	// Undefined is a place that the source has not generated, or that is damaged.
	Undefined Kind = iota
	// Air is the source's own air.
	Air
	firstBlock
)

// IsBlock reports whether the source has a block there.
func (k Kind) IsBlock() bool { return k >= firstBlock }

// Kinds numbers the matches that one reader has met. Only one goroutine may use it.
type Kinds struct {
	// Table is what the reader looks the source's names up in.
	Table   *mapping.Table
	matches []mapping.Match
	numbers map[mapping.Match]Kind
}

// NewKinds returns a list that has only [Undefined] and [Air].
func NewKinds(table *mapping.Table) *Kinds {
	return &Kinds{
		Table:   table,
		matches: []mapping.Match{Undefined: {Block: terrain.Keep}, Air: {Block: terrain.Air}},
		numbers: map[mapping.Match]Kind{},
	}
}

const (
	// maxNamed is how many kinds may come before unmapped ones lose their names. The rest is room for blocks with
	// their flags.
	maxNamed = math.MaxUint16 / 4
	// otherNames stands for those names.
	otherNames = "(other names)"
)

// Of returns the kind of a block of the source, which must not be its air. What the match leaves undefined, such
// as a structure void, becomes air.
func (k *Kinds) Of(match mapping.Match) Kind {
	if match.Block == terrain.Keep {
		match.Block = terrain.Air
	}
	if _, known := k.numbers[match]; !known && match.Unmapped != "" && len(k.matches) >= maxNamed {
		match = mapping.Match{Block: match.Block, Unmapped: otherNames}
	}
	kind, known := k.numbers[match]
	if !known && len(k.matches) <= math.MaxUint16 { // any more are left undefined
		kind = Kind(len(k.matches))
		k.matches = append(k.matches, match)
		k.numbers[match] = kind
	}
	return kind
}

// Matches returns the match of each kind so far. It must not be changed.
func (k *Kinds) Matches() []mapping.Match { return k.matches }
