package game

import "testing"

func TestFiringMakesAsMuchAsItsFuelIsGoodFor(t *testing.T) {
	for name, c := range map[string]struct{ before, after Chest }{
		"a few of a recipe for eight": {
			Chest{stack("cobblestone", 3), FuelSlot: stack("coal", 2)},
			Chest{FuelSlot: stack("coal", 1), ProductSlot: stack("stone", 3)},
		},
		"by planks": {
			Chest{2: stack("sand", 5), FuelSlot: stack("planks", 1)},
			Chest{2: stack("sand", 3), ProductSlot: stack("glass", 2)},
		},
		"the recipe with the most ingredients": {
			Chest{stack("sand", 1), stack("dirt", 5), FuelSlot: stack("coal", 1)},
			Chest{1: stack("dirt", 1), ProductSlot: stack("brick", 4)},
		},
		"as far as there is room": {
			Chest{stack("iron_ore", 8), FuelSlot: stack("coal", 1), ProductSlot: stack("iron_ingot", 62)},
			Chest{stack("iron_ore", 6), ProductSlot: stack("iron_ingot", 64)},
		},
	} {
		if slots := c.before; !BuiltIn().Fire(&slots) || slots != c.after {
			t.Errorf("%s: got %v", name, slots)
		}
	}
}

func TestFurnaceThatCanMakeNothingBurnsNothing(t *testing.T) {
	for _, before := range []Chest{
		{stack("iron_ore", 1)},
		{FuelSlot: stack("coal", 1)},
		{stack("iron_ore", 1), FuelSlot: stack("stone", 1)},
		{stack("iron_ore", 1), FuelSlot: stack("coal", 1), ProductSlot: stack("glass", 1)},
	} {
		if slots := before; BuiltIn().Fire(&slots) || slots != before {
			t.Errorf("%v became %v", before, slots)
		}
	}
}

func TestEveryFiringCanBeMadeFromItsOwnIngredients(t *testing.T) {
	c := BuiltIn()
	for _, r := range c.Firings() {
		slots := Chest{FuelSlot: stack("stick", 1)}
		for i, need := range r.From {
			slots[i] = Stack{Item: need.Item, Count: need.Count}
		}
		if !c.Fire(&slots) || slots[ProductSlot].Item != r.Makes.Item {
			t.Errorf("%v makes %v, and not %v", r.From, slots[ProductSlot], r.Makes)
		}
	}
}

func TestModsRecipeThatIsMadeOfCoalStillTakesItInAFurnace(t *testing.T) {
	gem := Recipe{Amount{"gem", 1}, []Amount{{"coal", 32}, {"gravel", 1}}, furnace}
	steel := Recipe{Amount{"steel", 1}, []Amount{{"coal", 1}, {"bread", 1}, {"stick", 1}}, furnace}
	c, err := NewCatalogue(Additions{Items: []Item{{Name: "gem"}, {Name: "steel"}}, Recipes: []Recipe{gem, steel}})
	if err != nil {
		t.Fatal(err)
	}
	for _, other := range []string{"gravel", "bread"} {
		slots := Chest{stack(other, 1), FuelSlot: stack("stick", 1)}
		if c.Fire(&slots) {
			t.Errorf("%s and a stick make %v", other, slots[ProductSlot])
		}
		slots[1] = stack("coal", 32)
		if !c.Fire(&slots) {
			t.Errorf("%s and coal make nothing", other)
		}
	}
}
