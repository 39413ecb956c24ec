package mods

import (
	"os"
	"regexp"
	"slices"
	"testing"
)

func TestDocsHaveExactlyTheAPI(t *testing.T) {
	text, err := os.ReadFile("../../../docs/modding.md")
	if err != nil {
		t.Fatal(err)
	}
	var documented, offered []string
	for _, match := range regexp.MustCompile("(?m)^\\| `terrace\\.(\\w+)").FindAllSubmatch(text, -1) {
		documented = append(documented, string(match[1]))
	}
	for _, f := range new(mod).api() {
		offered = append(offered, f.Name)
	}
	if !slices.Equal(slices.Sorted(slices.Values(documented)), slices.Sorted(slices.Values(offered))) {
		t.Errorf("the docs have %v, and mods have %v", documented, offered)
	}
	fields := slices.Concat(blockFields, itemFields, recipeFields, commandFields)
	choices := slices.Concat(shapeNames, materialNames, toolNames[1:], tierNames[1:], kindNames[:])
	for _, word := range slices.Concat(fields, choices) {
		if !regexp.MustCompile("[` \"]" + word + "[` \"]").Match(text) {
			t.Errorf("the docs lack %q", word)
		}
	}
	examples := regexp.MustCompile("(?s)```lua\n(.*?)```").FindAllSubmatch(text, -1)
	for _, example := range examples {
		source := Source{Name: "example", Files: map[string]string{"init.lua": string(example[1])}}
		if status := Start([]Source{source}, nil).Statuses()[0]; status.Fault != "" {
			t.Error(status.Fault)
		}
	}
	if len(examples) == 0 {
		t.Error("the docs have no example")
	}
}
