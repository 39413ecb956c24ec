package game

import (
	"fmt"
	"image/color"
	"strings"
	"testing"

	"terrace.example/terrace/terrain"
)

func cube(name string) AddedBlock {
	return AddedBlock{Definition: terrain.Definition{Name: name, Shape: terrain.ShapeCube}}
}

// rubies has an ore, what it gives, a tool, and a recipe at a new station.
func rubies() Additions {
	ore := cube("ruby_ore")
	ore.Digging = Digging{Ticks: 200, Needs: Iron, Gives: "ruby"}
	ore.Textures[1] = flat(TextureSize, color.NRGBA{200, 10, 20, 255})
	return Additions{
		Blocks:  []AddedBlock{ore, cube("anvil")},
		Items:   []Item{{Name: "ruby"}, {Name: "ruby_axe", Tool: Axe, Tier: Iron}},
		Recipes: []Recipe{{Amount{"ruby_axe", 1}, []Amount{{"ruby", 3}, {"stick", 2}}, "anvil"}},
	}
}

func catalogueWith(t testing.TB, more Additions) *Catalogue {
	t.Helper()
	c, err := NewCatalogue(more)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAdditionsCanBeDugCraftedAndNamed(t *testing.T) {
	c := catalogueWith(t, rubies())
	ore, err := c.BlockNamed("Ruby_Ore")
	if err != nil || ore != c.AddedBlocks()[0] || ore.Info().Colour != (color.RGBA{200, 10, 20, 255}) {
		t.Fatalf("got %+v: %v", ore.Info(), err)
	}
	if c.DigTicks(ore, "iron_pickaxe") != 25 || c.Yield(ore, "iron_pickaxe", 1) != "ruby" {
		t.Errorf("the ore is dug as %+v", c.diggingRow(ore))
	}
	bag := Inventory{stack("ruby", 3), stack("stick", 2)}
	stations := c.Stations(terrain.BlockPos{}, func(terrain.BlockPos) terrain.Block { return c.AddedBlocks()[1] })
	if _, err := c.RecipeFor("ruby_axe", &bag, stations); err != nil {
		t.Error(err)
	}
	_, err = c.ItemNamed("rubby")
	refused(t, err, `"ruby"`)
	_, err = c.BlockNamed("ruby")
	refused(t, err, "unknown block")
}

func TestAdditionsFollowTheBuiltInRowsAndLeaveThemAlone(t *testing.T) {
	c, base := catalogueWith(t, rubies()), BuiltIn()
	if c.ItemNumber("stick") != base.ItemNumber("stick") || c.ItemNumber("ruby_ore") != len(base.Items())+1 {
		t.Errorf("stick is item %d, and the ore %d", c.ItemNumber("stick"), c.ItemNumber("ruby_ore"))
	}
	if ore, _ := base.BlockNamed("ruby_ore"); ore == c.AddedBlocks()[0] || base.ItemNumber("ruby") != 0 {
		t.Error("a world with no mods has rubies")
	}
}

func TestBadAdditionsAreRefusedWithAReason(t *testing.T) {
	for want, spoil := range map[string]func(*Additions){
		`"Anvil" cannot be a name`:  func(a *Additions) { a.Blocks[1].Name = "Anvil" },
		"use up to 32":              func(a *Additions) { a.Items[0].Name = strings.Repeat("x", MaxItemName+1) },
		"called stick already":      func(a *Additions) { a.Blocks[1].Name = "stick" },
		"called anvil already":      func(a *Additions) { a.Items[0].Name = "anvil" },
		"a cube, a pane":            func(a *Additions) { a.Blocks[1].Shape = terrain.ShapeDoor },
		"light is from 0 to 15":     func(a *Additions) { a.Blocks[1].Light = 16 },
		"needs a tool of wood":      func(a *Additions) { a.Blocks[1].Needs = Star + 1 },
		`gives "pearl"`:             func(a *Additions) { a.Blocks[1].Gives = "pearl" },
		"anvil: it is not a PNG":    func(a *Additions) { a.Blocks[1].Textures[2] = []byte("GIF89a") },
		"is added as that block":    func(a *Additions) { a.Items[0].Block = terrain.Paint(0) },
		"needs a tier: wood":        func(a *Additions) { a.Items[1].Tier = Hand },
		"food is from 0 to 20":      func(a *Additions) { a.Items[0].Food = MaxFood + 1 },
		"from 1 to 4 kinds":         func(a *Additions) { a.Recipes[0].From = nil },
		`"ruby" is none`:            func(a *Additions) { a.Recipes[0].Station = "ruby" },
		`names "pearl"`:             func(a *Additions) { a.Recipes[0].From[1].Item = "pearl" },
		"count of ruby_axe is from": func(a *Additions) { a.Recipes[0].Makes.Count = 0 },
	} {
		more := rubies()
		spoil(&more)
		_, err := NewCatalogue(more)
		refused(t, err, want)
	}
}

func TestAdditionsStopAtTheirLimits(t *testing.T) {
	var a Additions
	for limit, add := range map[int]func(name string) error{
		MaxAddedBlocks:  func(name string) error { return a.AddBlock(cube("block_" + name)) },
		MaxAddedItems:   func(name string) error { return a.AddItem(Item{Name: "item_" + name}) },
		MaxAddedRecipes: func(string) error { return a.AddRecipe(BuiltIn().Recipes()[0]) },
	} {
		for i := range limit {
			if err := add(fmt.Sprint(i)); err != nil {
				t.Fatal(err)
			}
		}
		refused(t, add("more"), fmt.Sprint("at most ", limit))
	}
	if items := len(BuiltIn().Items()) + MaxAddedBlocks + MaxAddedItems; items > MaxItems {
		t.Errorf("a world may have %d items, and snapshots tell apart %d", items, MaxItems)
	}
}

func TestModeIsReadInAnyCase(t *testing.T) {
	var m Mode
	if err := m.UnmarshalText([]byte(" Survival ")); err != nil || m != Survival {
		t.Errorf("got %v: %v", m, err)
	}
	refused(t, m.UnmarshalText([]byte("hard")), "choose creative or survival")
}
