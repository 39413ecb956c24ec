package conventions

import (
	"compress/gzip"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// released holds apidiff's description of each exported package as it was in the last release, so that
// the check needs no git history. "make api-baseline" writes it.
const released = "testdata/released"

// allowedChanges holds the start of each incompatibility that is meant, with the reason for it.
var allowedChanges = map[string]string{
	"protocol: Version: value changed":                    "it numbers the wire format, and rises when that changes",
	"protocol: Deeds: value changed":                      "it counts the deeds, which keep their numbers",
	"game: MaxAddedBlocks: value changed":                 "it is a limit, which has risen",
	"game: MaxAddedItems: value changed":                  "it is a limit, which has risen",
	"game: MaxAddedRecipes: value changed":                "it is a limit, which has risen",
	"game: MaxTextureBytes: value changed":                "it is a limit, which has risen",
	"terrain: MaxBlocks: value changed":                   "it is a capacity, and more room breaks no caller",
	"terrain: MaxView: value changed from 16384 to 65536": "it is a limit, and every view that was allowed still is",
	"terrain: MaxLOD: value changed from 8 to 10":         "it is a limit, and every level keeps its meaning",
}

// buildAPIDiff returns the path of the apidiff command. A module of its own pins its version, which keeps
// it out of the product's dependencies.
var buildAPIDiff = sync.OnceValues(func() ([]byte, error) {
	return run("testdata/apidiff", "go", "tool", "-n", "apidiff")
})

func apidiff(t *testing.T, dir string, args ...string) string {
	t.Helper()
	program, err := buildAPIDiff()
	check(t, err)
	out, err := run(dir, strings.TrimSpace(string(program)), args...)
	check(t, err)
	return string(out)
}

// breakingChanges compares the package in a folder with a description of it, and returns the
// incompatibilities that are not allowed.
func breakingChanges(t *testing.T, name, dir, description string) (violations []string) {
	t.Helper()
	allowed := slices.Collect(maps.Keys(allowedChanges))
	for line := range strings.Lines(apidiff(t, dir, "-incompatible", description, ".")) {
		change := name + ": " + strings.TrimSpace(strings.TrimPrefix(line, "- "))
		if !slices.ContainsFunc(allowed, func(start string) bool { return strings.HasPrefix(change, start) }) {
			violations = append(violations, change)
		}
	}
	return violations
}

// unzip returns the path of a temporary file with the contents of a compressed one.
func unzip(t *testing.T, path string) string {
	t.Helper()
	file, err := os.Open(path)
	check(t, err)
	defer func() { _ = file.Close() }()
	reader, err := gzip.NewReader(file)
	check(t, err)
	content, err := io.ReadAll(reader)
	check(t, err)
	unzipped := filepath.Join(t.TempDir(), "description")
	check(t, os.WriteFile(unzipped, content, 0o600))
	return unzipped
}

func TestExportedAPIIsCompatibleWithTheLastRelease(t *testing.T) {
	// Go reuses a test's result until a file that it has read changes, and it cannot see what apidiff reads.
	_, err := readSources()
	check(t, err)
	descriptions, err := filepath.Glob(released + "/*.gz")
	check(t, err)
	if len(descriptions) == 0 {
		t.Fatalf("%s is empty; run make api-baseline", released)
	}
	for _, path := range descriptions {
		name := strings.TrimSuffix(filepath.Base(path), ".gz")
		wantNone(t, breakingChanges(t, name, filepath.Join(root, name), unzip(t, path)))
	}
}

func TestABreakingChangeIsFound(t *testing.T) {
	dir := t.TempDir()
	description := filepath.Join(dir, "description")
	writeFiles(t, dir, map[string]string{"go.mod": "module sample\ngo 1.26\n", "sample.go": `package protocol
const Version, MaxText = 1, 100
type Hello struct{ Name string }
func Encode(Hello) {}
func Decode() {}`})
	apidiff(t, dir, "-w", description, ".")
	writeFiles(t, dir, map[string]string{"sample.go": `package protocol
const Version, MaxText = 2, 50
type Hello struct{ Name, Added string }
func Encode(*Hello) {}
func Added() {}`})
	want(t, breakingChanges(t, "protocol", dir, description),
		"Decode: removed", "Encode: changed", "MaxText: value changed")
}
