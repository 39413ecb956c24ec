package game

import (
	"slices"
	"strings"

	"terrace.example/terrace/terrain"
)

// buildingRecipes returns the recipes for shapes and materials, but none for what the first recipes already make from
// the same item.
func buildingRecipes(first []Recipe) []Recipe {
	type key struct{ makes, from string }
	listed := map[key]bool{}
	for _, r := range first {
		listed[key{r.Makes.Item, r.From[0].Item}] = true
	}
	more := slices.Concat(anyWood(), furnishings(), shapeRecipes(), finishRecipes(), dyeRecipes())
	return slices.DeleteFunc(more, func(r Recipe) bool { return listed[key{r.Makes.Item, r.From[0].Item}] })
}

// anyWood returns the recipes by which any tree will do. Sticks, tools and a workbench take only plain planks.
func anyWood() []Recipe {
	var fromLogs, fromPlanks []Recipe
	for _, name := range terrain.BlockNames() {
		if strings.HasSuffix(name, "_log") {
			fromLogs = append(fromLogs,
				recipe("", Amount{"planks", 4}, Amount{name, 1}), recipe(furnace, Amount{"coal", 2}, Amount{name, 2}))
		}
		if strings.HasSuffix(name, "_planks") {
			fromPlanks = append(fromPlanks, recipe("", Amount{"planks", 1}, Amount{name, 1}))
		}
	}
	return append(fromLogs, fromPlanks...)
}

// furnishings returns the recipes that follow no rule.
func furnishings() []Recipe {
	type a = Amount
	table := []Recipe{
		recipe(workbench, a{"lantern", 2}, a{"iron_ingot", 1}, a{"torch", 2}),
		recipe(workbench, a{"blue_lantern", 2}, a{"iron_ingot", 1}, a{"blue_torch", 2}),
		recipe(workbench, a{"blue_torch", 4}, a{"torch", 4}, a{"cornflower", 1}),
		recipe(workbench, a{"red_torch", 4}, a{"torch", 4}, a{"poppy", 1}),
		recipe(workbench, a{"campfire", 1}, a{"log", 3}, a{"stick", 3}, a{"coal", 1}),
		recipe(furnace, a{"candle", 4}, a{"raw_mutton", 1}, a{"wool", 1}),
		recipe(workbench, a{"barrel", 1}, a{"planks", 8}),
		recipe(workbench, a{"crate", 1}, a{"planks", 4}, a{"stick", 4}),
		recipe(workbench, a{"bookshelf", 1}, a{"planks", 6}, a{"grain", 3}),
		recipe(workbench, a{"lectern", 1}, a{"bookshelf", 1}, a{"planks", 2}),
		recipe(workbench, a{"compost_bin", 1}, a{"planks", 4}, a{"dirt", 1}),
		recipe(workbench, a{"scaffold", 2}, a{"stick", 8}),
		recipe("", a{"cobblestone", 1}, a{"limestone", 1}),
		recipe("", a{"cobblestone", 1}, a{"shale", 1}),
		recipe(furnace, a{"dried_kelp", 1}, a{"kelp", 9}),
		recipe(workbench, a{"spruce_planks", 4}, a{"planks", 4}, a{"dirt", 1}),
		recipe(workbench, a{"dark_planks", 4}, a{"planks", 4}, a{"coal", 1}),
		recipe(workbench, a{"anvil", 1}, a{"iron_block", 1}, a{"iron_ingot", 4}),
		recipe(workbench, a{"cauldron", 1}, a{"iron_ingot", 7}),
		recipe(workbench, a{"bell", 1}, a{"gold_ingot", 3}, a{"stick", 2}),
		recipe(furnace, a{"bell", 1}, a{"tin_ore", 1}, a{"copper_ingot", 3}),
		recipe(workbench, a{"bottle", 3}, a{"glass", 1}),
		recipe(workbench, a{"coal_block", 1}, a{"coal", 9}),
		recipe(furnace, a{"dark_iron_block", 1}, a{"iron_block", 1}, a{"coal", 1}),
		recipe(workbench, a{"copper_tile", 4}, a{"copper_block", 1}),
		recipe(workbench, a{"copper_grate", 4}, a{"copper_block", 1}),
		recipe(workbench, a{"coarse_dirt", 2}, a{"dirt", 1}, a{"gravel", 1}),
		recipe(workbench, a{"path", 2}, a{"dirt", 2}, a{"sand", 1}),
		recipe(workbench, a{"moss", 2}, a{"dirt", 2}, a{"sapling", 1}),
		recipe(furnace, a{"terracotta", 4}, a{"dirt", 4}, a{"coal", 1}),
		recipe(workbench, a{"urn", 1}, a{"terracotta", 2}),
		recipe(workbench, a{"pot", 2}, a{"terracotta", 1}),
	}
	for _, name := range terrain.BlockNames() {
		if strings.HasSuffix(name, "_sapling") {
			table = append(table, recipe("", a{"sapling", 1}, a{name, 1}))
		}
	}
	for _, gem := range []string{"lapis", "emerald", "ruby"} {
		table = append(table, recipe(furnace, a{gem + "_block", 1}, a{gem + "_ore", 4}, a{"coal", 1}))
	}
	for _, potted := range [][2]string{
		{"red_flower", "poppy"}, {"yellow_flower", "buttercup"}, {"blue_flower", "cornflower"},
		{"shrub", "sapling"}, {"cactus", "cactus"}, {"twig", "stick"},
	} {
		table = append(table, recipe("", a{potted[0] + "_pot", 1}, a{"pot", 1}, a{potted[1], 1}))
	}
	return table
}

// cutting is how many of a shape are made from how many of its stuff, and what else that takes.
type cutting struct {
	makes, takes uint8
	with         []Amount
}

// cuttings goes by the last word of a block's name. A shape that it lacks takes one of its stuff.
var cuttings = map[string]cutting{
	"slab":     {6, 3, nil},
	"stairs":   {4, 4, nil},
	"wall":     {6, 6, nil},
	"fence":    {4, 2, []Amount{{"stick", 2}}},
	"gate":     {1, 2, []Amount{{"stick", 2}}},
	"door":     {1, 3, nil},
	"trapdoor": {2, 3, nil},
	"sign":     {2, 2, []Amount{{"stick", 1}}},
	"button":   {2, 1, nil},
	"pane":     {8, 3, nil},
	"bars":     {8, 3, nil},
	"chain":    {4, 1, nil},
	"rail":     {8, 3, []Amount{{"stick", 1}}},
	"lever":    {1, 1, []Amount{{"cobblestone", 1}}},
	"carpet":   {3, 2, nil},
	"layer":    {8, 1, nil},
	"bed":      {1, 3, []Amount{{"planks", 3}}},
	"banner":   {1, 3, []Amount{{"stick", 1}}},
}

// ingots stand in for these stuffs in all but slabs and stairs.
var ingots = map[string]string{
	"iron_block": "iron_ingot", "dark_iron_block": "iron_ingot",
	"copper_block": "copper_ingot", "gold_block": "gold_ingot",
}

func stuffOf(name string) string {
	b, _ := terrain.BlockNamed(name)
	return b.Info().Stuff
}

// shapeRecipes returns one for each block that is made of some stuff.
func shapeRecipes() (table []Recipe) {
	for _, name := range terrain.BlockNames() {
		stuff, shape := stuffOf(name), name[strings.LastIndex(name, "_")+1:]
		if stuff == "" {
			continue
		}
		if ingot, metal := ingots[stuff]; metal && shape != "slab" && shape != "stairs" {
			stuff = ingot
		}
		cut, listed := cuttings[shape]
		if !listed {
			cut = cutting{makes: 1, takes: 1}
		}
		from := append([]Amount{{stuff, cut.takes}}, cut.with...)
		table = append(table, Recipe{Amount{name, cut.makes}, from, workbench})
	}
	return table
}

// finishes turn a block into another whose name is like its own. In each, * stands for what the two names share.
var finishes = []Recipe{
	recipe("", Amount{"*planks", 4}, Amount{"*log", 1}),
	recipe(workbench, Amount{"*beam", 1}, Amount{"*log", 1}),
	recipe(workbench, Amount{"*bark", 3}, Amount{"*log", 4}),
	recipe(workbench, Amount{"*timber", 1}, Amount{"*bark", 1}),
	recipe(workbench, Amount{"polished_*", 4}, Amount{"*", 4}),
	recipe(workbench, Amount{"cobbled_*", 4}, Amount{"*", 4}),
	recipe(workbench, Amount{"carved_*", 1}, Amount{"*", 1}),
	recipe(workbench, Amount{"*_brick", 4}, Amount{"*", 4}),
	recipe(workbench, Amount{"*_tile", 4}, Amount{"*_brick", 4}),
	recipe(workbench, Amount{"mossy_*", 4}, Amount{"*", 4}, Amount{"moss", 1}),
	recipe(furnace, Amount{"smooth_*", 8}, Amount{"*", 8}, Amount{"coal", 1}),
	recipe(furnace, Amount{"cracked_*", 8}, Amount{"*", 8}, Amount{"coal", 1}),
	recipe(furnace, Amount{"*_concrete", 8}, Amount{"*_powder", 8}, Amount{"coal", 1}),
	recipe(furnace, Amount{"*_faience", 8}, Amount{"*_terracotta", 8}, Amount{"coal", 1}),
}

// finishRecipes returns each finish for every pair of whole blocks that it fits.
func finishRecipes() (table []Recipe) {
	names := slices.DeleteFunc(terrain.BlockNames(), func(name string) bool { return stuffOf(name) != "" })
	for _, finish := range finishes {
		prefix, suffix, _ := strings.Cut(finish.Makes.Item, "*")
		for _, name := range names {
			if !strings.HasPrefix(name, prefix) || !strings.HasSuffix(name[len(prefix):], suffix) {
				continue
			}
			shared := name[len(prefix) : len(name)-len(suffix)]
			r := finish.renamed(func(pattern string) string { return strings.Replace(pattern, "*", shared, 1) })
			if slices.Contains(names, r.From[0].Item) {
				table = append(table, r)
			}
		}
	}
	return table
}

// dyes gives what makes each colour, out of what grows or lies about in hills.
var dyes = []struct {
	colour string
	from   []Amount
}{
	{"white", []Amount{{"snow", 1}}},
	{"light_grey", []Amount{{"cobblestone", 1}}},
	{"grey", []Amount{{"coal", 1}, {"snow", 1}}},
	{"black", []Amount{{"coal", 1}}},
	{"brown", []Amount{{"dirt", 1}}},
	{"red", []Amount{{"poppy", 1}}},
	{"orange", []Amount{{"poppy", 1}, {"buttercup", 1}}},
	{"yellow", []Amount{{"buttercup", 1}}},
	{"lime", []Amount{{"sapling", 1}, {"buttercup", 1}}},
	{"green", []Amount{{"sapling", 1}}},
	{"cyan", []Amount{{"sapling", 1}, {"cornflower", 1}}},
	{"light_blue", []Amount{{"cornflower", 1}, {"snow", 1}}},
	{"blue", []Amount{{"cornflower", 1}}},
	{"purple", []Amount{{"poppy", 1}, {"cornflower", 1}}},
	{"magenta", []Amount{{"poppy", 2}, {"cornflower", 1}}},
	{"pink", []Amount{{"poppy", 1}, {"snow", 1}}},
}

// dyeable is what comes in each colour, without its dye.
var dyeable = []Recipe{
	recipe(workbench, Amount{"wool", 4}, Amount{"wool", 4}),
	recipe(workbench, Amount{"glass", 8}, Amount{"glass", 8}),
	recipe(workbench, Amount{"terracotta", 8}, Amount{"terracotta", 8}),
	recipe(workbench, Amount{"powder", 8}, Amount{"gravel", 4}, Amount{"sand", 4}),
	recipe(workbench, Amount{"candle", 4}, Amount{"candle", 4}),
	recipe(workbench, Amount{"box", 1}, Amount{"chest", 1}),
}

func dyeRecipes() (table []Recipe) {
	for _, plain := range dyeable {
		for _, dye := range dyes {
			makes := Amount{dye.colour + "_" + plain.Makes.Item, plain.Makes.Count}
			if _, exists := terrain.BlockNamed(makes.Item); exists {
				table = append(table, Recipe{makes, slices.Concat(plain.From, dye.from), plain.Station})
			}
		}
	}
	return table
}
