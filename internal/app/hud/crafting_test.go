package hud

import (
	"slices"
	"testing"

	"terrace.example/terrace/game"
)

func TestRecipesThatAPlayerCanGetOnWithComeFirst(t *testing.T) {
	catalogue := game.BuiltIn()
	listed := func(bag game.Inventory, stations ...string) (made []string) {
		for _, i := range listedRecipes(catalogue, &bag, stations, "") {
			made = append(made, spaced(catalogue.Recipes()[i].Makes.Item))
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
