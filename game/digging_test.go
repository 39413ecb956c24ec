package game

import (
	"maps"
	"strings"
	"testing"

	"terrace.example/terrace/terrain"
)

func TestDiggingGoesByTheBlockAndTheTool(t *testing.T) {
	c := BuiltIn()
	for _, want := range []struct {
		block, with  string
		ticks        int
		gives, wants string
	}{
		{"dirt", "", 15, "dirt", ""},
		{"dirt", "iron_shovel", 1, "dirt", ""},
		{"dirt", "iron_pickaxe", 15, "dirt", ""},
		{"grass", "wood_shovel", 5, "dirt", ""},
		{"stone", "", 80, "", "wood_pickaxe"},
		{"stone", "iron_axe", 80, "", "wood_pickaxe"},
		{"stone", "wood_pickaxe", 26, "cobblestone", ""},
		{"iron_ore", "wood_pickaxe", 40, "", "stone_pickaxe"},
		{"iron_ore", "stone_pickaxe", 24, "iron_ore", ""},
		{"obsidian", "iron_pickaxe", 100, "obsidian", ""},
		{"gold_block", "no_such_item", 140, "", "stone_pickaxe"},
		{"stairs:east", "stone_pickaxe", 16, "stairs", ""},
		{"poppy", "", 1, "poppy", ""},
		{"torch:north", "iron_axe", 1, "torch", ""},
	} {
		b, got := named(t, want.block), want
		got.ticks, got.gives, got.wants = c.DigTicks(b, want.with), c.Yield(b, want.with, 1), c.Wants(b, want.with)
		if got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestLeavesGiveTheirFindsAtTheirRatesAndNeverThemselves(t *testing.T) {
	got := map[string]int{}
	for luck := range uint64(10 * 8 * 8) {
		got[BuiltIn().Yield(named(t, "maple_leaves"), "", luck)]++
	}
	want := map[string]int{"terrace:maple_sapling": 64, "apple": 72, "stick": 63, "": 441}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTablesOfDiggingNameOnlyWhatExists(t *testing.T) {
	for block, d := range diggings {
		named(t, block)
		if _, known := BuiltIn().Item(ownID(d.Gives)); d.Gives != "" && !known {
			t.Errorf("%s gives %s, which is no item", block, d.Gives)
		}
	}
	for block, all := range finds {
		named(t, block)
		for _, f := range all {
			if _, known := BuiltIn().Item(ownID(f.item)); !known {
				t.Errorf("%s hides %s, which is no item", block, f.item)
			}
		}
	}
}

func TestBetterToolsLastLongerAndSwordsHitHardest(t *testing.T) {
	for name, want := range map[string][2]int{
		"": {0, 1}, "tree_tool": {0, 1}, "wood_axe": {64, 2}, "iron_axe": {400, 4}, "stone_sword": {160, 5},
	} {
		if item, _ := BuiltIn().Item(name); [2]int{item.Uses(), item.Damage()} != want {
			t.Errorf("%q lasts %d and takes %d, want %v", name, item.Uses(), item.Damage(), want)
		}
	}
}

func TestEveryKindOfLeavesHidesFinds(t *testing.T) {
	for _, item := range BuiltIn().Items() {
		leaves := item.Block.Shape() == terrain.ShapeFoliage && strings.HasSuffix(item.Name, "leaves")
		if leaves && !strings.HasSuffix(BuiltIn().Yield(item.Block, "", 0), "sapling") {
			t.Errorf("%s gives no sapling", item.Name)
		}
	}
}

// droppedBy adds up what a block gives with each of some lucks.
func droppedBy(b terrain.Block, with string, lucks uint64, depth int32) map[string]int {
	got := map[string]int{}
	for luck := range lucks {
		for _, stack := range BuiltIn().Drops(b, with, luck, depth) {
			got[BuiltIn().ShortName(stack.Item)] += int(stack.Count)
		}
	}
	return got
}

func TestOnlyRipeCropsAndDeepOreGiveMoreThanOneThing(t *testing.T) {
	for _, c := range []struct {
		block, with string
		depth       int32
		want        map[string]int
	}{
		{"wheat", "", 0, map[string]int{"grain": 21}},
		{"potatoes", "", 0, map[string]int{"potato": 24}},
		{"carrots:3", "", 0, map[string]int{"carrot": 6}},
		{"beets:1", "", 200, map[string]int{"beet": 6}},
		{"gold_ore", "iron_pickaxe", 128, map[string]int{"gold_ore": 6, "diamond": 3}},
		{"gold_ore", "iron_pickaxe", 127, map[string]int{"gold_ore": 6}},
		{"gold_ore", "stone_pickaxe", 128, map[string]int{}},
	} {
		if got := droppedBy(named(t, c.block), c.with, 6, c.depth); !maps.Equal(got, c.want) {
			t.Errorf("six of %s give %v, want %v", c.block, got, c.want)
		}
	}
}

func TestWildGrassHidesEverySeed(t *testing.T) {
	got := droppedBy(named(t, "tuft"), "", 4*24*24*24, 0)
	if want := map[string]int{"grain": 13824, "carrot": 1728, "potato": 1656, "beet": 1587}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
