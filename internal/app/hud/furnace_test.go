package hud

import (
	"fmt"
	"slices"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
)

func firingFor(made string) int {
	return slices.IndexFunc(game.BuiltIn().Firings(), func(r game.Recipe) bool { return r.Makes.Item == made })
}

func some(count uint8, item string) game.Stack { return game.Stack{Item: item, Count: count} }

func TestOneClickLoadsAFurnaceAndAnotherEmptiesIt(t *testing.T) {
	r := newRig(t, game.Survival)
	r.give("iron_ore", 9)
	r.give("coal", 5)
	r.setBlock(ahead, "furnace")
	r.Press("E")
	r.wantShown("at a furnace", false)
	r.Click(searchBox)
	r.Write("iron ingot")
	r.wantShown("in a furnace", true)
	r.Press(ui.Escape)

	r.lookDown()
	r.Press(ui.MouseRight)
	r.Sees("Put in something")
	r.Click(fmt.Sprint("firing ", firingFor("iron_ingot")))
	r.holds(game.FirstChestSlot, "iron_ore", 9)
	r.holds(fuelSlot, "coal", 2)
	r.Sees("Making iron ingots")
	r.Until("saw it burn", func() bool {
		progress, burns := r.firing()
		return burns && progress > 0 && progress < 1
	})
	r.console("tickrate 200")
	r.Sees("Done: take the iron ingots")
	r.Click(slotID(productSlot))
	r.holds(0, "iron_ingot", 9)
}

func TestColdFurnaceSaysWhy(t *testing.T) {
	const fuel, product = game.FuelSlot, game.ProductSlot
	for want, slots := range map[string]game.Chest{
		"Put in something to smelt or cook":   {fuel: some(1, "coal")},
		"It needs fuel: coal, wood or sticks": {some(1, "iron_ore")},
		"No room: take out the gold ingots":   {0: some(1, "iron_ore"), product: some(2, "gold_ingot")},
		"No room: take out the glass":         {0: some(1, "sand"), fuel: some(1, "coal"), product: some(64, "glass")},
		"Add 6 kelp to make dried kelp":       {0: some(3, "terrace:kelp"), fuel: some(1, "coal")},
		"Done: take the iron ingot":           {product: some(1, "iron_ingot")},
	} {
		if got, working := furnaceStatus(game.BuiltIn(), slots); got != want || working {
			t.Errorf("it says %q, want %q", got, want)
		}
	}
}

func TestLoadTakesWhatIsNeededAndBurnsNothingOfValue(t *testing.T) {
	const first, across = game.FirstChestSlot, game.Across
	for _, c := range []struct {
		what, made string
		bag        game.Inventory
		furnace    game.Chest
		want       []stackMove
	}{
		{
			what: "a door and a workbench are spared", made: "glass",
			bag:  game.Inventory{some(3, "sand"), some(1, "door"), some(1, "workbench")},
			want: []stackMove{{0, first, 3}},
		},
		{
			what: "logs are their own fuel", made: "coal",
			bag:  game.Inventory{some(6, "log")},
			want: []stackMove{{0, first, 4}, {0, fuelSlot, 2}},
		},
		{
			what: "planks burn before the logs do", made: "coal",
			bag:  game.Inventory{some(6, "log"), some(9, "planks")},
			want: []stackMove{{0, first, 6}, {1, fuelSlot, 3}},
		},
		{
			what: "two ingredients go in proportion", made: "brick",
			bag:  game.Inventory{some(9, "dirt"), some(9, "sand"), some(9, "coal")},
			want: []stackMove{{0, first, 8}, {1, first + 1, 2}, {2, fuelSlot, 1}},
		},
		{
			what: "other things come out, and the rest is topped up", made: "stone",
			bag:     game.Inventory{some(64, "cobblestone"), some(64, "coal")},
			furnace: game.Chest{some(2, "sand"), some(60, "cobblestone"), {}, {}, some(3, "coal"), some(1, "glass")},
			want:    []stackMove{{first, across, 2}, {productSlot, across, 1}, {0, first + 1, 4}, {1, fuelSlot, 5}},
		},
	} {
		catalogue := game.BuiltIn()
		got := planLoad(catalogue, c.bag, c.furnace, catalogue.Firings()[firingFor(c.made)])
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: the moves are %v, want %v", c.what, got, c.want)
		}
	}
}
