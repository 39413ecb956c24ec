package conventions

import (
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// documentedTasks returns the names in the first column of each table whose first heading is "task".
func documentedTasks(docs string) (names []string) {
	quoted := regexp.MustCompile("`([^`]+)`")
	inTable := false
	for line := range strings.Lines(docs) {
		inTable = strings.HasPrefix(line, "| task |") || inTable && strings.HasPrefix(line, "|")
		if inTable {
			for _, match := range quoted.FindAllStringSubmatch(strings.Split(line, "|")[1], -1) {
				names = append(names, match[1])
			}
		}
	}
	return names
}

// taskName returns the name that the docs must have for an expression: a constant as it is, and
// "mod " + x as "mod NAME".
func taskName(e expr) (string, bool) {
	if name, ok := e.text(); ok {
		return name, true
	}
	if sum, ok := e.Expr.(*ast.BinaryExpr); ok {
		prefix, ok := e.sub(sum.X).text()
		return prefix + "NAME", ok
	}
	return "", false
}

// taskMismatches compares the docs with every string that reaches the field for a task's name, through
// any number of helpers.
func taskMismatches(packages []typed, nameField types.Object, docs string) (violations []string) {
	documented := documentedTasks(docs)
	var used []string
	for _, origin := range findFlows(packages).origins(nameField) {
		name, ok := taskName(origin)
		used = append(used, name)
		switch {
		case !ok:
			violations = append(violations, violation(origin.Pos(), "name a task by a constant, or start with one"))
		case !slices.Contains(documented, name):
			violations = append(violations, violation(origin.Pos(), "docs/runtime.md lacks the task %q", name))
		}
	}
	for _, name := range documented {
		if !slices.Contains(used, name) {
			violations = append(violations, fmt.Sprintf("docs/runtime.md lists the task %q, which nothing runs", name))
		}
	}
	return violations
}

func TestDocsListEveryTask(t *testing.T) {
	p := loadProject(t)
	docs, err := os.ReadFile(root + "/docs/runtime.md")
	check(t, err)
	// The benchmarks make up tasks to measure the runtime with.
	isBench := func(pkg typed) bool { return pkg.name == "internal/ops/bench" }
	packages := slices.DeleteFunc(slices.Clone(p.typed), isBench)
	wantNone(t, taskMismatches(packages, p.member(t, "runtime", "Task", "Name"), string(docs)))
}

func TestATaskThatTheDocsLackIsFound(t *testing.T) {
	const text = `package sample
import ("os"; "terrace.example/terrace/runtime")
type host struct{ rt *runtime.Runtime }
func (h host) Do(name string, _ func()) { h.rt.Submit(runtime.Task{Name: name}) }
func ask[T any](h host, name string) (answer T) { h.Do(name, nil); return answer }
func modTask(mod string) string { return "mod " + mod }
var kinds = []struct{ name string }{{"in a table"}}
func _(h host, doer interface{ Do(string, func()) }) {
	_ = runtime.Task{Name: "direct"}
	h.Do("listed", nil)
	h.Do("only in the prose", nil)
	ask[int](h, "through two helpers")
	doer.Do("through an interface", nil)
	h.Do(kinds[0].name, nil)
	h.Do(modTask("shop"), nil)
	h.Do(os.Getenv("TASK"), nil)
}`
	const docs = "| task | tier |\n|---|---|\n| `listed`, `gone` | 0 |\n| `mod NAME` | 1 |\n\n`only in the prose`\n"
	p := loadProject(t)
	violations := taskMismatches(p.sample(t, text), p.member(t, "runtime", "Task", "Name"), docs)
	want(t, slices.Sorted(slices.Values(violations)),
		`lists the task "gone", which nothing runs`,
		`sample.go:11: docs/runtime.md lacks the task "only in the prose"`,
		`sample.go:12: docs/runtime.md lacks the task "through two helpers"`,
		`sample.go:13: docs/runtime.md lacks the task "through an interface"`,
		`sample.go:16: name a task by a constant`,
		`sample.go:7: docs/runtime.md lacks the task "in a table"`,
		`sample.go:9: docs/runtime.md lacks the task "direct"`,
	)
}
