package mapping

import (
	"fmt"
	"strings"
	"testing"
)

func TestEveryLegacyBlockIsARealStateThatTheTableHas(t *testing.T) {
	table := BuiltIn()
	for number := range 256 * legacyValues {
		old := Legacy{uint16(number / legacyValues), uint8(number % legacyValues)}
		if old.ID == 253 || old.ID == 254 { // the game never used them
			continue
		}
		states := []string{old.State()}
		for n := 0; n < 16 && old.NeedsEntity(); n++ {
			states = append(states, old.StateWith(LegacyEntity{n, n, n, LegacyItem("red_flower", 0, n)}))
		}
		for _, state := range states {
			if unmapped := table.FromMinecraft(state).Unmapped; !isReal(state) || unmapped != "" {
				t.Errorf("%v is %s; real: %t, unmapped: %q", old, state, isReal(state), unmapped)
			}
		}
	}
}

func wantState(t *testing.T, what, got, want string) {
	t.Helper()
	if got != minecraftSpace+want {
		t.Errorf("%s is %s, want %s", what, got, want)
	}
}

func TestDataValuesKeepTheirMeaning(t *testing.T) {
	for old, want := range map[Legacy]string{
		{1, 3}:    "diorite",
		{17, 9}:   "spruce_log[axis=z]",
		{17, 14}:  "birch_wood[axis=y]",
		{35, 8}:   "light_gray_wool",
		{43, 8}:   "smooth_stone",
		{44, 13}:  "stone_brick_slab[type=top]",
		{50, 2}:   "wall_torch[facing=west]",
		{50, 5}:   "torch",
		{53, 6}:   "oak_stairs[facing=south,half=top]",
		{66, 8}:   "rail[shape=north_west]",
		{68, 4}:   "oak_wall_sign[facing=west]",
		{69, 13}:  "lever[face=floor,facing=north,powered=true]",
		{78, 2}:   "snow[layers=3]",
		{96, 13}:  "oak_trapdoor[facing=south,half=top,open=true]",
		{106, 9}:  "vine[east=true,north=false,south=true,west=false]",
		{140, 9}:  "potted_cactus",
		{155, 3}:  "quartz_pillar[axis=x]",
		{162, 5}:  "dark_oak_log[axis=x]",
		{186, 7}:  "dark_oak_fence_gate[facing=east,open=true]",
		{251, 14}: "red_concrete",
	} {
		wantState(t, fmt.Sprint(old), old.State(), want)
	}
	for old, want := range map[Legacy]string{
		{26, 9}:  "yellow_bed[facing=west,part=head]",
		{177, 3}: "blue_wall_banner[facing=south]",
		{144, 1}: "creeper_head[rotation=12]",
		{144, 5}: "creeper_wall_head[facing=east]",
		{140, 0}: "potted_fern",
	} {
		wantState(t, fmt.Sprint(old), old.StateWith(LegacyEntity{4, 4, 12, LegacyItem("", 31, 2)}), want)
	}
	wantState(t, "a bed from before colours", Legacy{26, 0}.StateWith(LegacyEntity{Colour: -1}),
		"red_bed[facing=south,part=foot]")
}

func TestHalvesShareTheirState(t *testing.T) {
	lower, upper, stone := Legacy{193, 6}, Legacy{193, 9}, Legacy{1, 5}
	const door = "spruce_door[facing=west,half=%s,hinge=right,open=true]"
	wantState(t, "the lower half", lower.Completed(stone, upper).State(), fmt.Sprintf(door, "lower"))
	wantState(t, "the upper half", upper.Completed(lower, stone).State(), fmt.Sprintf(door, "upper"))
	wantState(t, "a plant's top", Legacy{175, 10}.Completed(Legacy{175, 4}, stone).State(), "rose_bush[half=upper]")
}

func TestStatesFromBefore113AreFoundByName(t *testing.T) {
	for state, want := range map[string]Legacy{
		"minecraft:wool[color=silver]":                                       {35, 8},
		"planks[variant=dark_oak]":                                           {5, 5},
		"stone[variant=smooth_diorite]":                                      {1, 4},
		"stone_slab[half=top,variant=cobblestone]":                           {44, 11},
		"log[axis=none,variant=jungle]":                                      {17, 15},
		"stone_stairs[facing=north,half=top,shape=straight]":                 {67, 7},
		"torch[facing=south]":                                                {50, 3},
		"stone_button[facing=up,powered=false]":                              {77, 5},
		"lever[facing=up_x,powered=true]":                                    {69, 14},
		"wooden_door[facing=west,half=lower,hinge=left,open=true]":           {64, 6},
		"wooden_door[facing=north,half=upper,hinge=left,open=false]":         {64, 8},
		"wooden_door[facing=north,half=upper,hinge=right,open=false]":        {64, 9},
		"red_flower[type=white_tulip]":                                       {38, 6},
		"snow_layer[layers=4]":                                               {78, 3},
		"double_plant[facing=north,half=lower,variant=double_rose]":          {175, 4},
		"leaves2[check_decay=true,decayable=false,variant=dark_oak]":         {161, 1},
		"vine[east=true,north=false,south=false,up=false,west=true]":         {106, 10},
		"fence_gate[facing=east,in_wall=false,open=true,powered=false]":      {107, 7},
		"cobblestone_wall[east=false,north=false,variant=mossy_cobblestone]": {139, 1},
	} {
		if got, ok := LegacyNamed(state); !ok || got != want {
			t.Errorf("%s is %v, want %v", state, got, want)
		}
	}
	if got, ok := LegacyNamed("mod:wool[color=red]"); ok {
		t.Errorf("a mod's block is %v", got)
	}
}

func TestAPalettesAgeIsToldByItsStates(t *testing.T) {
	for states, want := range map[string]bool{
		"air snow planks[variant=oak]":                        true,
		"air grass[snowy=false] mod:thing":                    true,
		"stone_slab[half=top,variant=stone]":                  true,
		"air wooden_door":                                     true,
		"air grass stone snow[layers=2] wall_sign":            false,
		"stone_slab[type=top,waterlogged=false]":              false,
		"oak_planks red_wool minecraft:wool[color=red] stone": false,
	} {
		if IsLegacy(0, strings.Fields(states)) != want {
			t.Errorf("%s: want %t", states, want)
		}
	}
	if !IsLegacy(1343, []string{"snow"}) || IsLegacy(1, []string{"oak_planks"}) || IsLegacy(3700, []string{"wool"}) {
		t.Error("the data version is not weighed against the states")
	}
}

func TestRenamedBlocksAndItemsGetTodaysNames(t *testing.T) {
	for old, want := range map[string]string{
		"wall_sign[facing=east]":                             "oak_wall_sign[facing=east]",
		"stone_slab[type=top]":                               "smooth_stone_slab[type=top]",
		"cauldron[level=2]":                                  "water_cauldron[level=2]",
		"minecraft:brick_wall[east=true,up=true,west=false]": "brick_wall[east=low,up=true,west=none]",
	} {
		wantState(t, old, Upgraded(old, Version113), want)
	}
	wantState(t, "a later slab", Upgraded("minecraft:stone_slab", 3700), "stone_slab")
	wantState(t, "item 35", LegacyItem("", 35, 14), "red_wool")
	wantState(t, "item 257", LegacyItem("", 257, 100), "iron_pickaxe")
	wantState(t, "item 364", LegacyItem("", 364, 0), "cooked_beef")
	wantState(t, "planks", LegacyItem("minecraft:planks", 0, 2), "birch_planks")
	wantState(t, "a bed", LegacyItem("minecraft:bed", 0, 11), "blue_bed")
}

func FuzzLegacyNames(f *testing.F) {
	f.Add("minecraft:wooden_door[half=upper,hinge=right]", 3)
	f.Add("brick_wall[east=true", -1)
	f.Fuzz(func(t *testing.T, state string, number int) {
		IsLegacy(number, []string{Upgraded(state, number), LegacyItem(state, number, number)})
		if old, ok := LegacyNamed(state); ok && !strings.HasPrefix(old.State(), minecraftSpace) {
			t.Errorf("%q is %s", state, old.State())
		}
	})
}
