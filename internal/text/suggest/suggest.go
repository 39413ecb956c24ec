// Package suggest finds the word that a person probably meant.
package suggest

import (
	"fmt"
	"slices"
	"strings"
)

// Closest returns `; did you mean "word"?` for the nearest of some words, or nothing if none is near.
func Closest(typed string, words []string) string {
	best, least := "", min(len(typed)/3+2, 4)
	typed = strings.ToLower(typed)
	for _, word := range words {
		if strings.HasSuffix(word, "_"+typed) && least > 1 { // as "red_bed" is for "bed"
			best, least = word, 1
		}
		if max(len(typed)-len(word), len(word)-len(typed)) >= least {
			continue
		}
		if d := distance(typed, word, least); d < least {
			best, least = word, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// distance counts the bytes to add, remove or change to make a into b. It gives up once that must be too many.
func distance(a, b string, tooMany int) int {
	row := make([]int, 0, 64)
	for j := range len(b) + 1 {
		row = append(row, j)
	}
	for i := range len(a) {
		// Further from the diagonal than this, every count is too many.
		from, to := min(max(i-tooMany, 0), len(b)), min(i+tooMany, len(b))
		diagonal := row[from]
		row[from] = i + 1
		for j := from; j < to; j++ {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
		if slices.Min(row[from:to+1]) >= tooMany {
			return tooMany
		}
	}
	return row[len(b)]
}
