package mapping

import (
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/terrain"
)

func TestNoNodeOfMinetestGameIsUnmapped(t *testing.T) {
	for _, name := range listed(t, "luanti-nodes.txt") {
		unseen := matchesAny([]string{"air", "ignore", "*:*firefly", "butterflies:*", "*:apple_mark", "tnt:boom"}, name)
		for param2 := range 256 {
			match := BuiltIn().FromLuanti(name, byte(param2), terrain.Air)
			if match.Unmapped != "" || unseen != (match.Block <= terrain.Keep) {
				t.Errorf("%s with %d is %+v", name, param2, match)
				break
			}
		}
	}
}

func TestParam2KeepsItsMeaning(t *testing.T) {
	for _, c := range []struct {
		name   string
		param2 byte
		want   string
	}{
		{"stairs:stair_wood", 1, "planks_stairs:east"},
		{"stairs:stair_wood", 21, "planks_stairs:west,upper"},
		{"stairs:stair_wood", 6, "planks_stairs:south,upper"},
		{"stairs:stair_wood", 13, "planks_stairs:west"},
		{"stairs:stair_inner_stone", 2, "stairs:south,inner_left"},
		{"stairs:stair_outer_stone", 20, "stairs:upper,outer_right"},
		{"stairs:slab_cobble", 22, "cobblestone_slab:upper"},
		{"stairs:slab_cobble", 8, "cobblestone"},
		{"default:pine_tree", 4, "spruce_log:z"},
		{"default:tree", 18, "log:x"},
		{"default:tree", 3, "log"},
		{"default:chest", 0, "chest:south"},
		{"default:furnace", 1, "furnace:west"},
		{"default:torch", 1, "torch"},
		{"default:torch_wall", 2, "torch:west"},
		{"default:torch_ceiling", 0, "lantern:ceiling"},
		{"default:ladder_wood", 4, "ladder:south"},
		{"default:sign_wall_wood", 5, "sign:wall,north"},
		{"doors:door_wood_a", 1, "door:east"},
		{"doors:door_wood_c", 2, "door:east,open"},
		{"doors:door_wood_b", 1, "door:east,right"},
		{"doors:door_wood_d", 0, "door:east,open,right"},
		{"doors:trapdoor", 0, "trapdoor:south"},
		{"doors:trapdoor", 23, "trapdoor:west,upper"},
		{"doors:trapdoor_open", 1, "trapdoor:west,open"},
		{"doors:gate_aspen_wood_open", 0, "birch_gate:south,open"},
		{"xpanes:pane_flat", 0, "pane:to_east,to_west"},
		{"xpanes:bar_flat", 3, "iron_bars:to_north,to_south"},
		{"beds:bed_bottom", 1, "red_bed:east"},
		{"beds:fancy_bed_top", 1, "red_bed:east,head"},
		{"farming:wheat_3", 3, "wheat:2"},
		{"default:lava_flowing", 4, "lava:4"},
		{"default:water_flowing", 15, "water:falling"},
		{"mapgen_cobble", 0, "cobblestone"},
	} {
		if got := BuiltIn().FromLuanti(c.name, c.param2, terrain.Air); got != (Match{Block: named(t, c.want)}) {
			t.Errorf("%s with %d is %+v, want %s", c.name, c.param2, got, c.want)
		}
	}
	for _, name := range []string{"default:fence_wood", "xpanes:pane", "walls:cobble", "carts:rail"} {
		if !BuiltIn().FromLuanti(name, 0, terrain.Air).Unjoined {
			t.Errorf("%s says how it joins", name)
		}
	}
}

func TestEveryBlockIsWrittenAsANodeOfMinetestGame(t *testing.T) {
	nodes := listed(t, "luanti-nodes.txt")
	for b := range everyBlock {
		name, param2 := BuiltIn().ToLuanti(b, terrain.Air)
		back := BuiltIn().FromLuanti(name, param2, terrain.Air)
		_, known := slices.BinarySearch(nodes, name)
		if !known || !strings.Contains(name, ":") || back.Block <= terrain.Keep {
			t.Errorf("%v is written as %q", b, name)
		}
		if shape := b.Shape(); shape == terrain.ShapeStairs || shape == terrain.ShapeSlab {
			if back.Block.Shape() != shape || back.distanceTo(b) > 0 {
				t.Errorf("%v is written as %s with %d, which reads as %v", b, name, param2, back.Block)
			}
		}
	}
}

func TestExportsUseMinetestGamesNearestNode(t *testing.T) {
	type node struct {
		name   string
		param2 byte
	}
	for name, want := range map[string]node{
		"grass":                    {"default:dirt_with_grass", 0},
		"log:x":                    {"default:tree", 12},
		"torch":                    {"default:torch", 1},
		"torch:east":               {"default:torch_wall", 3},
		"planks_stairs:east,upper": {"stairs:stair_wood", 23},
		"stairs:inner_right":       {"stairs:stair_inner_stone", 1},
		"door:east,open":           {"doors:door_wood_c", 2},
		"pane:to_north,to_south":   {"xpanes:pane_flat", 1},
		"pane:to_north,to_east":    {"xpanes:pane", 0},
		"blue_bed:south,head":      {"beds:bed_top", 2},
		"red_concrete":             {"wool:red", 0},
		"paint_grey_16":            {"wool:black", 0},
		"red_glass":                {"default:glass", 0},
	} {
		var got node
		got.name, got.param2 = BuiltIn().ToLuanti(named(t, name), terrain.Air)
		if got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
}
