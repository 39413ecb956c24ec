package game

import (
	"image/color"

	"terrace.example/terrace/terrain"
)

// Tool is a kind of tool.
type Tool uint8

// The tree tool and the sphere tool work only in creative mode, and the wand only for a player who may fill.
const (
	NoTool Tool = iota
	Pickaxe
	Axe
	Shovel
	Sword
	TreeTool
	SphereTool
	Wand
)

// Tier is how good a tool is.
type Tier uint8

// The tiers, from bare hands up.
const (
	Hand Tier = iota
	Wood
	Stone
	Iron
)

// grade is how many times faster than a hand a tool digs, and how many blocks it lasts.
type grade struct{ speed, uses uint16 }

var tiers = [...]struct {
	name string
	grade
	rgb uint32
}{
	Hand:  {"", grade{speed: 1}, 0},
	Wood:  {"wood", grade{3, 64}, 0xb58d56},
	Stone: {"stone", grade{5, 160}, 0x85837f},
	Iron:  {"iron", grade{8, 400}, 0xd4d5d6},
}

// MaxStack is the most of anything in one slot.
const MaxStack = 64

// Item is a row of the item table. Every block is an item of its own name.
type Item struct {
	// Name is the one that stacks and recipes have. It may start with [terrain.OwnPrefix], which
	// [Catalogue.ShortName] leaves out where it can.
	Name string
	// Block is what it places, or air.
	Block terrain.Block
	Tool  Tool
	Tier  Tier
	// Food is how much hunger it stills.
	Food uint8
	// Colour stands in where there is no picture.
	Colour color.RGBA
	// Texture is a PNG. Only mods' items have one, and it must not be changed.
	Texture []byte

	// told is set where a server's table gives the item another grade than its tier has here.
	told grade
}

// grade takes a tier that this program does not know for the best that it does.
func (i *Item) grade() grade {
	if i.told.speed != 0 {
		return i.told
	}
	return tiers[min(int(i.Tier), len(tiers)-1)].grade
}

// StackLimit returns how many fit in a slot.
func (i *Item) StackLimit() int {
	if i.Tool != NoTool {
		return 1
	}
	return MaxStack
}

// Uses returns how many blocks or blows it lasts, or zero if it never wears out.
func (i *Item) Uses() int { return int(i.grade().uses) }

// Damage returns the health that a blow with it takes.
func (i *Item) Damage() int {
	if i.Tool == Sword {
		return 3 + int(i.Tier)
	}
	return 1 + int(i.Tier)
}

func thing(name string, food uint8, rgb uint32) Item {
	return Item{Name: name, Food: food, Colour: color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}}
}

func tool(name string, kind Tool, tier Tier, rgb uint32) Item {
	item := thing(name, 0, rgb)
	item.Tool, item.Tier = kind, tier
	return item
}

var toolNames = [...]string{Pickaxe: "pickaxe", Axe: "axe", Shovel: "shovel", Sword: "sword"}

func toolName(kind Tool, tier Tier) string { return tiers[tier].name + "_" + toolNames[kind] }

// things returns the built-in items that are not blocks.
func things() []Item {
	items := []Item{
		tool("tree_tool", TreeTool, Hand, 0x4f9a3a),
		tool("sphere_tool", SphereTool, Hand, 0x6aa8e0),
		tool("wand", Wand, Hand, 0xf0c84a),
	}
	for tier := Wood; tier <= Iron; tier++ {
		for kind := Pickaxe; kind <= Sword; kind++ {
			items = append(items, tool(toolName(kind, tier), kind, tier, tiers[tier].rgb))
		}
	}
	return append(items,
		thing("stick", 0, 0x8a6436), thing("coal", 0, 0x28282a), thing("grain", 0, 0xd8bc58),
		thing("iron_ingot", 0, 0xd4d5d6), thing("copper_ingot", 0, 0xc4734e), thing("gold_ingot", 0, 0xf0ca40),
		thing("apple", 4, 0xd23a2e), thing("bread", 6, 0xc08a42),
		thing("raw_pork", 3, 0xe8948c), thing("cooked_pork", 8, 0xb4763f),
		thing("raw_mutton", 2, 0xc8504a), thing("cooked_mutton", 6, 0x8c5530),
	)
}

func blockItem(b terrain.Block) Item {
	info := b.Info()
	return Item{Name: info.Name, Block: b, Colour: info.Colour}
}
