package listing

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/terrain"
)

func TestPaletteOffersEveryItemButTheStandInInOneTab(t *testing.T) {
	catalogue, err := game.NewCatalogue(game.Additions{
		Blocks: []game.AddedBlock{{Definition: terrain.Definition{Name: "fence", Shape: terrain.ShapeCube}}},
		Items:  []game.Item{{Name: "pearl"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	in := map[string][]int{}
	for tab := range Tabs {
		for _, name := range Items(catalogue, tab, "") {
			in[name] = append(in[name], tab)
		}
		if _, known := catalogue.Item(Tabs[tab].Icon); !known {
			t.Errorf("the icon of %s is no item", Tabs[tab].Label)
		}
	}
	for _, item := range catalogue.Items() {
		if (len(in[item.Name]) == 1) == (item.Name == "stand_in") {
			t.Errorf("%s is in the tabs %v", item.Name, in[item.Name])
		}
	}
	for name, tab := range map[string]int{
		"terrace:fence": WoodTab, "fence": ModsTab, "pearl": ModsTab, "bread": FoodTab, "torch": LightsTab,
		"terrace:bow": ArmsTab, "terrace:shield": ArmsTab, "terrace:glider": ToolsTab, "grain": FoodTab,
	} {
		if !slices.Equal(in[name], []int{tab}) {
			t.Errorf("%s is in the tabs %v, want %d", name, in[name], tab)
		}
	}
	if found := Items(catalogue, 0, "fence"); found[0] != "fence" || found[1] != "terrace:fence" {
		t.Errorf("a search finds %v", found)
	}
	for _, search := range []string{"stand_in", "terrace"} {
		if found := Items(catalogue, 0, search); found != nil {
			t.Errorf("%q finds %v", search, found)
		}
	}
}

func TestEachDyeKeepsToAColumn(t *testing.T) {
	const red = 5
	for i, name := range Items(game.BuiltIn(), ColoursTab, "") {
		if strings.HasPrefix(words.Name(name), "red ") != (i%Across == red) {
			t.Errorf("%s is in column %d", name, i%Across)
		}
	}
}

func TestEachWoodHasARowAndEachKindAColumn(t *testing.T) {
	const woods = 12
	all := Items(game.BuiltIn(), WoodTab, "")
	for i, name := range all[:woods*WoodAcross] {
		wood := strings.TrimSuffix(words.Name(all[i-i%WoodAcross]), "log")
		if want := wood + words.Name(all[i%WoodAcross]); words.Name(name) != want {
			t.Errorf("%s is where %s should be", name, want)
		}
	}
}

func TestPaintsAreLaidOutWithAShadeToEachRow(t *testing.T) {
	for i, name := range Items(game.BuiltIn(), PaintsTab, "") {
		row := i / Across
		grey := strings.HasPrefix(name, "paint_grey_")
		if grey != (row == 0) || !grey && !strings.HasSuffix(name, fmt.Sprint("_", row)) {
			t.Errorf("%s is in row %d", name, row)
		}
	}
}

func TestSearchPutsAnExactMatchFirstAndTakesEitherSpellingOfGrey(t *testing.T) {
	for search, want := range map[string]string{"Grey Wool": "grey_wool", "wool gray li": "light_grey_wool"} {
		if found := Items(game.BuiltIn(), ToolsTab, search); len(found) == 0 || found[0] != want {
			t.Errorf("%q finds %v", search, found)
		}
	}
}

func TestSearchKnowsMinecraftsNamesButPutsOursFirst(t *testing.T) {
	for search, want := range map[string]string{
		"oak planks": "planks", "crafting table": "workbench", "flower pot": "pot", "minecraft": "",
		"dark_oak_fence_gate": "dark_gate", "netherr": "cinder", "grass": "grass", "gray wool": "grey_wool",
	} {
		found := append(Items(game.BuiltIn(), ToolsTab, search), "")
		if game.BuiltIn().ShortName(found[0]) != want {
			t.Errorf("%q finds %v", search, found)
		}
	}
	listed := Recipes(game.BuiltIn(), new(game.Inventory), nil, EveryShelf, "crafting table")
	if len(listed) == 0 || listed[0].Makes.Item != "workbench" {
		t.Errorf("a crafting table finds the recipes %v", listed)
	}
}

func BenchmarkPaletteSearch(b *testing.B) {
	for b.Loop() {
		Items(game.BuiltIn(), GroundTab, "s")
	}
}
