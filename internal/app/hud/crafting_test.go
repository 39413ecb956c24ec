package hud

import (
	"fmt"
	"testing"

	"terrace.example/terrace/game"
)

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
