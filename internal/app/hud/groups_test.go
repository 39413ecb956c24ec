package hud

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/listing"
)

func TestRecipeOfAGroupCountsAndShowsTheMembersThatAreCarried(t *testing.T) {
	const planks = game.GroupPrefix + "planks"
	recipe := game.Recipe{Makes: game.Amount{Item: "bead", Count: 1}, From: []game.Amount{{Item: planks, Count: 3}}}
	catalogue, err := game.NewCatalogue(game.Additions{
		Items: []game.Item{{Name: "bead"}}, Recipes: []game.Recipe{recipe},
	})
	check(t, err)
	bag := game.Inventory{{Item: "dark_planks", Count: 1}, {Item: "birch_planks", Count: 1}}
	row := listing.Recipes(catalogue, &bag, nil, listing.EveryShelf, "bead")[0]
	if why := whyNot(catalogue, &bag, row, nil); why == nil || why.Error() != "you still need 1 of any planks" {
		t.Errorf("with two planks it says %v", why)
	}
	if shown := listing.ExampleOf(catalogue, planks, bag[:]); shown != "dark_planks" {
		t.Errorf("the group is shown as %s", shown)
	}
	bag[1].Count++
	check(t, whyNot(catalogue, &bag, row, nil))
}
