package mods

import (
	"bytes"
	"image/png"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
)

const additionText = "A name is up to 32 lower-case letters, digits or underscores. A texture is a PNG in the mod's " +
	"folder, of up to 512 pixels on an edge, which is reduced to 16. A world's mods may add 8,192 blocks, 4,096 " +
	"items and 16,384 recipes, of which 1,024 may be a furnace's, with 8 MiB of reduced textures.\n\n" +
	"A block has each of its `states` in each pose of its shape: up to 256 in all, and 16,384 for all of a world's " +
	"mods. `facing` has 4 poses, a fence 16, a door 32 and stairs 40. They are named as built-in states are, with " +
	"the block's own state last, and the first state and north left out: `lamp`, `lamp:on`, `lamp:east,on`. A world " +
	"saves those names, so add new states after the first. `get_block` and the events give just `lamp`."

func additionAPI() subject {
	return subject{
		title: "Blocks, items and recipes",
		text:  additionText + "\n\n" + groupText,
		functions: append([]function{
			{
				name: "add_block", takes: "block: Block", declare: (*mod).addBlock,
				does: "Adds a block, which is an item too.",
			},
			{name: "add_item", takes: "item: Item", declare: (*mod).addItem, does: "Adds an item that is no block."},
			{
				name: "add_recipe", takes: "recipe: Recipe", declare: (*mod).addRecipe,
				does: "Adds a recipe, of items that are built in or have been added.",
			},
		}, queryFunctions()...),
		records: []*manual.Record{blockRecord, stateRecord, dropRecord, itemRecord, recipeRecord, descriptionRecord},
		loaded:  (*Set).finishCatalogue,
	}
}

// additionCost is for checking a block, an item or a recipe, and putting it in the catalogue.
const additionCost = 100

// build returns the catalogue with all the additions so far, or what is wrong with them.
func (s *Set) build() (*game.Catalogue, error) {
	if err := s.additions.Check(); err != nil {
		return nil, err
	}
	return s.additions.Preview()
}

// finishCatalogue cannot fail, as the additions were built after each mod.
func (s *Set) finishCatalogue() {
	catalogue, err := game.NewCatalogue(s.additions)
	if err != nil {
		panic(err)
	}
	s.catalogue = catalogue
}

// catalogue returns the world's. While mods load, it has what they have added so far.
func (m *mod) catalogue() *game.Catalogue {
	if m.set.catalogue != nil {
		return m.set.catalogue
	}
	catalogue, err := m.set.additions.Preview()
	m.check(err)
	return catalogue
}

func (m *mod) added(err error) {
	m.check(err)
	m.box.Charge(additionCost)
	m.set.catalogue = nil
}

var recipeRecord = &manual.Record{Name: "Recipe", Fields: []manual.Field{
	{Name: "makes", Type: "string", Required: true, Means: "The item that it makes."},
	{Name: "count", Type: "integer", Means: "How many it makes, up to 64. The default is 1."},
	{
		Name: "from", Type: "table<string, integer>", Required: true,
		Means: "Up to four items and their counts, such as `{stick = 2, [\"group:planks\"] = 3}`. Any mixture of a " +
			"group's members will do, except in a furnace.",
	},
	{
		Name: "station", Type: "string",
		Means: "A block that must be near, such as `workbench`. A `furnace` takes its own fuel in place of one coal " +
			"or one stick.",
	},
}}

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

// picture returns the file that a field names, or nil. It is priced by its pixels, up to what lets a mod have about
// a thousand of the largest.
func (f fields) picture(field string) []byte {
	const openingCost, mostCost, bytesAnInstruction = 200, 10_000, 64
	file := f.file(field, ".png")
	if file != nil {
		size, _ := png.DecodeConfig(bytes.NewReader(file)) // a file that is no PNG is refused when it is added
		pixels := min(size.Width, mostCost) * min(size.Height, mostCost)
		f.m.box.Charge(min(openingCost+pixels+len(file)/bytesAnInstruction, mostCost))
	}
	return file
}
