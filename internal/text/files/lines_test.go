package files

import (
	"strings"
	"testing"
)

func FuzzRead(f *testing.F) {
	f.Add("\ufeffa\r\n\n" + strings.Repeat("x", 99) + "\nlast")
	f.Fuzz(func(t *testing.T, text string) {
		count, want := 0, 0
		for line, err := range Lines(strings.NewReader(text), 20) {
			count++
			if len(line) > 20 || err != nil && line != "" {
				t.Fatalf("got %q, %v", line, err)
			}
		}
		for range strings.Lines(text) {
			want++
		}
		if count != want {
			t.Fatalf("%d lines, want %d", count, want)
		}
	})
}
