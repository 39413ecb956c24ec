package mapping

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/Tnze/go-mc/data/item"
	"github.com/Tnze/go-mc/level/block"
	"github.com/Tnze/go-mc/nbt"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/terrain"
)

// realStates is every state of Minecraft 1.20.2, from another library. Only grass had been renamed by 1.20.4.
var realStates = sync.OnceValue(func() (states []string) {
	for _, state := range block.StateList {
		var properties map[string]string
		data, err := nbt.Marshal(state)
		if err != nil || nbt.Unmarshal(data, &properties) != nil {
			panic(state)
		}
		var list []string
		for _, key := range slices.Sorted(maps.Keys(properties)) {
			list = append(list, key+"="+properties[key])
		}
		states = append(states, state.ID()+"["+strings.Join(list, ",")+"]")
	}
	return append(states, "minecraft:short_grass")
})

// realProperties has "NAME" and "NAME KEY=VALUE" for each of the realStates.
var realProperties = sync.OnceValue(func() map[string]bool {
	known := map[string]bool{}
	for _, state := range realStates() {
		name, properties := legacyParts(state)
		known[name] = true
		for key, value := range properties {
			known[name+" "+key+"="+value] = true
		}
	}
	return known
})

func isReal(state string) bool {
	name, properties := legacyParts(state)
	for key, value := range properties {
		if !realProperties()[name+" "+key+"="+value] {
			return false
		}
	}
	return realProperties()[name]
}

func TestNoBlockOfMinecraftIsUnmappedAndOnlyTheUnseenAreNothing(t *testing.T) {
	nothing := map[string]terrain.Block{}
	for _, state := range slices.Concat(realStates(), listed(t, "minecraft-blocks.txt")) {
		match := BuiltIn().FromMinecraft(state)
		if match.Unmapped != "" || match.Block == standIn {
			t.Errorf("%s is %+v", state, match)
		}
		if name, _ := legacyParts(state); match.Block <= terrain.Keep {
			nothing[name] = match.Block
		}
	}
	want := map[string]terrain.Block{
		"air": terrain.Air, "cave_air": terrain.Air, "void_air": terrain.Air, "barrier": terrain.Air,
		"light": terrain.Air, "structure_void": terrain.Keep,
	}
	if !maps.Equal(nothing, want) {
		t.Errorf("these are nothing: %v", nothing)
	}
}

func TestTheTableHasNoNameThatMinecraftNeverHad(t *testing.T) {
	others := listed(t, "minecraft-blocks.txt")
	for state := range minecraft().blocks {
		if name, _ := legacyParts(state); !isReal(state) && !slices.Contains(others, name) {
			t.Error(state)
		}
	}
}

func TestMinecraftsStatesKeepTheirMeaning(t *testing.T) {
	const wall = "andesite_wall[east=none,west=none,"
	for state, want := range map[string]string{
		"birch_stairs[facing=west,half=top,shape=inner_right]":   "birch_planks_stairs:west,upper,inner_right",
		"deepslate_tile_slab[type=top,waterlogged=true]":         "slate_tile_slab:upper",
		"spruce_slab[type=double]":                               "spruce_planks",
		"stripped_crimson_hyphae[axis=z]":                        "ember_timber:z",
		"barrel[facing=west]":                                    "barrel:x",
		"barrel[facing=down]":                                    "barrel",
		"iron_door[facing=south,half=upper,hinge=right]":         "iron_door:south,upper,right",
		"oak_trapdoor[facing=east,half=top,open=true]":           "trapdoor:east,open,upper",
		"cherry_fence_gate[facing=west,open=true]":               "cherry_gate:west,open",
		"oak_fence[east=true,north=false,south=true,west=false]": "fence:to_east,to_south",
		"gray_stained_glass_pane[north=true]":                    "grey_pane:to_north",
		wall + "north=low,south=low,up=false]":                   "andesite_wall:to_north,to_south,no_post",
		wall + "north=tall,south=none,up=true]":                  "andesite_wall:to_north,tall",
		"vine[east=true,up=true]":                                "vine:to_east",
		"vine[east=false,up=true]":                               "vine:ceiling",
		"glow_lichen[down=true,east=false,up=false]":             "lichen:floor",
		"rail[shape=ascending_west]":                             "rail:west",
		"powered_rail[powered=true,shape=east_west]":             "gold_rail:to_east,to_west",
		"rail[shape=south_west]":                                 "rail:to_south,to_west",
		"lever[face=ceiling,facing=east,powered=true]":           "lever:ceiling,east,on",
		"stone_button[face=wall,facing=south,powered=false]":     "stone_button:wall,south",
		"heavy_weighted_pressure_plate[power=3]":                 "iron_plate:on",
		"snow[layers=3]":                                         "snow_layer:3",
		"snow[layers=8]":                                         "snow",
		"oak_sign[rotation=0]":                                   "sign:south",
		"oak_sign[rotation=5]":                                   "sign:west",
		"oak_sign[rotation=15]":                                  "sign:south",
		"oak_wall_sign[facing=east]":                             "sign:wall,east",
		"oak_hanging_sign[rotation=12]":                          "sign:ceiling,east",
		"oak_wall_hanging_sign[facing=west]":                     "sign:ceiling,west",
		"skeleton_skull[rotation=4]":                             "skull:east",
		"player_wall_head[facing=south]":                         "head:wall,south",
		"red_wall_banner[facing=west]":                           "red_banner:wall,west",
		"lime_bed[facing=east,part=head]":                        "lime_bed:east,head",
		"soul_lantern[hanging=true]":                             "blue_lantern:ceiling",
		"redstone_wall_torch[facing=west,lit=true]":              "red_torch:west",
		"wall_torch":                                 "torch:north",
		"campfire[facing=west,lit=false]":            "campfire:west,off",
		"blue_candle[candles=3,lit=true]":            "blue_candle:3",
		"redstone_lamp[lit=true]":                    "lamp",
		"redstone_lamp[lit=false]":                   "dark_lamp",
		"end_rod[facing=down]":                       "glow_rod:ceiling",
		"end_rod[facing=east]":                       "glow_rod:wall,east",
		"pointed_dripstone[vertical_direction=down]": "dripstone_spike:ceiling",
		"cocoa[age=1,facing=east]":                   "pod:west",
		"wheat[age=0]":                               "wheat:1",
		"wheat[age=7]":                               "wheat",
		"beetroots[age=3]":                           "beets",
		"peony[half=upper]":                          "peony:upper",
		"lava[level=2]":                              "lava:6",
		"water[level=9]":                             "water:falling",
		"oak_shelf[facing=east]":                     "trapdoor:east,open",
		"red_terracotta":                             "red_terracotta",
		"red_mushroom_block[east=true,up=true]":      "red_cap",
	} {
		if got := BuiltIn().FromMinecraft(state); got != (Match{Block: named(t, want)}) {
			t.Errorf("%s is %+v, want %s", state, got, want)
		}
	}
	for _, state := range []string{"oak_fence", "glass_pane", "brick_wall[up=true]", "oak_stairs[half=top]", "rail"} {
		if !BuiltIn().FromMinecraft(state).Unjoined {
			t.Errorf("%s says how it joins", state)
		}
	}
}

func TestTurningAStateTurnsItsBlock(t *testing.T) {
	quarter := strings.NewReplacer("=north", "=east", "=east", "=south", "=south", "=west", "=west", "=north",
		"north=", "east=", "east=", "south=", "south=", "west=", "west=", "north=",
		"axis=x", "axis=z", "axis=z", "axis=x")
	for _, state := range realStates() {
		turned := quarter.Replace(state)
		if turned == state || strings.Contains(state, "rail[") || strings.Contains(state, "orientation") {
			continue
		}
		before, after := BuiltIn().FromMinecraft(state).Block, BuiltIn().FromMinecraft(turned).Block
		if after != poses.Turned(before, 1) {
			t.Fatalf("%s is %v, but %s is %v", state, before, turned, after)
		}
	}
}

func TestEveryBlockIsWrittenAsARealStateOfMinecraftInTheSameShape(t *testing.T) {
	for b := range everyBlock {
		state := BuiltIn().ToMinecraft(b)
		back := BuiltIn().FromMinecraft(state)
		sameName := usual(back.Block) == usual(b)
		switch {
		case b.Info().Name == "dripstone_spike" && b.Info().Mount == terrain.OnWall && isReal(state):
			// Theirs only points up or down.
		case !isReal(state) || !strings.HasPrefix(state, minecraftSpace) || back.Block <= terrain.Keep:
			t.Errorf("%v is written as %s", b, state)
		case sameName && !back.Shows(b), b.Info().Stuff != "" && back.Block.Info().Pose != b.Info().Pose:
			t.Errorf("%v is written as %s, which reads as %v", b, state, back.Block)
		}
	}
}

func TestExportsSayWhetherBlocksAreDry(t *testing.T) {
	for b := range everyBlock {
		state := BuiltIn().ToMinecraft(b)
		name, properties := legacyParts(state)
		canBeWet := realProperties()[name+" waterlogged=true"] && !matchesAny([]string{"*_leaves", "*rail"}, name)
		if canBeWet && properties["waterlogged"] != strconv.FormatBool(b.Info().Submerged) {
			t.Fatalf("%v is written as %s", b, state)
		}
	}
}

func TestWhatWasReadFromMinecraftIsWrittenBackAsItself(t *testing.T) {
	for _, state := range realStates() {
		b := BuiltIn().FromMinecraft(state).Block
		if b <= terrain.Keep || strings.Contains(state, "chorus") {
			continue
		}
		if written := BuiltIn().ToMinecraft(b); BuiltIn().FromMinecraft(written).Block != b {
			t.Fatalf("%s is %v, which is written as %s", state, b, written)
		}
	}
}

func TestExportsUseMinecraftsNearestBlock(t *testing.T) {
	for name, want := range map[string]string{
		"leaves":                     "oak_leaves[persistent=true]",
		"torch":                      "torch",
		"torch:east":                 "wall_torch[facing=east]",
		"planks_stairs:south":        "oak_stairs[facing=south,half=bottom,shape=straight,waterlogged=false]",
		"door:east,open":             "oak_door[facing=east,half=lower,hinge=left,open=true,powered=false]",
		"sign:west":                  "oak_sign[rotation=4,waterlogged=false]",
		"brick_wall:to_east":         "brick_wall[east=low,north=none,south=none,up=true,waterlogged=false,west=none]",
		"gold_rail:to_east,to_north": "rail[shape=north_east]",
		"water:shallow":              "water[level=0]",
		"red_terracotta":             "red_terracotta",
		"paint_grey_1":               "white_wool",
		"paint_blue_11":              "blue_concrete",
		"dry_grass":                  "grass_block[snowy=false]",
		"marble_slab:upper":          "quartz_slab[type=top,waterlogged=false]",
		"pale_plate":                 "birch_pressure_plate[powered=false]",
	} {
		wantState(t, name, BuiltIn().ToMinecraft(named(t, name)), want)
	}
}

func TestItemsGoByTheirIDs(t *testing.T) {
	for theirs, ours := range map[string]string{
		"wooden_axe": "wood_axe", "porkchop": "raw_pork", "wheat": "grain", "iron_ingot": "iron_ingot",
		"oak_fence": "terrace:fence", "oak_sign": "terrace:sign", "stone": "stone", "carrot": "terrace:carrot",
		"elytra": "terrace:glider", "egg": "terrace:egg", "water_bucket": "terrace:water_bucket",
	} {
		got, _ := BuiltIn().ItemFromMinecraft(minecraftSpace + theirs)
		back, _ := BuiltIn().ItemToMinecraft(ours)
		if got != ours || back != minecraftSpace+theirs {
			t.Errorf("%s is %q, and %s is %q", theirs, got, ours, back)
		}
	}
	for _, name := range []string{"golden_sword", "brick", "lava", "barrier", "air", "red_dye", "mod:oak_planks", ""} {
		if got, ok := BuiltIn().ItemFromMinecraft(name); ok {
			t.Errorf("%s is %s", name, got)
		}
	}
}

func TestEveryItemIsWrittenAsARealOneAndReadAsOneOfOurs(t *testing.T) {
	// The library's list is that of 1.19.
	known := map[string]bool{}
	for _, theirs := range item.ByID {
		known[minecraftSpace+theirs.Name] = true
		if id, ok := BuiltIn().ItemFromMinecraft(theirs.Name); ok {
			if _, exists := game.BuiltIn().Item(id); !exists {
				t.Errorf("%s is %s, which is no item", theirs.Name, id)
			}
		}
	}
	var unwritten []string
	for _, ours := range game.BuiltIn().Items() {
		name, ok := BuiltIn().ItemToMinecraft(ours.Name)
		isNewer := matchesAny([]string{"*cherry*", "*bamboo_*", "*short_grass", "*pink_petals", "*decorated_pot"}, name)
		if !ok {
			unwritten = append(unwritten, ours.Name)
		} else if !known[name] && !isNewer {
			t.Errorf("%s is written as %s", ours.Name, name)
		}
	}
	if !slices.Equal(unwritten, []string{"tree_tool", "sphere_tool", "terrace:wand"}) {
		t.Errorf("these are not written: %s", unwritten)
	}
}
