package game

import (
	"cmp"

	"terrace.example/terrace/terrain"
)

// Digging is what it takes to dig a block, and what that gives.
type Digging struct {
	// Ticks is how long it takes with bare hands, at twenty a second. Zero means as long as
	// its material usually takes.
	Ticks uint16
	// Needs is the least tier of the right tool with which it gives anything.
	Needs Tier
	// Gives is an item's name. If it is empty, the block gives itself.
	Gives string
}

// materials gives the tool that suits each, and how a block of it is dug unless a table says otherwise.
var materials = [terrain.Materials]struct {
	tool Tool
	Digging
}{
	terrain.MaterialStone: {Pickaxe, Digging{Ticks: 80, Needs: Wood}},
	terrain.MaterialWood:  {Axe, Digging{Ticks: 45}},
	terrain.MaterialSoil:  {Shovel, Digging{Ticks: 15}},
	terrain.MaterialSand:  {Shovel, Digging{Ticks: 15}},
	terrain.MaterialPlant: {Sword, Digging{Ticks: 6}},
	terrain.MaterialGlass: {Pickaxe, Digging{Ticks: 10}},
	terrain.MaterialMetal: {Pickaxe, Digging{Ticks: 140, Needs: Stone}},
	terrain.MaterialCloth: {Sword, Digging{Ticks: 16}},
	terrain.MaterialSnow:  {Shovel, Digging{Ticks: 8}},
}

var diggings = map[string]Digging{
	"stone":      {80, Wood, "cobblestone"},
	"grass":      {16, Hand, "dirt"},
	"dry_grass":  {16, Hand, "dirt"},
	"coal_ore":   {100, Wood, "coal"},
	"iron_ore":   {120, Stone, ""},
	"copper_ore": {120, Stone, ""},
	"gold_ore":   {140, Iron, ""},
	"obsidian":   {800, Iron, ""},
	"torch":      {1, Hand, ""},
	"ladder":     {10, Hand, ""},

	"path":           {15, Hand, "dirt"},
	"tilled_soil":    {15, Hand, "dirt"},
	"wheat":          {1, Hand, "grain"},
	"carrots":        {1, Hand, "carrot"},
	"potatoes":       {1, Hand, "potato"},
	"beets":          {1, Hand, "beet"},
	"scree":          {40, Wood, "cobblestone"},
	"tin_ore":        {120, Stone, ""},
	"lapis_ore":      {120, Stone, ""},
	"ruby_ore":       {140, Iron, ""},
	"emerald_ore":    {140, Iron, ""},
	"diamond_ore":    {140, Iron, "diamond"},
	"guardian_altar": {400, Iron, ""},
	"bedrock":        {2400, Iron, ""},
}

// slightTicks is the longest that it takes to dig a small or thin thing.
const slightTicks = 20

// usualDigging returns the row of a block that no table lists.
func usualDigging(b terrain.Block) DiggingRow {
	info := b.Info()
	usual := materials[info.Material]
	switch info.Shape {
	case terrain.ShapePlant, terrain.ShapeTorch:
		usual.Digging = Digging{Ticks: 1}
	case terrain.ShapeFitting:
		if info.Joint == terrain.NoJoint || info.Joint == terrain.RailJoint { // not a fence, a gate or bars
			usual.Digging = Digging{Ticks: min(usual.Ticks, slightTicks)}
		}
	default:
	}
	return DiggingRow{Block: b.Item(), Tool: usual.tool, Digging: usual.Digging}
}

// listedDigging returns the row of a block, given what a table or a mod says of it.
func listedDigging(b terrain.Block, d Digging) DiggingRow {
	row := usualDigging(b)
	d.Ticks = cmp.Or(d.Ticks, row.Ticks)
	row.Digging = d
	return row
}

func (c *Catalogue) diggingRow(b terrain.Block) DiggingRow {
	if row, listed := c.diggings[b.Item()]; listed {
		return row
	}
	return usualDigging(b)
}

// digging returns a block's row, and the item that digs it: one that does not suit it counts as none.
func (c *Catalogue) digging(b terrain.Block, with string) (DiggingRow, Item) {
	row := c.diggingRow(b)
	if item, _ := c.Item(with); item.Tool == row.Tool {
		return row, item
	}
	return row, Item{}
}

// DigTicks returns how long a block takes to dig in survival, with an item or with none.
func (c *Catalogue) DigTicks(b terrain.Block, with string) int {
	d, item := c.digging(b, with)
	return max(int(d.Ticks)/int(item.grade().speed), 1)
}

// Wants returns the name of the tool without which a block gives nothing, unless the item will do.
func (c *Catalogue) Wants(b terrain.Block, with string) string {
	d, item := c.digging(b, with)
	if item.Tier >= d.Needs {
		return ""
	}
	for _, tool := range c.items {
		if tool.Tool == d.Tool && tool.Tier == d.Needs {
			return c.ShortName(tool.Name)
		}
	}
	return "better tool"
}
