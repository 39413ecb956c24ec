package listing

import (
	"slices"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/words"
)

func TestRecipesThatAPlayerCanGetOnWithComeFirst(t *testing.T) {
	catalogue := game.BuiltIn()
	listed := func(bag game.Inventory, stations ...string) (made []string) {
		for _, row := range Recipes(catalogue, &bag, stations, EveryShelf, "") {
			made = append(made, words.Name(row.Makes.Item))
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

func TestShelvesAndSearchFindTheGear(t *testing.T) {
	for _, c := range []struct {
		on           Shelf
		search, item string
		within       int
	}{
		{ToolsShelf, "", "boat", 30},
		{ArmsShelf, "", "shield", 6},
		{FoodShelf, "", "stew", 6},
		{HomeShelf, "", "furnace", 4},
		{HomeShelf, "", "white bed", 30},
		{BlocksShelf, "armour", "copper helmet", 1},
		{EveryShelf, "iron chestplate", "iron breastplate", 1},
		{EveryShelf, "wooden hoe", "wood hoe", 1},
		{EveryShelf, "feather", "arrow", 1},
	} {
		rows := Recipes(game.BuiltIn(), &game.Inventory{}, nil, c.on, c.search)
		at := slices.IndexFunc(rows, func(row Row) bool { return words.Name(row.Makes.Item) == c.item })
		if at < 0 || at >= c.within {
			t.Errorf("%s is at %d under %s, with the search %q", c.item, at, ShelfLabels[c.on], c.search)
		}
	}
}

func BenchmarkListingRecipes(b *testing.B) {
	bag := game.Inventory{{Item: "planks", Count: 9}, {Item: "wool", Count: 2}, {Item: "cobblestone", Count: 9}}
	for b.Loop() {
		Recipes(game.BuiltIn(), &bag, []string{"workbench"}, EveryShelf, "")
	}
}
