package mods

import (
	"regexp"
	"strings"
	"testing"

	"terrace.example/terrace/terrain"
)

// sampleArguments returns arguments of the types that a function takes, with one word for every string.
func sampleArguments(takes, word string) string {
	takes = regexp.MustCompile(`\([^)]*\)|<[^>]*>`).ReplaceAllString(takes, "")
	var args []string
	for _, parameter := range regexp.MustCompile(`\w+\??: ([^,]+)`).FindAllStringSubmatch(takes, -1) {
		switch kind := parameter[1]; {
		case strings.HasPrefix(kind, "string"):
			args = append(args, `"`+word+`"`)
		case strings.HasPrefix(kind, `"`):
			args = append(args, strings.Split(kind, "|")[0])
		case strings.HasPrefix(kind, "fun"):
			args = append(args, "print")
		case strings.HasPrefix(kind, "number"), strings.HasPrefix(kind, "integer"), kind == "any":
			args = append(args, "1")
		default:
			args = append(args, "{}")
		}
	}
	return strings.Join(args, ", ")
}

// A function that asks this test's world about more than a block panics, and no pcall catches that.
func TestNoFunctionAsksTheWorldWhileAModLoads(t *testing.T) {
	var calls strings.Builder
	for _, section := range Manual() {
		for _, f := range section.Functions {
			for _, word := range []string{"stone", "*", "cow"} {
				args := sampleArguments(f.Takes, word)
				calls.WriteString("pcall(function() terrace." + f.Name + "(" + args + ") end)\n")
			}
		}
	}
	for name, scripts := range map[string][2]string{
		"by itself":   {calls.String(), ""},
		"for another": {"terrace.export{help = function() " + calls.String() + " end}", `terrace.use("a").help()`},
	} {
		sources := readFolder(t, map[string]string{
			"a/init.lua": scripts[0], "b/init.lua": scripts[1], "b/mod.toml": "depends = ['a']",
		})
		for _, flaw := range Start(sources, unloaded{}).Flaws() {
			t.Errorf("%s: %s", name, flaw)
		}
	}
}

// unloaded is a world that can say only that it has no blocks yet.
type unloaded struct{ World }

func (unloaded) Block(terrain.BlockPos) (terrain.Block, bool) { return terrain.Air, false }
