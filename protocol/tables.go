package protocol

import (
	"image/color"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// The limits of a server's tables. They leave room for more than this version's content needs.
const (
	// MaxRows is the most rows in one table, and MaxTableBytes the size of all the [Tables] together.
	MaxRows       = 1 << 16
	MaxTableBytes = 16 << 20

	maxExtents     = 32
	maxIngredients = 16
	maxParts       = 256
)

// Tables is a piece of what a server's numbers stand for. Each piece's rows follow those of the one
// before, and the pieces come before Welcome. When a server's mods have been reloaded, it may send new tables
// whole, and then a piece with no rows. A block's number keeps its meaning in them.
type Tables struct {
	Catalogue game.Tables
	// Creatures is in the order of their kinds. It is always sent whole.
	Creatures []game.Creature
}

func (m *Tables) fields(c *codec) {
	t := &m.Catalogue
	c.flag("extends", &t.Extends)
	rows(c, "blocks", &t.Blocks, terrain.MaxBlocks, blockRow)
	rows(c, "items", &t.Items, game.MaxItems, func(c *codec, row *game.ItemRow) {
		item(c, &row.Item)
		block(c, &row.Item.Block)
		unsigned(c, "speed", &row.Speed)
		unsigned(c, "uses", &row.Uses)
		c.flag("added", &row.Added)
		fixed(c, "aims", &row.Item.Aims)
		c.text("behaviour", &row.Item.Behaviour)
		fixed(c, "worn", &row.Item.Worn)
		fixed(c, "armour", &row.Item.Armour)
		fixed(c, "fuel", &row.Item.Fuel)
		list(c, "groups", &row.Item.Groups, game.MaxGroups, func(c *codec, group *string) { c.text("group", group) })
	})
	rows(c, "diggings", &t.Diggings, terrain.MaxBlocks, func(c *codec, row *game.DiggingRow) {
		c.text("name", &row.Block)
		fixed(c, "tool", &row.Tool)
		digging(c, &row.Digging)
	})
	rows(c, "recipes", &t.Recipes, MaxRows, func(c *codec, row *game.RecipeRow) {
		recipe(c, &row.Recipe)
		c.flag("added", &row.Added)
	})
	rows(c, "creatures", &m.Creatures, MaxRows, creatureRow)
}

func blockRow(c *codec, row *game.BlockRow) {
	info := &row.Info
	block(c, &row.Number)
	c.text("name", &info.Name)
	c.text("state", &info.State)
	pose(c, &info.Pose)
	fixed(c, "shape", &info.Shape)
	fixed(c, "material", &info.Material)
	list(c, "collision", &info.Collision, maxExtents, extent)
	list(c, "boxes", &info.Boxes, maxExtents, extent)
	list(c, "model", &info.Model, maxExtents, func(c *codec, p *terrain.Piece) {
		extent(c, &p.Extent)
		c.text("coat", &p.Coat)
	})
	c.text("stuff", &info.Stuff)
	fixed(c, "category", &info.Category)
	fixed(c, "placing", &info.Placing)
	fixed(c, "joint", &info.Joint)
	fixed(c, "light", &info.Light)
	colour(c, &info.Colour)
	fixed(c, "traits", &info.Traits)
	c.flag("unknown", &info.Unknown)
	c.flag("added", &row.Added)
	sides(c, &row.Textures)
	picture(c, "front", &row.Front)
	c.text("variant", &info.Variant)
}

func pose(c *codec, p *terrain.Pose) {
	fixed(c, "facing", &p.Facing)
	c.flag("open", &p.Open)
	c.flag("upper", &p.Upper)
	fixed(c, "level", &p.Level)
	c.flag("flowing", &p.Flowing)
	fixed(c, "axis", &p.Axis)
	fixed(c, "corner", &p.Corner)
	fixed(c, "links", &p.Links)
	fixed(c, "mount", &p.Mount)
	fixed(c, "count", &p.Count)
	c.flag("right_hinge", &p.RightHinge)
	c.flag("head", &p.Head)
	c.flag("on", &p.On)
	c.flag("tall", &p.Tall)
	c.flag("no_post", &p.NoPost)
	c.flag("submerged", &p.Submerged)
}

func extent(c *codec, e *terrain.Extent) {
	for axis := range e.Min {
		fixed(c, c.axisName("min", axis), &e.Min[axis])
	}
	for axis := range e.Max {
		fixed(c, c.axisName("max", axis), &e.Max[axis])
	}
}

func creatureRow(c *codec, row *game.Creature) {
	m := &row.Model
	c.text("name", &row.Name)
	signed(c, "half_width", &row.HalfWidth)
	signed(c, "height", &row.Height)
	c.float("texel", &m.Texel)
	c.float("stride", &m.Stride)
	c.float("shadow", &m.Shadow)
	point(c, "hips", &m.Hips)
	point(c, "neck", &m.Neck)
	point(c, "shoulder", &m.Shoulder)
	point(c, "thigh", &m.Thigh)
	point(c, "rump", &m.Rump)
	rows(c, "parts", &m.Parts, maxParts, func(c *codec, p *game.Part) {
		c.text("joint", &p.Joint)
		point(c, "min", &p.Min)
		point(c, "max", &p.Max)
		c.flag("paired", &p.Paired)
		c.text("coat", &p.Coat)
		fixed(c, "colour", &p.Colour)
		c.text("dye", &p.Dye)
		point(c, "turn", &p.Turn)
		c.text("when", &p.When)
	})
	c.text("face", &m.Face)
	c.text("gait", &m.Gait)
	c.text("cry", &m.Cry)
	c.flag("biped", &m.Biped)
	c.flag("glows", &m.Glows)
	c.flag("boss", &row.Boss)
	c.flag("missile", &row.Missile)
	c.flag("vehicle", &row.Vehicle)
	c.flag("usable", &row.Usable)
}

func point(c *codec, name string, p *[3]float32) {
	for axis := range p {
		c.float(c.axisName(name, axis), &p[axis])
	}
}

func additions(c *codec, m *game.Additions) {
	rows(c, "blocks", &m.Blocks, game.MaxAddedBlocks, func(c *codec, b *game.AddedBlock) {
		c.text("name", &b.Name)
		fixed(c, "shape", &b.Shape)
		fixed(c, "material", &b.Material)
		fixed(c, "light", &b.Light)
		colour(c, &b.Colour)
		digging(c, &b.Digging)
		sides(c, &b.Textures)
	})
	rows(c, "items", &m.Items, game.MaxAddedItems, item)
	rows(c, "recipes", &m.Recipes, game.MaxAddedRecipes, recipe)
}

func colour(c *codec, rgb *color.RGBA) {
	fixed(c, "red", &rgb.R)
	fixed(c, "green", &rgb.G)
	fixed(c, "blue", &rgb.B)
	if c.mode == reading {
		rgb.A = 255
	}
}

func picture(c *codec, name string, png *[]byte) { c.bytes(name, png, game.MaxTextureBytes) }

func sides(c *codec, textures *[3][]byte) {
	for side, name := range [...]string{"top", "wall", "bottom"} {
		picture(c, name, &textures[side])
	}
}

func digging(c *codec, d *game.Digging) {
	unsigned(c, "dig_ticks", &d.Ticks)
	fixed(c, "needs", &d.Needs)
	c.text("gives", &d.Gives)
}

func item(c *codec, i *game.Item) {
	c.text("name", &i.Name)
	fixed(c, "tool", &i.Tool)
	fixed(c, "tier", &i.Tier)
	fixed(c, "food", &i.Food)
	colour(c, &i.Colour)
	picture(c, "texture", &i.Texture)
}

func recipe(c *codec, r *game.Recipe) {
	amount(c, &r.Makes)
	list(c, "from", &r.From, maxIngredients, amount)
	c.text("station", &r.Station)
}

func amount(c *codec, a *game.Amount) {
	c.text("item", &a.Item)
	fixed(c, "count", &a.Count)
}
