package hud

import (
	"fmt"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
)

func TestStacksAreMovedSplitAndThrownWithThePointer(t *testing.T) {
	r := newRig(t, game.Survival)
	r.give("dirt", 9)
	r.Press("E")
	r.Point(slotID(0))
	r.wantShown("Dirt", true)

	r.Click(slotID(0), slotID(10))
	r.holds(10, "dirt", 9)

	r.Press(ui.MouseRight) // takes the greater half
	r.Point(slotID(11))
	r.Press(ui.MouseRight) // puts one down
	r.Click(slotID(12))
	r.holds(10, "dirt", 4)
	r.holds(11, "dirt", 1)
	r.holds(12, "dirt", 4)

	r.Hold(ui.MouseLeft)
	r.Point(slotID(13))
	r.Release(ui.MouseLeft)
	r.holds(13, "dirt", 4)

	r.Press("5")
	r.holds(4, "dirt", 4)

	r.Click(slotID(10))
	r.deck.MovePointer(1, 1)
	r.Press(ui.MouseLeft)
	r.holds(10, "", 0)
}

func TestStackOnThePointerStaysInItsSlotWhenTheScreenCloses(t *testing.T) {
	r := newRig(t, game.Survival)
	r.give("dirt", 9)
	r.Press("E")
	r.Click(slotID(0))
	r.Press("E")
	r.give("log", 1) // by its answer, the server has done all that came before
	r.holds(0, "dirt", 9)
	r.wantShown("Crafting", false)
}

func TestChestOpensTakesAStackAndClosesWhenItIsGone(t *testing.T) {
	r := newRig(t, game.Survival)
	r.give("dirt", 9)
	r.setBlock(ahead, "chest")
	r.lookDown()
	r.Press(ui.MouseRight)
	r.Sees("Chest")
	r.Point(slotID(0))
	r.deck.Handle(ui.Event{Kind: ui.Press, Key: ui.MouseLeft, Shift: true})
	r.holds(game.FirstChestSlot, "dirt", 9)
	r.Press(ui.Escape)
	r.Until("told the server", func() bool { return !r.state.ChestOpen })
	r.Press(ui.MouseRight)
	r.Sees("Chest")
	r.setBlock(ahead, "air")
	r.Until("closed the screen", r.deck.Captures)
}

func TestRecipeIsFoundAndMadeOnceOrWithShiftAsOftenAsPossible(t *testing.T) {
	r := newRig(t, game.Survival)
	r.Press("E")
	r.give("log", 3)
	i, err := r.state.Catalogue.RecipeFor("planks", &r.state.Inventory, nil)
	check(t, err)
	recipe, each := fmt.Sprint("recipe ", i), int(r.state.Catalogue.Recipes()[i].Makes.Count)
	r.Click(searchBox)
	r.Write("planks")
	r.wantShown("Torch", false)
	r.Click(recipe)
	r.holds(1, "planks", each)
	r.Hold(ui.MouseLeft)
	r.deck.Handle(ui.Event{Kind: ui.Release, Key: ui.MouseLeft, Shift: true})
	r.holds(1, "planks", 3*each)
	if !r.Heard(display.Crafted) {
		t.Error("crafting made no sound")
	}
}

func TestUsingAStationOpensItsRecipes(t *testing.T) {
	r := newRig(t, game.Survival)
	r.setBlock(ahead, "workbench")
	r.lookDown()
	r.Press(ui.MouseRight)
	r.wantShown("at a workbench", true)
}
