// Package golden holds a test's output to a file. Setting UPDATE=1 rewrites the file.
package golden

import (
	"os"
	"strings"
	"testing"
)

// Check fails unless a file holds exactly a text.
func Check(t testing.TB, path, text string) {
	t.Helper()
	want, _ := os.ReadFile(path)
	compare(t, path, string(want), text)
}

// CheckSection is as Check, for what follows the line "<!-- generated -->" in a document.
func CheckSection(t testing.TB, path, text string) {
	t.Helper()
	const marker = "<!-- generated -->\n"
	want, _ := os.ReadFile(path)
	prose, _, _ := strings.Cut(string(want), marker)
	compare(t, path, string(want), prose+marker+text)
}

func compare(t testing.TB, path, want, got string) {
	t.Helper()
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(path, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
		return
	}
	wantLines := strings.Split(want+"\n(the end)", "\n")
	for i, line := range strings.Split(got+"\n(the end)", "\n") {
		if i == len(wantLines) || line != wantLines[i] {
			t.Fatalf("%s:%d is\n\t%s\nbut the code gives\n\t%s\nIf that is intended, run the test with UPDATE=1.",
				path, i+1, wantLines[min(i, len(wantLines)-1)], line)
		}
	}
}
