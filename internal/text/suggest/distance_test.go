package suggest

import (
	"math/rand/v2"
	"testing"
)

// fullDistance works out every cell of the table.
func fullDistance(a, b string) int {
	var table [20][20]int
	for i := range len(a) + 1 {
		for j := range len(b) + 1 {
			switch {
			case i == 0 || j == 0:
				table[i][j] = i + j
			case a[i-1] == b[j-1]:
				table[i][j] = table[i-1][j-1]
			default:
				table[i][j] = 1 + min(table[i-1][j-1], table[i-1][j], table[i][j-1])
			}
		}
	}
	return table[len(a)][len(b)]
}

func TestDistanceIsExactUntilItIsTooMany(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string {
		letters := make([]byte, random.IntN(14))
		for i := range letters {
			letters[i] = "aab"[random.IntN(3)]
		}
		return string(letters)
	}
	for range 20_000 {
		a, b, tooMany := word(), word(), 1+random.IntN(4)
		if got, want := min(distance(a, b, tooMany), tooMany), min(fullDistance(a, b), tooMany); got != want {
			t.Fatalf("from %q to %q is %d; want %d", a, b, got, want)
		}
	}
}
