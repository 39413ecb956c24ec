package schematic

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/clip"
)

// An answer lists up to maxListed unmapped names, each of up to maxListedBytes.
const maxListed, maxListedBytes = 100, 100

// Summary describes a build.
type Summary struct {
	Format string `json:"format"`
	// Placed counts its blocks, and Size is the box around them. Air is part of neither.
	Placed int      `json:"placed"`
	Size   [3]int32 `json:"size"`
	// Unmapped is the commonest of the file's names that no table has, and MoreUnmapped counts the other such names.
	Unmapped     []string `json:"unmapped"`
	MoreUnmapped int      `json:"more_unmapped"`
	// Guessed counts the blocks with such names that were guessed from them, and StandIns the rest.
	Guessed  int `json:"guessed"`
	StandIns int `json:"stand_ins"`
	// LeftEmpty counts the chests and signs whose contents were past the limit.
	LeftEmpty int `json:"left_empty,omitempty"`
}

// listUnmapped takes a file's kinds, and how many blocks there are of each.
func (s *Summary) listUnmapped(kinds []mapping.Match, counts []int) {
	blocks := map[string]int{}
	for i, kind := range kinds {
		if kind.Unmapped == "" || counts[i] == 0 {
			continue
		}
		blocks[kind.Unmapped] += counts[i]
		if kind.Guessed {
			s.Guessed += counts[i]
		} else {
			s.StandIns += counts[i]
		}
	}
	commonest := slices.SortedFunc(maps.Keys(blocks), func(a, b string) int {
		return cmp.Or(cmp.Compare(blocks[b], blocks[a]), cmp.Compare(a, b))
	})
	s.Unmapped = make([]string, min(len(commonest), maxListed))
	s.MoreUnmapped = len(commonest) - len(s.Unmapped)
	for i, name := range commonest[:len(s.Unmapped)] {
		if len(name) > maxListedBytes {
			name = name[:maxListedBytes-len("…")] + "…"
		}
		s.Unmapped[i] = names.Printable(strings.ToValidUTF8(name, ""))
	}
	slices.Sort(s.Unmapped)
}

// Describe prints the summary for people.
func (s *Summary) Describe(w io.Writer) {
	_, _ = fmt.Fprintf(w, "format    %s\nplaced    %d\n", s.Format, s.Placed)
	_, _ = fmt.Fprintf(w, "size      %d,%d,%d\n", s.Size[0], s.Size[1], s.Size[2])
	if len(s.Unmapped) > 0 {
		listed := strings.Join(s.Unmapped, " ")
		if s.MoreUnmapped > 0 {
			listed += fmt.Sprintf(" and %d more", s.MoreUnmapped)
		}
		_, _ = fmt.Fprintf(w, "unmapped  %s\n", listed)
		_, _ = fmt.Fprintf(w, "Of the blocks with those names, %d were guessed from the name and %d are now %v.\n",
			s.Guessed, s.StandIns, mapping.StandIn)
		_, _ = fmt.Fprintf(w, "To choose others, name them in %s in the world's folder.\n", mapping.File)
	}
	if s.LeftEmpty > 0 {
		_, _ = fmt.Fprintf(w, "%d chests and signs are empty, as an import fills at most %d, with %d MiB in all. ",
			s.LeftEmpty, clip.MaxValues, clip.MaxValueBytes>>20)
		_, _ = fmt.Fprintln(w, "To keep what they hold, split the file into parts.")
	}
}
