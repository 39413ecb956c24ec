package game

import (
	"image/color"
	"reflect"
	"testing"

	"terrace.example/terrace/terrain"
)

func TestRecipeTakesAnyMixtureOfAGroupAndSparesWhatElseItNeeds(t *testing.T) {
	wood := []Amount{{"group:wood", 2}, {"group:planks", 3}, {"birch_planks", 1}}
	c := catalogueWith(t, Additions{Recipes: []Recipe{{Makes: Amount{"chest", 1}, From: wood}}})
	recipe := len(c.Recipes()) - 1
	bag := Inventory{{"log", 2, 0}, {"planks", 1, 0}, {"dark_planks", 1, 0}, {"birch_planks", 1, 0}}
	before := bag
	refused(t, c.Craft(&bag, recipe, nil), "takes 3 of any planks, and you have 2")
	if bag != before {
		t.Errorf("a refusal left %v", bag)
	}
	bag[1].Count++
	if err := c.Craft(&bag, recipe, nil); err != nil || bag != (Inventory{{"chest", 1, 0}}) {
		t.Errorf("it left %v: %v", bag, err)
	}
}

func TestRecipeRefusesAGroupThatItCannotUse(t *testing.T) {
	stick, planks := Amount{"stick", 1}, Amount{"group:planks", 1}
	refused(t, new(Additions).AddRecipe(Recipe{planks, []Amount{stick}, ""}), "cannot make")
	refused(t, new(Additions).AddRecipe(Recipe{stick, []Amount{planks}, furnace}), "furnace cannot take")
	refused(t, new(Additions).AddRecipe(Recipe{stick, []Amount{{"group:gems", 1}}, ""}), "has no members")
}

func TestRestoringAdditionsTakesBackNamesGroupsAndThePreview(t *testing.T) {
	var a Additions
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(a.AddItem(Item{Name: "kept"}))
	_, err := a.Preview()
	check(err)
	before := a
	check(a.AddItem(Item{Name: "pearl", Groups: []string{"gems"}}))
	_, err = a.Preview()
	check(err)

	a = before
	check(a.AddItem(Item{Name: "other"}))
	refused(t, a.AddRecipe(Recipe{Amount{"kept", 1}, []Amount{{"group:gems", 1}}, ""}), "has no members")
	check(a.AddBlock(cube("pearl")))
	c, err := a.Preview()
	check(err)
	if pearl, _ := c.Item("pearl"); pearl.Block == terrain.Air || c.Group("gems") != nil || !c.has("other") {
		t.Errorf("the pearl is %+v, and the gems %v", pearl, c.Group("gems"))
	}
}

func TestItemThatTakesAStationsNameIsRefused(t *testing.T) {
	var a Additions
	_ = a.AddRecipe(Recipe{Amount{"stick", 1}, []Amount{{"coal", 1}}, "barrel"})
	_ = a.AddItem(Item{Name: "barrel"})
	refused(t, a.Check(), `"barrel" is none`)
}

func TestDropsComeByStateAndByLuckAndNeedTheirTool(t *testing.T) {
	crop := cube("crop")
	crop.Needs, crop.States = Stone, []AddedState{
		{Variant: terrain.Variant{Name: "bare"}, Drops: []Drop{}},
		{Variant: terrain.Variant{Name: "plain"}},
		{Variant: terrain.Variant{Name: "ripe"}, Drops: []Drop{
			{"carrot", 1, 3, Certain}, {"coal", 2, 2, Certain / 4}, {"iron_axe", 2, 2, Certain},
		}},
	}
	c := catalogueWith(t, Additions{Blocks: []AddedBlock{crop}})
	drops := func(name, with string, luck uint64) []Stack {
		b, _ := c.FindBlock(name)
		return c.Drops(b, with, luck, 0)
	}
	const tool, digs = "iron_pickaxe", 2000
	plain := drops("crop:plain", tool, 1)
	if drops("crop", tool, 1) != nil || drops("crop:ripe", "", 1) != nil || plain[0].Item != "crop" {
		t.Error("a state gives what it should not")
	}
	seen := map[Stack]int{}
	for luck := range uint64(digs) {
		for _, stack := range drops("crop:ripe", tool, luck) {
			seen[stack]++
		}
	}
	const carrot = "terrace:carrot"
	for stack, want := range map[Stack]int{
		{carrot, 1, 0}: digs / 3, {carrot, 2, 0}: digs / 3, {carrot, 3, 0}: digs / 3,
		{"coal", 2, 0}: digs / 4, {"iron_axe", 1, 0}: 2 * digs,
	} {
		if got := seen[stack]; got < want*9/10 || got > want*11/10 || len(seen) != 5 {
			t.Errorf("%v came %d times, want about %d, among %v", stack, got, want, seen)
		}
	}
}

func TestStatesTexturesAndGroupsComeBackFromTheTables(t *testing.T) {
	steps := cube("steps")
	steps.Form, steps.Groups = "stairs", []string{"odd"}
	for i, name := range []string{"dull", "bright"} {
		state := AddedState{Variant: terrain.Variant{Name: name}}
		state.Textures[1+2*i] = flat(TextureSize, color.NRGBA{R: uint8(200 * i), A: 255})
		steps.States = append(steps.States, state)
	}
	want := catalogueWith(t, Additions{Blocks: []AddedBlock{steps}})
	tables := want.Tables(false)
	got, _, err := tables.Catalogue()
	if err != nil || !reflect.DeepEqual(got.variants, want.variants) || !reflect.DeepEqual(got.groups, want.groups) {
		t.Errorf("the catalogue changed: %v", err)
	}
	sent := 0
	for _, row := range tables.Blocks {
		sent += min(len(row.Textures[1])+len(row.Front), 1)
	}
	if b, _ := got.FindBlock("steps:bright,east"); sent != 2 || b.String() != "steps:east,bright" {
		t.Errorf("%d rows have a texture, and a bright one to the east is %v", sent, b)
	}
}
