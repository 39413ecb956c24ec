package game

import (
	"image/color"
	"slices"
)

// things returns the built-in items that are not blocks.
func things() []Item {
	return slices.Concat(tools(), armour(), implements(), stuffs(), foods())
}

func thing(name string, rgb uint32) Item {
	return Item{Name: name, Colour: color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}}
}

func food(name string, points uint8, rgb uint32) Item {
	item := thing(name, rgb)
	item.Food = points
	return item
}

func tool(name string, kind Tool, rgb uint32) Item {
	item := thing(name, rgb)
	item.Tool = kind
	return item
}

func worn(name string, slot Slot, rgb uint32) Item {
	item := thing(name, rgb)
	item.Worn = slot
	return item
}

// does returns a row with a behaviour, which a file in internal/world/items defines.
func does(behaviour string, aims Aiming, item Item) Item {
	item.Behaviour, item.Aims = behaviour, aims
	return item
}

// lasts returns a row that wears out, though it has no tier.
func lasts(uses uint16, item Item) Item {
	item.told = grade{speed: 1, uses: uses}
	return item
}

func burns(fuel uint8, item Item) Item {
	item.Fuel = fuel
	return item
}

var (
	// tieredTools is the kinds that come in every tier.
	tieredTools = []Tool{Pickaxe, Axe, Shovel, Sword, Hoe}
	toolNames   = [...]string{Pickaxe: "pickaxe", Axe: "axe", Shovel: "shovel", Sword: "sword", Hoe: "hoe"}
)

func toolName(kind Tool, tier Tier) string { return tiers[tier].name + "_" + toolNames[kind] }

func tools() []Item {
	items := []Item{
		tool("tree_tool", TreeTool, 0x4f9a3a),
		tool("sphere_tool", SphereTool, 0x6aa8e0),
		tool("wand", Wand, 0xf0c84a),
	}
	for tier := Wood; tier <= Star; tier++ {
		for _, kind := range tieredTools {
			item := tool(toolName(kind, tier), kind, tiers[tier].rgb)
			item.Tier = tier
			if kind == Hoe {
				item = does("tilling", AimsAtBlock, item)
			}
			items = append(items, item)
		}
	}
	return items
}

// suits has a row for each stuff that armour is made of. Percent is what all four pieces take from a blow.
var suits = []struct {
	name, stuff string
	tier        Tier
	percent     int
	rgb         uint32
}{
	{"copper", "copper_ingot", Stone, 30, 0xc4734e},
	{"iron", "iron_ingot", Iron, 50, 0xd4d5d6},
	{"diamond", "diamond", Diamond, 70, 0x5fe0d8},
	{"star", "star_ingot", Star, 80, 0x9a7cf0},
}

// pieces has a row for each part of a suit, with its tenths of the whole and how much stuff it takes.
var pieces = []struct {
	name   string
	slot   Slot
	tenths int
	takes  uint8
}{
	{"helmet", HeadSlot, 2, 3},
	{"breastplate", BodySlot, 4, 6},
	{"leggings", LegsSlot, 3, 5},
	{"boots", FeetSlot, 1, 2},
}

func armour() (items []Item) {
	for _, suit := range suits {
		for _, piece := range pieces {
			item := worn(suit.name+"_"+piece.name, piece.slot, suit.rgb)
			item.Tier = suit.tier
			item.Armour = uint8(suit.percent * piece.tenths / 10)
			items = append(items, item)
		}
	}
	return append(items, lasts(250, worn("shield", ArmSlot, 0xa8804c)), worn("glider", BackSlot, 0xe86a3c))
}

func implements() []Item {
	return []Item{
		lasts(300, tool("bow", Bow, 0x8a6436)),
		lasts(200, tool("shears", Implement, 0xc4734e)),
		tool("spyglass", Spyglass, 0xd8a050),
		does("scooping", AimsAtLiquid, tool("bucket", Implement, 0xc4734e)),
		does("pouring", AimsAtPlace, tool("water_bucket", Implement, 0x3f76e4)),
		does("pouring", AimsAtPlace, tool("lava_bucket", Implement, 0xf07818)),
		does("launching", AimsAtLiquid, tool("boat", Implement, 0xb58d56)),
	}
}

func stuffs() []Item {
	return []Item{
		burns(1, thing("stick", 0x8a6436)),
		burns(8, thing("coal", 0x28282a)),
		does("sowing", AimsAtBlock, thing("grain", 0xd8bc58)),
		thing("iron_ingot", 0xd4d5d6),
		thing("copper_ingot", 0xc4734e),
		thing("gold_ingot", 0xf0ca40),
		thing("diamond", 0x5fe0d8),
		thing("star_ingot", 0x9a7cf0),
		thing("string", 0xe8e4d8),
		thing("feather", 0xf4f4f0),
		thing("arrow", 0x9a8a70),
		thing("egg", 0xeadcc0),
		does("fertilising", AimsAtBlock, thing("bone_meal", 0xe6e0d0)),
	}
}

func foods() []Item {
	milk := does("drunk", AimsNowhere, food("milk_bucket", 5, 0xf8f8f4))
	milk.Tool = Implement
	return []Item{
		food("apple", 4, 0xd23a2e),
		food("bread", 6, 0xc08a42),
		food("raw_pork", 3, 0xe8948c),
		food("cooked_pork", 8, 0xb4763f),
		food("raw_mutton", 2, 0xc8504a),
		food("cooked_mutton", 6, 0x8c5530),
		food("raw_beef", 3, 0xc03c38),
		food("cooked_beef", 8, 0x74462a),
		food("raw_chicken", 2, 0xf0c0a8),
		food("cooked_chicken", 6, 0xcc8c48),
		food("raw_fish", 2, 0x8cb0c0),
		food("cooked_fish", 6, 0xc8a068),
		food("fried_egg", 4, 0xf8e8a0),
		does("sowing", AimsAtBlock, food("carrot", 3, 0xf08a24)),
		does("sowing", AimsAtBlock, food("potato", 1, 0xc8a458)),
		does("sowing", AimsAtBlock, food("beet", 2, 0x9c2444)),
		food("baked_potato", 5, 0xd8a840),
		food("stew", 12, 0xa85c30),
		food("pie", 14, 0xd89848),
		does("healing", AimsNowhere, food("golden_apple", 6, 0xf0ca40)),
		milk,
	}
}
