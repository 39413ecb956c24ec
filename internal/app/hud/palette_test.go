package hud

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/terrain"
)

func TestPaletteOffersEveryItemButTheStandInInOneTab(t *testing.T) {
	catalogue, err := game.NewCatalogue(game.Additions{
		Blocks: []game.AddedBlock{{Definition: terrain.Definition{Name: "fence", Shape: terrain.ShapeCube}}},
		Items:  []game.Item{{Name: "pearl"}},
	})
	check(t, err)
	in := map[string][]int{}
	for tab := range tabs {
		for _, name := range offered(catalogue, tab, "") {
			in[name] = append(in[name], tab)
		}
		if _, known := catalogue.Item(tabs[tab].icon); !known {
			t.Errorf("the icon of %s is no item", tabs[tab].label)
		}
	}
	for _, item := range catalogue.Items() {
		if (len(in[item.Name]) == 1) == (item.Name == "stand_in") {
			t.Errorf("%s is in the tabs %v", item.Name, in[item.Name])
		}
	}
	for name, tab := range map[string]int{
		"terrace:fence": woodTab, "fence": modsTab, "pearl": modsTab, "bread": foodTab, "torch": lightsTab,
		"terrace:bow": armsTab, "terrace:shield": armsTab, "terrace:glider": toolsTab, "grain": foodTab,
	} {
		if !slices.Equal(in[name], []int{tab}) {
			t.Errorf("%s is in the tabs %v, want %d", name, in[name], tab)
		}
	}
	if found := offered(catalogue, 0, "fence"); found[0] != "fence" || found[1] != "terrace:fence" {
		t.Errorf("a search finds %v", found)
	}
	for _, search := range []string{"stand_in", "terrace"} {
		if found := offered(catalogue, 0, search); found != nil {
			t.Errorf("%q finds %v", search, found)
		}
	}
}

func TestEachDyeKeepsToAColumn(t *testing.T) {
	const red = 5
	for i, name := range offered(game.BuiltIn(), coloursTab, "") {
		if strings.HasPrefix(spaced(name), "red ") != (i%paletteAcross == red) {
			t.Errorf("%s is in column %d", name, i%paletteAcross)
		}
	}
}

func TestEachWoodHasARowAndEachKindAColumn(t *testing.T) {
	const woods = 12
	all := offered(game.BuiltIn(), woodTab, "")
	for i, name := range all[:woods*woodAcross] {
		wood := strings.TrimSuffix(spaced(all[i-i%woodAcross]), "log")
		if want := wood + spaced(all[i%woodAcross]); spaced(name) != want {
			t.Errorf("%s is where %s should be", name, want)
		}
	}
}

func TestPaintsAreLaidOutWithAShadeToEachRow(t *testing.T) {
	for i, name := range offered(game.BuiltIn(), paintsTab, "") {
		row := i / paletteAcross
		grey := strings.HasPrefix(name, "paint_grey_")
		if grey != (row == 0) || !grey && !strings.HasSuffix(name, fmt.Sprint("_", row)) {
			t.Errorf("%s is in row %d", name, row)
		}
	}
}

func TestSearchPutsAnExactMatchFirstAndTakesEitherSpellingOfGrey(t *testing.T) {
	for search, want := range map[string]string{"Grey Wool": "grey_wool", "wool gray li": "light_grey_wool"} {
		if found := offered(game.BuiltIn(), toolsTab, search); len(found) == 0 || found[0] != want {
			t.Errorf("%q finds %v", search, found)
		}
	}
}

func TestSearchKnowsMinecraftsNamesButPutsOursFirst(t *testing.T) {
	for search, want := range map[string]string{
		"oak planks": "planks", "crafting table": "workbench", "flower pot": "pot", "minecraft": "",
		"dark_oak_fence_gate": "dark_gate", "netherr": "cinder", "grass": "grass", "gray wool": "grey_wool",
	} {
		found := append(offered(game.BuiltIn(), toolsTab, search), "")
		if game.BuiltIn().ShortName(found[0]) != want {
			t.Errorf("%q finds %v", search, found)
		}
	}
	listed := listedRecipes(game.BuiltIn(), new(game.Inventory), nil, everyShelf, "crafting table")
	if len(listed) == 0 || listed[0].Makes.Item != "workbench" {
		t.Errorf("a crafting table finds the recipes %v", listed)
	}
}

func TestPaletteGivesByClicksByDigitsAndOnClosing(t *testing.T) {
	r := newRig(t, game.Creative)
	has := func(slot game.Slot, item string) {
		t.Helper()
		r.Until("had "+item, func() bool { return r.state.Inventory[slot].Item == item })
	}
	r.Press("E")
	r.Click("Paints", "paint_red_1", slotID(2))
	has(2, "paint_red_1")
	r.Point("paint_red_2")
	r.Hold("4")
	r.Write("4") // the same key, which must not go into the search
	has(3, "paint_red_2")
	r.Click(slotID(2), "paint_red_1") // puts it back
	has(2, "")
	r.Click("paint_red_3")
	r.Press(ui.Escape)
	has(0, "paint_red_3")
	r.Press("E")
	if !r.Has("paint_red_3") {
		t.Error("the palette did not open as it was left")
	}
}

func TestDigitOverAFoundItemTakesItUnlessItIsPartOfAName(t *testing.T) {
	r := newRig(t, game.Creative)
	digit := func(key string) {
		r.Hold(ui.Key(key))
		r.Write(key)
		r.Release(ui.Key(key))
	}
	r.Press("E")
	r.Write("paint red ")
	r.Point("paint_red_1")
	digit("3")
	if r.Has("paint_red_1") {
		t.Error("the first digit did not go into the search")
	}
	r.Point("paint_red_3")
	digit("4")
	r.Until("had it", func() bool { return r.state.Inventory[3].Item == "paint_red_3" })
	if !r.Has("paint_red_3") || r.state.Inventory[2].Item == "paint_red_1" {
		t.Errorf("a digit did both things: the hotbar has %v, and the screen says %s", r.state.Inventory[:4], r.Frame())
	}
}

func TestIconsOfATabAppearARowAtATime(t *testing.T) {
	r := newRig(t, game.Creative)
	c := &paletteScreen{carrier: carrier{play: r.play}, pictured: map[string]bool{}}
	var counts []int
	c.open(func() ui.Rect {
		panel := c.draw()
		counts = append(counts, len(c.pictured))
		return panel
	}, nil)
	r.Until("drew every icon", func() bool { return c.offers != nil && len(c.pictured) == len(c.offers) })
	if counts[0] != maxNewIcons || counts[1] != 2*maxNewIcons {
		t.Errorf("the passes showed %v icons", counts)
	}
}
