package mods

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"terrace.example/terrace/internal/testkit/golden"
	"terrace.example/terrace/internal/world/manual"
)

func TestTheReferenceIsTheAPI(t *testing.T) {
	var table strings.Builder
	table.WriteString("\n## Rates\n\nEach mod may leave this much work to the server. " +
		"[Past a rate](lua.md#limits), its calls wait.\n\n| work | at once | then, a second |\n|---|---|---|\n")
	for _, r := range rates {
		fmt.Fprintf(&table, "| %s | %s | %s |\n", r.what, grouped(r.burst), grouped(r.amount))
	}
	golden.CheckSection(t, "../../../docs/mod-api.md", "\n"+manual.Reference(Library, Manual())+table.String())
}

// grouped writes a number with commas between its thousands.
func grouped(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

func TestEverythingInTheAPIIsDescribedOnce(t *testing.T) {
	named, known := map[string]bool{}, "any boolean false fun function integer nil number string table true"
	var types []string
	describe := func(name, text string) {
		if text == "" || named[name] {
			t.Errorf("%s has no description, or is there twice", name)
		}
		named[name] = true
	}
	for _, section := range Manual() {
		for _, f := range section.Functions {
			describe(f.Name+"()", f.Does)
			types = append(types, f.Takes, f.Gives)
		}
		for _, e := range section.Events {
			describe("the event "+e.Name, e.When)
			types = append(types, e.Takes)
		}
		for _, r := range section.Records {
			known += " " + r.Name
			for _, f := range r.Fields {
				describe(r.Name+"."+f.Name, f.Means)
				types = append(types, f.Type)
			}
		}
	}
	namesAndWords := regexp.MustCompile(`"[^"]*"|\w+\??:`)
	for _, text := range types {
		types := namesAndWords.ReplaceAllString(text, "")
		for _, word := range regexp.MustCompile(`[A-Za-z]\w*`).FindAllString(types, -1) {
			if !strings.Contains(" "+known+" ", " "+word+" ") {
				t.Errorf("%s names the unknown type %s", text, word)
			}
		}
	}
}

// The tutorial's pieces of Lua make up one script, and its manifest is the first piece of TOML.
func TestTheTutorialsModLoads(t *testing.T) {
	page, err := os.ReadFile("../../../docs/modding.md")
	if err != nil {
		t.Fatal(err)
	}
	pieces := func(language string) (found []string) {
		for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllSubmatch(page, -1) {
			found = append(found, string(match[1]))
		}
		return found
	}
	files := map[string]string{"bell/init.lua": strings.Join(pieces("lua"), "\n"), "bell/mod.toml": pieces("toml")[0]}
	for _, name := range []string{"money/init.lua", "money/mod.toml"} {
		text, err := os.ReadFile("../../../examples/mods/" + name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = string(text)
	}
	set := Start(readFolder(t, files), nil)
	if _, err := set.Catalogue().ItemNamed("gong"); err != nil || len(set.Flaws()) > 0 {
		t.Error(err, set.Flaws())
	}
}
