package hud

import (
	"fmt"
	"slices"
	"testing"

	"terrace.example/terrace/game"
)

func TestRecipesThatAPlayerCanGetOnWithComeFirst(t *testing.T) {
	catalogue := game.BuiltIn()
	listed := func(bag game.Inventory, stations ...string) (made []string) {
		for _, row := range listedRecipes(catalogue, &bag, stations, everyShelf, "") {
			made = append(made, spaced(row.Makes.Item))
		}
		return made
	}
	for _, c := range []struct {
		made   []string
		item   string
		within int
	}{
		{listed(game.Inventory{}), "planks", 1},
		{listed(game.Inventory{{Item: "planks", Count: 4}}), "workbench", 2},
		{listed(game.Inventory{{Item: "planks", Count: 4}}), "wood pickaxe", 3},
		{listed(game.Inventory{{Item: "planks", Count: 9}, {Item: "stick", Count: 2}}, "workbench"), "wood pickaxe", 3},
		{listed(game.Inventory{{Item: "wool", Count: 1}}), "white carpet", 20},
	} {
		if len(c.made) != len(catalogue.Recipes()) || !slices.Contains(c.made[:c.within], c.item) {
			t.Errorf("%s is not among the first %d: %v", c.item, c.within, c.made[:c.within])
		}
	}
}

func TestWhatARecipeLeadsToAppearsBelowThePointerWhileItsOwnRowKeepsStill(t *testing.T) {
	r := newRig(t, game.Survival)
	r.give("log", 1)
	r.Press("E")
	number, err := r.state.Catalogue.RecipeFor("planks", &r.state.Inventory, nil)
	check(t, err)
	planks := fmt.Sprint("recipe ", number)
	_, before := r.Middle(planks)
	r.wantShown("Workbench", false)
	r.Click(planks)
	r.Sees("Workbench")
	if _, after := r.Middle(planks); after != before {
		t.Errorf("the row under the pointer moved from %v to %v", before, after)
	}
}

func TestShelvesAndSearchFindTheGear(t *testing.T) {
	for _, c := range []struct {
		on           shelf
		search, item string
		within       int
	}{
		{toolsShelf, "", "boat", 30},
		{armsShelf, "", "shield", 6},
		{foodShelf, "", "stew", 6},
		{homeShelf, "", "furnace", 4},
		{homeShelf, "", "white bed", 30},
		{blocksShelf, "armour", "copper helmet", 1},
		{everyShelf, "iron chestplate", "iron breastplate", 1},
		{everyShelf, "wooden hoe", "wood hoe", 1},
		{everyShelf, "feather", "arrow", 1},
	} {
		rows := listedRecipes(game.BuiltIn(), &game.Inventory{}, nil, c.on, c.search)
		at := slices.IndexFunc(rows, func(row recipeRow) bool { return spaced(row.Makes.Item) == c.item })
		if at < 0 || at >= c.within {
			t.Errorf("%s is at %d under %s, with the search %q", c.item, at, shelfLabels[c.on], c.search)
		}
	}
}
