package conventions

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// layout is the rules for what the project's packages import. Their tests may import anything.
// A package goes by its folder, without a leading "internal/".
type layout struct {
	// rows holds every package. One may import only from the rows above its own.
	rows [][]string
	// apart holds pairs in which the first may not depend on the second, even through others.
	apart [][2]string
	// cgo holds the only packages that may use cgo, even through others.
	cgo []string
}

var ourLayout = layout{
	rows: [][]string{
		{"ops/thread", "land/asm", "land/bitplane"},
		{"runtime", "octree", "shaders", "ops/icon", "world/manual"},
		{"text/files", "text/names", "text/suggest", "text/spans", "text/words", "exchange/tags"},
		{"ops/measure", "ops/lograte", "net/identity", "net/transport", "view/typeset"},
		{"text/tomledit", "land/noise", "land/gauntlet", "world/lua", "view/sound", "app/ui", "ops/ctl"},
		{"view/placement", "view/page", "world/manifest"},
		{"net/web", "net/web/pack"},
		{"land/canvas"},
		{"land/landmark/plan"},
		{"land/formula", "land/landmark", "land/trees"},
		{"land/hills1", "land/hills2"},
		{"terrain"},
		{"land/sea", "land/tint", "land/current"},
		{"game", "world/digest", "world/poses", "view/mesh", "view/relief"},
		{"world/contents", "world/clip", "land/features", "world/anatomy"},
		{"exchange/mapping", "view/ghost", "view/lettering"},
		{"exchange/foreign", "exchange/blockentity"},
		{"exchange/anvil", "exchange/saves", "exchange/luanti"},
		{"protocol", "storage/store", "exchange/schematic", "view/texture", "view/scene"},
		{"world/forms", "world/schedule", "world/vectors", "land/base", "ops/values", "world/audio", "world/screens"},
		{"world/move", "world/mods", "world/trail", "world/areas", "land/cells", "app/prefs", "app/builds"},
		{"world/route", "world/starter"},
		{"net/snapshot", "net/transfer", "net/tables", "net/lan", "net/relay", "net/cluster"},
		{"world/sim", "net/tables", "land/survey", "storage/repair", "storage/config", "bots/pathfind"},
		{"world/blocks", "world/items", "world/creatures", "world/guide", "storage/history"},
		{"world"},
		{"world/replay", "exchange/convert"},
		{"server/internal/backup", "server/internal/commit", "server/internal/feed"},
		{"server/internal/host"},
		{"server/internal/console", "server/internal/gate", "server/internal/travel"},
		{"server", "client"},
		{"net/party", "bots/bot", "view/models", "view/display", "ops/dashboard"},
		{"view/tuning", "app/thumbnail", "app/chart"},
		{"app/launch", "app/screen", "bots/swarm", "view/render"},
		{"view/projector", "view/dom", "app/boards", "app/formview", "app/listing", "app/marks"},
		{"app/worldmap"},
		{"app/hud", "ops/bench", "ops/cli", "view/desktop"},
		{"app/menus", "app/guest", "view/browser"},
		{"cmd/terrace", "cmd/terraced", "cmd/terracepage"},
		// Last, so that only tests can import them.
		{"testkit/anviltest"},
		{"e2e", "testkit/conventions", "testkit/golden", "testkit/headless", "testkit/netlab", "testkit/services"},
		{"testkit/luantitest"},
	},
	apart: [][2]string{
		{"client", "server"},
		{"server", "client"},
		{"app/hud", "server"},
		{"storage/store", "protocol"},
	},
	// The last two reach the window's sound, which has no cgo when it is built for them.
	cgo: []string{
		"view/sound", "view/render", "view/projector", "view/desktop", "cmd/terrace", "view/browser", "cmd/terracepage",
	},
}

func shortName(importPath string) string {
	return strings.TrimPrefix(strings.TrimPrefix(importPath, module), "internal/")
}

func (l layout) row(name string) int {
	return slices.IndexFunc(l.rows, func(row []string) bool { return slices.Contains(row, name) })
}

// importGraph holds packages by their import paths.
type importGraph map[string]listed

// chain returns the shortest chain of imports from a package to one that matches, or nothing.
func (g importGraph) chain(from string, matches func(listed) bool) string {
	chains := map[string]string{from: shortName(from)}
	for queue := []string{from}; len(queue) > 0; queue = queue[1:] {
		here := queue[0]
		if matches(g[here]) {
			return chains[here]
		}
		for _, next := range g[here].Imports {
			if chains[next] == "" {
				chains[next] = chains[here] + " → " + shortName(next)
				queue = append(queue, next)
			}
		}
	}
	return ""
}

// usesCgo passes over the standard library, all of which also builds without cgo.
func usesCgo(p listed) bool { return !p.Standard && len(p.CgoFiles) > 0 }

func (l layout) violations(packages []listed) (violations []string) {
	report := func(format string, args ...any) { violations = append(violations, fmt.Sprintf(format, args...)) }
	graph := importGraph{}
	paths := map[string]string{} // of our packages, by short name
	for _, p := range packages {
		graph[p.ImportPath] = p
		if strings.HasPrefix(p.ImportPath, module) {
			paths[shortName(p.ImportPath)] = p.ImportPath
		}
	}
	for _, p := range packages {
		name := shortName(p.ImportPath)
		if paths[name] != p.ImportPath {
			continue
		}
		if l.row(name) < 0 {
			report("%s has no row; add it to ourLayout, below all that it imports", name)
			continue
		}
		for _, imported := range p.Imports {
			if strings.HasPrefix(imported, module) && l.row(shortName(imported)) >= l.row(name) {
				report("%s imports %s, which is not in a row above it", name, shortName(imported))
			}
		}
		if chain := graph.chain(p.ImportPath, usesCgo); chain != "" && !slices.Contains(l.cgo, name) {
			report("%s may not use cgo: %s", name, chain)
		}
	}
	named := slices.Concat(slices.Concat(l.rows...), l.cgo)
	for _, pair := range l.apart {
		named = append(named, pair[:]...)
		isSecond := func(p listed) bool { return p.ImportPath != "" && p.ImportPath == paths[pair[1]] }
		if chain := graph.chain(paths[pair[0]], isSecond); chain != "" {
			report("%s may not depend on %s: %s", pair[0], pair[1], chain)
		}
	}
	// A rule about a package that has been renamed would hold nothing.
	for _, name := range named {
		if paths[name] == "" {
			report("the layout names %s, but there is no such package", name)
		}
	}
	return violations
}

func TestImportsPointOneWayAndOnlyTheWindowUsesCgo(t *testing.T) {
	wantNone(t, ourLayout.violations(withThePage(t, loadProject(t).listed)))
}

// withThePage adds the packages and the imports that only the game for browsers has.
func withThePage(t *testing.T, native []listed) []listed {
	const form = `{{.ImportPath}} {{join .Imports " "}}`
	out, err := run(root, "env", "GOOS=js", "GOARCH=wasm", "go", "list", "-deps", "-f", form, "./cmd/terracepage")
	check(t, err)
	all := slices.Clone(native)
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		if i := slices.IndexFunc(all, func(p listed) bool { return p.ImportPath == paths[0] }); i >= 0 {
			all[i].Imports = slices.Concat(all[i].Imports, paths[1:])
		} else {
			all = append(all, listed{ImportPath: paths[0], Imports: paths[1:]})
		}
	}
	return all
}

func TestAWrongImportIsFound(t *testing.T) {
	rules := layout{
		rows:  [][]string{{"low", "beside"}, {"middle", "window"}, {"high"}},
		apart: [][2]string{{"high", "low"}},
		cgo:   []string{"window"},
	}
	// with returns a project that keeps the rules, but for one package's imports.
	with := func(name string, imports ...string) []listed {
		packages := []listed{
			{ImportPath: "net", Standard: true, CgoFiles: []string{"cgo.go"}},
			{ImportPath: "example.org/gl", CgoFiles: []string{"gl.go"}},
			{ImportPath: module + "low", Imports: []string{"net"}},
			{ImportPath: module + "beside"},
			{ImportPath: module + "middle", Imports: []string{module + "low"}},
			{ImportPath: module + "window", Imports: []string{"example.org/gl"}},
			{ImportPath: module + "high", Imports: []string{module + "beside"}},
		}
		packages = slices.DeleteFunc(packages, func(p listed) bool { return p.ImportPath == module+name })
		return append(packages, listed{ImportPath: module + name, Imports: imports})
	}
	want(t, rules.violations(with("beside")))
	want(t, rules.violations(with("low", module+"high")), "low imports high, which is not in a row above")
	want(t, rules.violations(with("low", module+"beside")), "low imports beside, which is not in a row above")
	want(t, rules.violations(with("new")), "new has no row")
	want(t, rules.violations(with("high", module+"middle")), "may not depend on low: high → middle → low")
	want(t, rules.violations(with("high", module+"window")), "may not use cgo: high → window → example.org/gl")
	rules.apart = [][2]string{{"renamed", "low"}}
	want(t, rules.violations(with("beside")), "names renamed, but there is no such package")
}
