package conventions

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

const (
	maxColumns = 120
	tabColumns = 4
)

func longLines(file source) (violations []string) {
	start := file.syntax.FileStart
	for line := range strings.Lines(file.text) {
		columns := utf8.RuneCountInString(strings.TrimRight(line, "\r\n")) + (tabColumns-1)*strings.Count(line, "\t")
		if columns > maxColumns {
			violations = append(violations, violation(start, "%d columns; the limit is %d", columns, maxColumns))
		}
		start += token.Pos(len(line))
	}
	return violations
}

// busyHeaders finds each if and switch that starts with a statement other than a declaration.
func busyHeaders(file source) (violations []string) {
	for node := range ast.Preorder(file.syntax) {
		var first ast.Stmt
		switch node := node.(type) {
		case *ast.IfStmt:
			first = node.Init
		case *ast.SwitchStmt:
			first = node.Init
		case *ast.TypeSwitchStmt:
			first = node.Init
		}
		assignment, assigns := first.(*ast.AssignStmt)
		declares := assigns && assignment.Tok == token.DEFINE
		if first != nil && !declares {
			const advice = "a header may only declare with :=; give this statement a line of its own"
			violations = append(violations, violation(first.Pos(), advice))
		}
	}
	return violations
}

func inEveryFile(t *testing.T, rule func(source) []string) (violations []string) {
	t.Helper()
	sources, err := readSources()
	check(t, err)
	if _, found := sources["cmd/terraced/main.go"]; !found {
		t.Fatal("the project's files were not found")
	}
	for _, path := range slices.Sorted(maps.Keys(sources)) {
		violations = append(violations, rule(sources[path])...)
	}
	return violations
}

func TestNoLineIsTooLong(t *testing.T) { wantNone(t, inEveryFile(t, longLines)) }

func TestHeadersOnlyDeclare(t *testing.T) { wantNone(t, inEveryFile(t, busyHeaders)) }

func TestALongLineIsFound(t *testing.T) {
	file, err := parse("sample.go", strings.Join([]string{
		"package sample",
		"//" + strings.Repeat("é", 118),
		"//" + strings.Repeat("x", 119),
		"\t\t//" + strings.Repeat("x", 110),
		"\t\t//" + strings.Repeat("x", 111),
	}, "\n"))
	check(t, err)
	want(t, longLines(file), "sample.go:3: 121 columns", "sample.go:5: 121 columns")
}

func TestAHeaderWithAnEffectIsFound(t *testing.T) {
	const text = `package sample
func _() {
	if err := f(); err != nil {
	} else if err = g(); err != nil { // bad
	}
	if n++; n > 3 {} // bad
	if n += 2; n > 3 {} // bad
	if f(); done {} // bad
	if c <- 1; done {} // bad
	switch n := f(); n {}
	switch n = f(); n {} // bad
	switch v := x.(type) {}
	switch f(); x.(type) {} // bad
	for n = 0; n < 3; n++ {}
}`
	file, err := parse("sample.go", text)
	check(t, err)
	want(t, busyHeaders(file), markedLines(text)...)
}
