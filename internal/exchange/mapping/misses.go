package mapping

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/names"
)

// An answer lists up to maxListed unmapped names, each of up to maxListedBytes.
const maxListed, maxListedBytes = 100, 100

// Misses describes the blocks of a build or a world whose names no table has.
type Misses struct {
	// Unmapped is the commonest of those names, and MoreUnmapped counts the others.
	Unmapped     []string `json:"unmapped"`
	MoreUnmapped int      `json:"more_unmapped"`
	// Guessed counts the blocks that were guessed from their names, and StandIns the rest.
	Guessed  int `json:"guessed"`
	StandIns int `json:"stand_ins"`
}

// CountMisses takes some kinds, and how many blocks there are of each.
func CountMisses(kinds []Match, counts []int) (m Misses) {
	blocks := map[string]int{}
	for i, kind := range kinds {
		if kind.Unmapped == "" || counts[i] == 0 {
			continue
		}
		blocks[kind.Unmapped] += counts[i]
		if kind.Guessed {
			m.Guessed += counts[i]
		} else {
			m.StandIns += counts[i]
		}
	}
	commonest := slices.SortedFunc(maps.Keys(blocks), func(a, b string) int {
		return cmp.Or(cmp.Compare(blocks[b], blocks[a]), cmp.Compare(a, b))
	})
	m.Unmapped = make([]string, min(len(commonest), maxListed))
	m.MoreUnmapped = len(commonest) - len(m.Unmapped)
	for i, name := range commonest[:len(m.Unmapped)] {
		if len(name) > maxListedBytes {
			name = name[:maxListedBytes-len("…")] + "…"
		}
		m.Unmapped[i] = names.Printable(strings.ToValidUTF8(name, ""))
	}
	slices.Sort(m.Unmapped)
	return m
}

// List prints the names for people, and what became of their blocks.
func (m *Misses) List(w io.Writer) {
	listed := strings.Join(m.Unmapped, " ")
	if m.MoreUnmapped > 0 {
		listed += fmt.Sprintf(" and %d more", m.MoreUnmapped)
	}
	_, _ = fmt.Fprintf(w, "unmapped  %s\n", listed)
	_, _ = fmt.Fprintf(w, "Of the blocks with those names, %d were guessed from the name and %d are now %v.\n",
		m.Guessed, m.StandIns, standIn)
}
