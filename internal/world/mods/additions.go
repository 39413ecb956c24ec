package mods

import (
	"math"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// ItemBehaviour is the [game.Item.Behaviour] of every item that a mod gives a use.
const ItemBehaviour = "mod"

func additionAPI() subject {
	return subject{
		title: "Blocks, items and recipes",
		functions: []function{
			{name: "add_block", takes: "block: Block", declare: (*mod).addBlock, does: "Adds a block."},
			{name: "add_item", takes: "item: Item", declare: (*mod).addItem, does: "Adds an item."},
			{name: "add_recipe", takes: "recipe: Recipe", declare: (*mod).addRecipe, does: "Adds a recipe."},
		},
		records: []*manual.Record{blockRecord, itemRecord, recipeRecord},
	}
}

// The fields of each kind of addition, and the words that some fields choose from. A word's place in its
// list is its value.
var (
	blockRecord = &manual.Record{Name: "Block", Fields: slices.Concat([]manual.Field{
		{Name: "name", Type: "string"},
		{Name: "texture", Type: "string"},
		{Name: "top", Type: "string"},
		{Name: "bottom", Type: "string"},
		{Name: "colour", Type: "string"},
		{Name: "shape", Type: "string"},
		{Name: "material", Type: "string"},
		{Name: "light", Type: "string"},
		{Name: "dig_seconds", Type: "string"},
		{Name: "needs", Type: "string"},
		{Name: "gives", Type: "string"},
	}, blockHookFields)}
	itemRecord = &manual.Record{Name: "Item", Fields: slices.Concat([]manual.Field{
		{Name: "name", Type: "string"},
		{Name: "texture", Type: "string"},
		{Name: "colour", Type: "string"},
		{Name: "food", Type: "string"},
		{Name: "tool", Type: "string"},
		{Name: "tier", Type: "string"},
	}, itemHookFields)}
	recipeRecord = &manual.Record{Name: "Recipe", Fields: []manual.Field{
		{Name: "makes", Type: "string"},
		{Name: "count", Type: "string"},
		{Name: "from", Type: "string"},
		{Name: "station", Type: "string"},
	}}

	shapeNames    = []string{"cube", "glass", "plant", "slab"}
	shapes        = []terrain.Shape{terrain.ShapeCube, terrain.ShapePane, terrain.ShapePlant, terrain.ShapeSlab}
	materialNames = []string{"stone", "wood", "soil", "sand", "plant", "glass", "metal", "cloth", "snow"}
	toolNames     = []string{"none", "pickaxe", "axe", "shovel", "sword"}
	tierNames     = []string{"hand", "wood", "stone", "iron"}
)

// build returns the catalogue with all the additions so far.
func (s *Set) build() (catalogue *game.Catalogue, err error) {
	if s.catalogue == nil {
		s.catalogue, err = game.NewCatalogue(s.additions)
	}
	return s.catalogue, err
}

func (m *mod) catalogue() *game.Catalogue {
	catalogue, err := m.set.build()
	m.check(err)
	return catalogue
}

func (m *mod) added(err error) {
	m.check(err)
	m.set.catalogue = nil
}

func (m *mod) addBlock(a lua.Args) {
	const slowest = 600
	f := m.fields(a.Table(1), blockRecord)
	b := game.AddedBlock{
		Definition: terrain.Definition{
			Name:     f.text("name"),
			Shape:    shapes[f.choice("shape", shapeNames)],
			Material: terrain.Material(f.choice("material", materialNames)),
			Light:    uint8(f.number("light", 0, terrain.MaxLight)),
			Colour:   f.colour(),
		},
		Digging: game.Digging{
			Ticks: uint16(math.Ceil(f.number("dig_seconds", 0, slowest) * protocol.TicksPerSecond)),
			Needs: game.Tier(f.choice("needs", tierNames)),
			Gives: f.text("gives"),
		},
		Textures: [3][]byte{f.picture("top"), f.picture("texture"), f.picture("bottom")},
	}
	// With a top and no bottom, the bottom takes the sides' texture. Otherwise it would be drawn as the top.
	if b.Textures[0] != nil && b.Textures[2] == nil {
		b.Textures[2] = b.Textures[1]
	}
	m.addBlockHooks(b.Name, f)
	m.added(m.set.additions.AddBlock(b))
}

func (m *mod) addItem(a lua.Args) {
	f := m.fields(a.Table(1), itemRecord)
	item := game.Item{
		Name:    f.text("name"),
		Texture: f.picture("texture"),
		Colour:  f.colour(),
		Food:    uint8(f.number("food", 0, game.MaxFood)),
		Tool:    game.Tool(f.choice("tool", toolNames)),
		Tier:    game.Tier(f.choice("tier", tierNames)),
	}
	if m.addItemHooks(item.Name, f) {
		item.Aims, item.Behaviour = game.AimsAtBlock, ItemBehaviour
	}
	m.added(m.set.additions.AddItem(item))
}

func (m *mod) addRecipe(a lua.Args) {
	f := m.fields(a.Table(1), recipeRecord)
	r := game.Recipe{
		Makes:   game.Amount{Item: f.text("makes"), Count: uint8(f.number("count", 1, game.MaxStack))},
		Station: f.text("station"),
	}
	const form = "from must be a table of items and their counts, such as {stick = 2, coal = 1}"
	from, ok := f.values["from"].(*lua.Table)
	if !ok {
		m.box.Fail(form)
	}
	for key, count := range m.box.Pairs(from) {
		item, ok := key.(lua.String)
		if !ok {
			m.box.Fail(form)
		}
		n := m.inRange("an ingredient's count", count, 1, game.MaxStack)
		r.From = append(r.From, game.Amount{Item: string(item), Count: uint8(n)})
	}
	m.added(m.set.additions.AddRecipe(r))
}

// picture returns the file that a field names, or nil.
func (f fields) picture(field string) []byte {
	const decodingCost = 10_000
	png := f.file(field, ".png")
	if png != nil {
		f.m.box.Charge(decodingCost)
	}
	return png
}
