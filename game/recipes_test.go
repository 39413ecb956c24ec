package game

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/terrain"
)

func named(t testing.TB, name string) terrain.Block {
	t.Helper()
	b, err := BuiltIn().BlockNamed(name)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestEveryRecipeTurnsExactlyItsIngredientsIntoItsItem(t *testing.T) {
	c := BuiltIn()
	for i, r := range c.Recipes() {
		var bag Inventory
		for _, need := range r.From {
			c.Add(bag[:], stack(need.Item, need.Count))
		}
		err := c.Craft(&bag, i, []string{r.Station})
		if err != nil || bag != (Inventory{stack(r.Makes.Item, r.Makes.Count)}) {
			t.Errorf("%v left %v: %v", r, bag[:4], err)
		}
		for _, amount := range append([]Amount{r.Makes}, r.From...) {
			if _, known := c.Item(amount.Item); !known {
				t.Errorf("%v names %s, which is no item", r, amount.Item)
			}
		}
	}
}

func TestRefusedCraftSaysWhyAndChangesNothing(t *testing.T) {
	c := BuiltIn()
	pickaxe := slices.IndexFunc(c.Recipes(), func(r Recipe) bool { return r.Makes.Item == "wood_pickaxe" })
	var full Inventory
	for i := range full {
		full[i] = stack([]string{"planks", "stick"}[i%2], MaxStack)
	}
	for want, try := range map[string]struct {
		bag      Inventory
		recipe   int
		stations []string
	}{
		"2 sticks, and you have 1": {Inventory{stack("planks", 3), stack("stick", 1)}, pickaxe, nil},
		"near a workbench":         {Inventory{stack("planks", 3), stack("stick", 2)}, pickaxe, []string{furnace}},
		ErrFull.Error():            {full, pickaxe, []string{workbench}},
		"no recipe -1":             {full, -1, nil},
		"no recipe":                {full, len(c.Recipes()), nil},
	} {
		bag := try.bag
		refused(t, c.Craft(&bag, try.recipe, try.stations), want)
		if bag != try.bag {
			t.Errorf("after %q the inventory is %v", want, bag)
		}
	}
	if err := c.CanCraft(&full, pickaxe, []string{workbench}); !errors.Is(err, ErrFull) {
		t.Errorf("got %v", err)
	}
}

func TestRecipeForFindsTheOneThatCanBeMadeAndMakesNothing(t *testing.T) {
	c, bag := BuiltIn(), Inventory{stack("birch_log", 1)}
	i, err := c.RecipeFor("planks", &bag, nil)
	if err != nil || c.Recipes()[i].From[0].Item != "birch_log" || bag[0] != stack("birch_log", 1) {
		t.Errorf("got %v, leaving %v: %v", c.Recipes()[i], bag[0], err)
	}
	_, err = c.RecipeFor("planks", new(Inventory), nil)
	refused(t, err, "takes 1 log")
	_, err = c.RecipeFor("apple", &bag, nil)
	refused(t, err, "no recipe makes")
}

func TestStationsCountOnlyWithinReach(t *testing.T) {
	feet := terrain.BlockPos{X: 100, Y: -5, Z: 7}
	world := map[terrain.BlockPos]terrain.Block{
		feet.Offset(stationReach, -stationReach, stationReach): named(t, workbench),
		feet.Offset(0, 0, -stationReach-1):                     named(t, furnace),
		feet.Offset(1, 0, 0):                                   named(t, "chest"),
	}
	got := BuiltIn().Stations(feet, func(at terrain.BlockPos) terrain.Block { return world[at] })
	if !slices.Equal(got, []string{workbench}) {
		t.Errorf("got %v", got)
	}
}

func TestHillsOffersAllThatAHouseTakes(t *testing.T) {
	c, had := BuiltIn(), map[string]bool{}
	for _, item := range []string{
		"log", "birch_log", "dirt", "sand", "gravel", "snow", "cobblestone", "coal", "iron_ore", "copper_ore",
		"gold_ore", "poppy", "buttercup", "cornflower", "cactus", "sapling", "grain", "wool", "raw_mutton",
	} {
		had[item] = true
	}
	for before := 0; before != len(had); {
		before = len(had)
		for _, r := range c.Recipes() {
			if !slices.ContainsFunc(r.From, func(a Amount) bool { return !had[a.Item] }) {
				had[r.Makes.Item] = true
			}
		}
	}
	for _, name := range []string{
		"fence", "birch_gate", "pane", "cyan_pane", "sign", "red_bed", "trapdoor", "lantern", "white_carpet", "chain",
		"mossy_stone_brick_wall", "rail", "red_flower_pot", "button", "lever", "plate", "snow_layer", "pink_concrete",
	} {
		if !had[named(t, name).Item()] {
			t.Errorf("%s cannot be made", name)
		}
	}
}

func TestEveryLogThatGrowsGivesPlainPlanksAndEveryOreHasAUse(t *testing.T) {
	c := BuiltIn()
	for _, name := range canvas.Names() {
		b := named(t, name)
		gives := c.Yield(b, "iron_pickaxe", 0)
		bag := Inventory{{Item: gives, Count: 1}}
		if _, err := c.RecipeFor("planks", &bag, nil); err != nil && strings.HasSuffix(b.Info().Name, "log") {
			t.Errorf("%s gives no planks: %v", name, err)
		}
		takesIt := func(r Recipe) bool { return r.From[0].Item == gives }
		if strings.HasSuffix(name, "_ore") && !slices.ContainsFunc(c.Recipes(), takesIt) {
			t.Errorf("nothing is made from %s", name)
		}
	}
}
