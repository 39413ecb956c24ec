package game

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"terrace.example/terrace/terrain"
)

func TestCatalogueComesBackFromItsTables(t *testing.T) {
	for _, want := range []*Catalogue{BuiltIn(), catalogueWith(t, rubies())} {
		for _, all := range []bool{true, false} {
			tables := want.Tables(all)
			got, blocks, err := tables.Catalogue()
			if err != nil {
				t.Fatal(err)
			}
			for i, b := range blocks {
				if b != tables.Blocks[i].Number || got.diggingRow(b) != want.diggingRow(b) {
					t.Errorf("%v came back as block %d, dug as %v", tables.Blocks[i].Number, b, got.diggingRow(b))
				}
			}
			rest := func(c *Catalogue) Catalogue {
				copied := *c
				copied.diggings, copied.additions.Blocks = nil, nil // they gain the usual values where they had none
				return copied
			}
			if !reflect.DeepEqual(rest(got), rest(want)) {
				t.Errorf("with all %v, the catalogue changed", all)
			}
			for i, b := range want.additions.Blocks {
				if back := got.additions.Blocks[i]; back.Definition != b.Definition ||
					!reflect.DeepEqual(back.Textures, b.Textures) {
					t.Errorf("%+v came back as %+v", b, back)
				}
			}
		}
	}
}

func TestTablesThatAddNothingShareTheBuiltInCatalogue(t *testing.T) {
	tables := BuiltIn().Tables(false)
	if got, _, err := tables.Catalogue(); got != BuiltIn() {
		t.Errorf("got another: %v", err)
	}
}

func TestTablesThatContradictThemselvesAreRefusedAndTakeNoRows(t *testing.T) {
	crowd := func(t *Tables) {
		for i := range MaxItems {
			t.Items = append(t.Items, ItemRow{Item: Item{Name: fmt.Sprint("item_", i)}})
		}
	}
	for want, spoil := range map[string]func(*Tables){
		"cannot be a block's name":   func(t *Tables) { t.Blocks[3].Info.Name = "\x1b[2J" },
		`and "a b" cannot be`:        func(t *Tables) { t.Blocks[3].Info.State = "a b" },
		"cannot have the number 2":   func(t *Tables) { t.Blocks[3].Number = 2 },
		"have the number 32768":      func(t *Tables) { t.Blocks[3].Number = terrain.MaxBlocks },
		"cannot have the number 0":   func(t *Tables) { t.Extends = true },
		"has two states":             func(t *Tables) { t.Blocks[3].Info = t.Blocks[4].Info },
		"cannot be the name of an":   func(t *Tables) { t.Items[1].Item.Name = "" },
		"two items called":           func(t *Tables) { t.Items[1] = t.Items[0] },
		"block 29999, which has no":  func(t *Tables) { t.Items[1].Item.Block = 29999 },
		"the limit is 16383":         crowd,
		"which is no item":           func(t *Tables) { t.Diggings[1].Gives = "a\nb" },
		`take or make 4 of "pearl"`:  func(t *Tables) { t.Recipes[0].Recipe.Makes.Item = "pearl" },
		"take or make 0 of":          func(t *Tables) { t.Recipes[0].Recipe.Makes.Count = 0 },
		"a recipe's station is a bl": func(t *Tables) { t.Recipes[0].Recipe.Station = "a\nb" },
	} {
		tables, rows := BuiltIn().Tables(true), terrain.BlockCount()
		tables.Blocks = append(tables.Blocks, BlockRow{Number: 9000, Info: terrain.BlockInfo{Name: "never_taken"}})
		spoil(&tables)
		_, _, err := tables.Catalogue()
		refused(t, err, want)
		if terrain.BlockCount() != rows {
			t.Errorf("%q came after a row was taken", want)
		}
	}
}

func TestToolsAndTiersOfALaterVersionWorkByTheirRows(t *testing.T) {
	const hoe, diamond = SphereTool + 1, Iron + 1
	tables := BuiltIn().Tables(true)
	tables.Items = append(tables.Items,
		ItemRow{Item: Item{Name: "diamond_hoe", Tool: hoe, Tier: diamond}, Speed: 20, Uses: 1500},
		ItemRow{Item: Item{Name: "broken_hoe", Tool: hoe, Tier: 255}},
	)
	moss := slices.IndexFunc(tables.Diggings, func(row DiggingRow) bool { return row.Block == "moss" })
	tables.Diggings[moss] = DiggingRow{"moss", hoe, Digging{Ticks: 100, Needs: diamond}}
	c, _, err := tables.Catalogue()
	if err != nil {
		t.Fatal(err)
	}
	b := named(t, "moss")
	item, _ := c.Item("diamond_hoe")
	got := fmt.Sprintf("%d %d %s %d %d",
		c.DigTicks(b, "diamond_hoe"), c.DigTicks(b, "broken_hoe"), c.Wants(b, "iron_shovel"),
		item.Uses(), item.StackLimit())
	if got != "5 100 diamond_hoe 1500 1" {
		t.Errorf("got %q", got)
	}
}
