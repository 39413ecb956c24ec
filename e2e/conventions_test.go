package e2e

import (
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/testkit/golden"
)

const module = "terrace.example/terrace/"

// rows is the layout in docs/architecture.md. A package imports only from the rows above its own.
var rows = []string{
	"runtime octree shaders internal/noise internal/transport internal/identity internal/lines internal/files internal/suggest internal/measure " +
		"internal/terminal internal/gauntlet internal/lua internal/sound internal/ui internal/golden internal/netlab internal/engines",
	"terrain",
	"game internal/digest",
	"protocol internal/texture",
	"internal/move internal/mesh internal/store internal/mods internal/builds internal/lan internal/relay internal/network internal/prefs",
	"internal/sim internal/atlas internal/replica internal/route internal/scene",
	"internal/journal internal/repair internal/settings internal/survey",
	"server client",
	"internal/bench internal/bot internal/dashboard internal/figure internal/party internal/saves",
	"internal/launch",
	"internal/screens internal/cli internal/swarm",
	"internal/render",
	"cmd/terrace cmd/terraced e2e",
}

func TestImportsPointOneWayAndOnlyTheWindowUsesCgo(t *testing.T) {
	row := func(name string) int {
		return slices.IndexFunc(rows, func(row string) bool { return slices.Contains(strings.Fields(row), strings.TrimPrefix(name, module)) })
	}
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "../...").Output()
	check(t, err)
	for line := range strings.Lines(string(out)) {
		names := strings.Fields(line)
		if row(names[0]) < 0 {
			t.Errorf("%s has no row", names[0])
		}
		for _, imported := range names[1:] {
			if strings.HasPrefix(imported, module) && row(imported) >= row(names[0]) || strings.Contains(imported, "go-gl/gl") && names[0] != module+"internal/render" {
				t.Errorf("%s may not import %s", names[0], imported)
			}
		}
	}
}

func sources(t *testing.T, pattern string) []string {
	paths, err := filepath.Glob(pattern)
	check(t, err)
	return slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") })
}

func TestExportedAPIIsAsPromised(t *testing.T) {
	var text strings.Builder
	for _, name := range []string{"client", "game", "octree", "protocol", "runtime", "server", "shaders", "terrain"} {
		var declarations []string
		for _, path := range sources(t, "../"+name+"/*.go") {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			check(t, err)
			ast.FileExports(file)
			for _, declaration := range file.Decls {
				if f, ok := declaration.(*ast.FuncDecl); ok {
					f.Body = nil
				}
				var one strings.Builder
				check(t, printer.Fprint(&one, token.NewFileSet(), declaration))
				line := strings.NewReplacer("// contains filtered or unexported fields", "", "// contains filtered or unexported methods", "").Replace(one.String())
				if !regexp.MustCompile(`^func \((\w+ )?\*?[a-z]\w*\)`).MatchString(line) {
					declarations = append(declarations, name+": "+strings.Join(strings.Fields(strings.ReplaceAll(line, "\n", " ; ")), " ")+"\n")
				}
			}
		}
		slices.Sort(declarations)
		text.WriteString(strings.Join(declarations, ""))
	}
	golden.Check(t, "testdata/api.txt", text.String())
}

func TestDocsListEveryTask(t *testing.T) {
	docs, err := os.ReadFile("../docs/runtime.md")
	check(t, err)
	named, count := regexp.MustCompile(`(?:Task\{Name: |onLane\(|inTurn\(|ask\(s, |submit\(|afterLag\(|inStack\(|visitBatch\(|Visit\(s.stopping, |(?:Ground|Scenery): \{)"([^"]+)"`), 0
	for _, dir := range []string{"server", "client", "internal/atlas", "internal/replica", "internal/render", "internal/bot", "internal/dashboard", "internal/scene", "cmd/terraced"} {
		for _, path := range sources(t, "../"+dir+"/*.go") {
			source, err := os.ReadFile(path)
			check(t, err)
			for _, match := range named.FindAllSubmatch(source, -1) {
				count++
				if !strings.Contains(string(docs), "`"+string(match[1])+"`") {
					t.Errorf("docs/runtime.md lacks the task %q of %s", match[1], path)
				}
			}
		}
	}
	if count < 30 {
		t.Errorf("only %d tasks were found", count)
	}
}
