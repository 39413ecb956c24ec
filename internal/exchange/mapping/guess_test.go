package mapping

import (
	"strings"
	"testing"

	"terrace.example/terrace/terrain"
)

func TestAModsBlockIsGuessedFromItsNameAndStillListed(t *testing.T) {
	for state, want := range map[string]string{
		"m:red_stairs[facing=east,half=top,shape=straight]": "mangrove_planks_stairs:east,upper",
		"m:fancy_light_blue_slab[type=top]":                 "sea_stone_slab:upper",
		"m:gray_tiles":                                      "grey_concrete",
		"m:lime_framed_glass":                               "lime_glass",
		"m:blue_glass_pane[north=true]":                     "blue_pane:to_north",
		"m:walnut_stairs[facing=west,shape=outer_left]":     "stairs:west,outer_left",
		"m:walnut_fence_gate[facing=south,open=true]":       "gate:south,open",
		"m:walnut_wall_sign[facing=east]":                   "sign:wall,east",
		"m:walnut_log[axis=x]":                              "log:x",
		"m:dark_oak_barn_door[facing=east,half=upper]":      "dark_door:east,upper",
		"m:small_deepslate_brick_wall[east=low]":            "slate_brick_wall:to_east",
		"m:red_sandstone_tile_slab":                         "red_sandstone_slab",
		"m:white_rug":                                       "white_carpet",
		"m:spruce_roof[facing=south,shape=straight]":        "spruce_planks_stairs:south",
		"m:rough_granite":                                   "granite",
		"m:silver_ore":                                      "iron_ore",
		"m:birch_planks":                                    "birch_planks",
		"m:light":                                           "lamp",
		"m:" + strings.Repeat("a_", 400) + "ladder":         "ladder",
	} {
		name, _, _ := strings.Cut(state, "[")
		if got := BuiltIn().FromMinecraft(state); got != (Match{Block: named(t, want), Unmapped: name, Guessed: true}) {
			t.Errorf("%.60s is %v, want %s; guessed: %t", state, got.Block, want, got.Guessed)
		}
	}
	for name, want := range map[string]string{
		"stairs:stair_bakedclay_green":    "dark_sea_tile_stairs:east",
		"stairs:stair_outer_marble":       "marble_stairs:east,outer_left",
		"moreblocks:slab_pine_wood_three": "spruce_planks_slab",
		"moretrees:beech_trunk":           "log",
		"mcl_core:cobble":                 "cobblestone",
	} {
		got := BuiltIn().FromLuanti(name, 1, terrain.Air)
		if got != (Match{Block: named(t, want), Unmapped: name, Guessed: true}) {
			t.Errorf("%s is %+v, want %s", name, got, want)
		}
	}
}

func TestANameThatSaysNothingIsTheStandIn(t *testing.T) {
	for _, name := range []string{"m:gizmo", "id:1234", "m:air", "m:barrier", "m:structure_void", "m:bored", "m:"} {
		if got := BuiltIn().FromMinecraft(name); got != (Match{Block: standIn, Unmapped: name}) {
			t.Errorf("%s is %+v", name, got)
		}
	}
}

func BenchmarkGuessingFromTheLongestName(b *testing.B) {
	table, name := BuiltIn(), "m:"+strings.Repeat("xxxxxxxxx_", 100)
	for b.Loop() {
		table.FromMinecraft(name)
	}
}
