package mods

import (
	"math"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
)

// itemBehaviour is the [game.Item.Behaviour] of every item that a mod gives a use.
const itemBehaviour = "mod"

// The words that some fields choose from, and what they stand for.
var (
	toolNames = []string{"none", "pickaxe", "axe", "shovel", "sword", "hoe", "bow", "spyglass", "other"}
	toolKinds = []game.Tool{
		game.NoTool, game.Pickaxe, game.Axe, game.Shovel, game.Sword, game.Hoe, game.Bow, game.Spyglass, game.Implement,
	}
	// wornNames are the slots from [game.HeadSlot] on.
	wornNames = []string{"head", "body", "legs", "feet", "arm", "back"}
)

// These are fields of both blocks and items.
var (
	groupsField = manual.Field{Name: "groups", Type: "string[]", Means: "Up to 24 groups to put it in, new or not."}
	fuelField   = manual.Field{
		Name: "fuel", Type: "integer", Means: "How many things a furnace makes while one burns, up to 64. Coal has 8.",
	}
)

var itemRecord = &manual.Record{Name: "Item", Fields: slices.Concat([]manual.Field{
	{Name: "name", Type: "string", Required: true, Means: "Blocks and items share one set of names."},
	{Name: "texture", Type: "string", Means: "Its PNG."},
	{Name: "colour", Type: "string", Means: "Such as `\"#c04030\"`, to draw it in if it has no texture."},
	{Name: "food", Type: "integer", Means: "How much hunger it stills, up to 20."},
	{
		Name: "tool", Type: manual.OneOf(toolNames...),
		Means: "It works as built-in tools of that kind do, and takes a slot to itself. `other` does only the latter.",
	},
	{
		Name: "tier", Type: manual.OneOf(tierNames...),
		Means: "How fast, strong and lasting it is. A pickaxe, an axe, a shovel, a sword and a hoe need one.",
	},
	{Name: "speed", Type: "integer", Means: "How many times faster than a hand it digs, up to 100. Iron has 8."},
	{
		Name: "uses", Type: "integer",
		Means: "How long it lasts, up to 65,535. Iron has 400. With neither this nor a tier, it never wears out.",
	},
	{
		Name: "worn", Type: manual.OneOf(wornNames...),
		Means: "Where it is worn. On the `arm` it is a shield, and on the `back` a glider.",
	},
	{Name: "armour", Type: "integer", Means: "The percentage of a blow that it takes away while it is worn."},
	groupsField, fuelField,
}, itemHookFields)}

func (m *mod) addItem(a lua.Args) {
	const fastest, wholeBlow = 100, 100
	f := m.fields(a.Table(1), itemRecord)
	item := game.Item{
		Name:    f.text("name"),
		Texture: f.picture("texture"),
		Colour:  f.colour(),
		Food:    uint8(f.number("food", 0, game.MaxFood)),
		Tool:    toolKinds[f.choice("tool", toolNames)],
		Tier:    game.Tier(f.choice("tier", tierNames)),
		Armour:  uint8(f.number("armour", 0, wholeBlow)),
		Fuel:    uint8(f.number("fuel", 0, game.MaxStack)),
		Groups:  f.texts("groups", maxGivenGroups),
	}
	item = item.Graded(uint16(f.numberOr("speed", 0, 1, fastest)), uint16(f.numberOr("uses", 0, 1, math.MaxUint16)))
	if f.has("worn") {
		item.Worn = game.HeadSlot + game.Slot(f.choice("worn", wornNames))
	}
	if m.addItemHooks(item.Name, f) {
		item.Aims, item.Behaviour = game.AimsAtBlock, itemBehaviour
	} else if item.Tool == game.Hoe {
		hoe, _ := game.BuiltIn().ItemNamed("wood_hoe")
		item.Aims, item.Behaviour = hoe.Aims, hoe.Behaviour
	}
	m.added(m.set.additions.AddItem(item))
}
