package game

import (
	"testing"

	"terrace.example/terrace/terrain"
)

// namesakes has a block and an item with the names of built-in blocks, and recipes of both kinds.
func namesakes() Additions {
	fence, fern := cube("fence"), cube("fern")
	fence.Digging = Digging{Ticks: 7, Gives: "lantern"}
	fern.Digging = Digging{Gives: "chain"}
	return Additions{
		Blocks: []AddedBlock{fence, fern, cube("anvil")},
		Items:  []Item{{Name: "lantern", Food: 3}},
		Recipes: []Recipe{
			{Amount{"fence", 1}, []Amount{{"lantern", 1}}, "anvil"},
			{Amount{"terrace:lantern", 1}, []Amount{{"chain", 1}, {"terrace:stick", 1}}, "terrace:anvil"},
		},
	}
}

// atBothEnds returns a catalogue as a server has it, and as clients of the same build and of another get it.
func atBothEnds(t *testing.T, c *Catalogue) []*Catalogue {
	all := []*Catalogue{c}
	for _, whole := range []bool{false, true} {
		tables := c.Tables(whole)
		sent, _, err := tables.Catalogue()
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, sent)
	}
	return all
}

func TestBareNameIsTheModsAndPrefixedOneIsBuiltIn(t *testing.T) {
	own := named(t, "fence:to_north")
	for _, c := range atBothEnds(t, catalogueWith(t, namesakes())) {
		for name, want := range map[string]terrain.Block{
			"Fence": c.AddedBlocks()[0], "Terrace:fence:to_north": own, "terrace:lantern": named(t, "lantern"),
			"gate": named(t, "terrace:gate"), "terrace:stone": named(t, "stone"), "terrace:air": terrain.Air,
		} {
			got, err := c.BlockNamed(name)
			back, _ := c.BlockNamed(c.ShortName(got.ID()))
			if err != nil || got != want || back != want {
				t.Errorf("%s is row %d, and comes back as %d; want %d: %v", name, got, back, want, err)
			}
		}
		for _, name := range []string{"lantern", "fence:to_north"} {
			_, err := c.BlockNamed(name)
			refused(t, err, "the game's own is terrace:"+name)
		}
		for name, want := range map[string]string{
			"LANTERN": "lantern", "terrace:lantern": "terrace:lantern", "gate": "terrace:gate",
			"terrace:stick": "stick", "terrace:terrace:gate": "", "terrace:pearl": "",
		} {
			if item, err := c.ItemNamed(name); (err == nil) != (want != "") || err == nil && item.Name != want {
				t.Errorf("%s is the item %s: %v", name, item.Name, err)
			}
		}
		if got := c.ShortName("terrace:gate:open"); got != "gate:open" {
			t.Errorf("a name that no mod has is shown as %s", got)
		}
	}
}

func TestNamesakesAreDugPosedAndCraftedApart(t *testing.T) {
	for _, c := range atBothEnds(t, catalogueWith(t, namesakes())) {
		fence, fern, anvil := c.AddedBlocks()[0], c.AddedBlocks()[1], c.AddedBlocks()[2]
		for b, want := range map[terrain.Block]string{
			fence: "lantern", fern: "terrace:chain",
			named(t, "fence:to_east"): "terrace:fence", named(t, "fern"): "grain",
		} {
			if got := c.Yield(b, "", 0); got != want {
				t.Errorf("%s gives %q, want %s", b.ID(), got, want)
			}
		}
		if c.DigTicks(fence, "") != 7 || c.DigTicks(named(t, "fence"), "") == 7 {
			t.Error("the two fences are dug alike")
		}
		if posed, _ := fence.Posed(terrain.Pose{Links: terrain.North.Link()}); posed != fence {
			t.Errorf("the mod's fence was posed as %s", posed.ID())
		}
		near := func(b terrain.Block) []string {
			return c.Stations(terrain.BlockPos{}, func(terrain.BlockPos) terrain.Block { return b })
		}
		bag := Inventory{stack("lantern", 1), stack("terrace:chain", 1), stack("stick", 3), stack("planks", 2)}
		_, err := c.RecipeFor("fence", &bag, append(near(named(t, "anvil")), workbench))
		refused(t, err, "to make a fence, stand near an anvil")
		for item, station := range map[string]terrain.Block{
			"fence": anvil, "terrace:fence": named(t, workbench), "terrace:lantern": named(t, "anvil"),
		} {
			if i, err := c.RecipeFor(item, &bag, near(station)); err != nil || c.Recipes()[i].Makes.Item != item {
				t.Errorf("%s is made by %v: %v", item, c.Recipes()[i], err)
			}
		}
	}
}

func TestRemovedModsItemDoesNotBecomeTheBuiltInOne(t *testing.T) {
	if _, known := BuiltIn().Item("lantern"); known {
		t.Error("a stack of the mod's lanterns would place built-in ones")
	}
	slots := []Stack{stack("lantern", 1), {}}
	BuiltIn().Add(slots, stack(named(t, "lantern").Item(), 1))
	if slots[0].Count != 1 {
		t.Errorf("the two were merged: %v", slots)
	}
}

func TestOnlyTheNamesOfTheFirstReleaseAreRefused(t *testing.T) {
	const releasedItems = 367
	taken := 0
	for _, item := range BuiltIn().Items() {
		name := BuiltIn().ShortName(item.Name)
		asBlock, asItem := new(Additions).AddBlock(cube(name)), new(Additions).AddItem(Item{Name: name})
		if (asBlock == nil) != (asItem == nil) || (asBlock == nil) != (name != item.Name) {
			t.Errorf("%s as a block: %v; as an item: %v", item.Name, asBlock, asItem)
		}
		if asBlock != nil {
			taken++
		}
	}
	if taken != releasedItems {
		t.Errorf("%d names are refused, and the first release had %d", taken, releasedItems)
	}
	for _, name := range []string{"air", "keep", "unknown"} {
		refused(t, new(Additions).AddBlock(cube(name)), "already")
	}
}

func TestLaterServersBlockAndItsNamesakeStayApart(t *testing.T) {
	c := catalogueWith(t, Additions{Blocks: []AddedBlock{cube("gizmo")}})
	tables, theirs := c.Tables(true), terrain.Block(terrain.MaxBlocks-1)
	tables.Blocks = append(tables.Blocks, BlockRow{Number: theirs, Info: c.AddedBlocks()[0].Info()})
	tables.Items = append(tables.Items, ItemRow{Item: Item{Name: "terrace:gizmo", Block: theirs}})
	sent, _, err := tables.Catalogue()
	if err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{"gizmo", "terrace:gizmo"} {
		b, err := sent.BlockNamed(id)
		if item, _ := sent.Item(id); err != nil || b.ID() != id || item.Block != b {
			t.Errorf("%s is %s, and its item places %s: %v", id, b.ID(), item.Block.ID(), err)
		}
	}
}
