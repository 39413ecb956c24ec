package game

import (
	"cmp"
	"image/color"

	"terrace.example/terrace/terrain"
)

// Tool is a kind of tool.
type Tool uint8

// The tree tool and the sphere tool work only in creative mode, and the wand only for a player who may fill. An
// Implement is any other thing that takes a slot to itself, such as a bucket or a boat.
const (
	NoTool Tool = iota
	Pickaxe
	Axe
	Shovel
	Sword
	TreeTool
	SphereTool
	Wand
	Hoe
	Bow
	Spyglass
	Implement
)

// Tier is how good a tool is.
type Tier uint8

// The tiers, from bare hands up.
const (
	Hand Tier = iota
	Wood
	Stone
	Iron
	Diamond
	Star
)

// Aiming is what an item is used on, apart from placing its block.
type Aiming uint8

// The aimings.
const (
	AimsNowhere  Aiming = iota
	AimsAtBlock         // the block that is pointed at
	AimsAtPlace         // the place in front of it, where a block would go
	AimsAtLiquid        // the first liquid or block that is pointed at
)

// grade is how many times faster than a hand a tool digs, and how many blocks it lasts.
type grade struct{ speed, uses uint16 }

var tiers = [...]struct {
	name string
	grade
	rgb uint32
}{
	Hand:    {"", grade{speed: 1}, 0},
	Wood:    {"wood", grade{3, 64}, 0xb58d56},
	Stone:   {"stone", grade{5, 160}, 0x85837f},
	Iron:    {"iron", grade{8, 400}, 0xd4d5d6},
	Diamond: {"diamond", grade{12, 1500}, 0x5fe0d8},
	Star:    {"star", grade{18, 4000}, 0x9a7cf0},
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

	// Aims is what it is used on, and Behaviour names what the server's simulation then does, or does when it is eaten.
	Aims      Aiming
	Behaviour string
	// Worn is the slot that it is worn in, or zero. Armour is the percentage of a blow that it takes away there.
	Worn   Slot
	Armour uint8
	// Fuel is how many things a furnace makes while one of it burns.
	Fuel uint8
	// Groups is those that it is in, in order. It must not be changed.
	Groups []string

	// told is set where the item has another grade than its tier has here.
	told grade
}

// Graded returns the item with another speed of digging, or another number of [Item.Uses]. Zero leaves either alone.
func (i Item) Graded(speed, uses uint16) Item {
	usual := i.grade()
	if told := (grade{cmp.Or(speed, usual.speed), cmp.Or(uses, usual.uses)}); told != usual {
		i.told = told
	}
	return i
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
	if i.Tool != NoTool || i.Worn != 0 {
		return 1
	}
	return MaxStack
}

// Uses returns how many blocks or blows it lasts, or zero if it never wears out.
func (i *Item) Uses() int { return int(i.grade().uses) }

// Damage returns the health that a blow with it takes.
func (i *Item) Damage() int {
	switch i.Tool {
	case Sword:
		return 3 + int(i.Tier)
	case NoTool:
		return 1
	default:
		return 1 + int(i.Tier)
	}
}

func blockItem(b terrain.Block) Item {
	info := b.Info()
	return Item{Name: info.Name, Block: b, Colour: info.Colour, Fuel: fuelIn(b)}
}
