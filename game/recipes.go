package game

import (
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/terrain"
)

// Amount is a number of some item. As an ingredient, it may be of any members of a group: see [GroupPrefix].
type Amount struct {
	Item  string
	Count uint8
}

func (a Amount) String() string { return fmt.Sprint(a.Count, " ", a.Item) }

// Words returns the amount as a player reads it, such as "2 sticks" or "3 of any planks".
func (a Amount) Words() string {
	if group, isGroup := strings.CutPrefix(a.Item, GroupPrefix); isGroup {
		return fmt.Sprint(a.Count, " of any ", words.Name(group))
	}
	return words.Count(a.Count, a.Item)
}

// Recipe is a row of the recipe table.
type Recipe struct {
	Makes Amount
	// From must not be changed.
	From []Amount
	// Station is the name of a block that must be near, as [Catalogue.Stations] judges, or empty.
	Station string
}

// renamed returns a copy of the recipe in which each name is replaced.
func (r Recipe) renamed(replace func(string) string) Recipe {
	r.Makes.Item, r.From = replace(r.Makes.Item), slices.Clone(r.From)
	for i := range r.From {
		r.From[i].Item = replace(r.From[i].Item)
	}
	if r.Station != "" {
		r.Station = replace(r.Station)
	}
	return r
}

// stationReach is how many blocks from a player's feet a workbench or a furnace may be, on each axis.
const stationReach = 4

const workbench, furnace = "workbench", "furnace"

func recipe(station string, makes Amount, from ...Amount) Recipe { return Recipe{makes, from, station} }

func recipes() []Recipe {
	type a = Amount
	table := []Recipe{
		recipe("", a{"planks", 4}, a{"log", 1}),
		recipe("", a{"planks", 4}, a{"birch_log", 1}),
		recipe("", a{"stick", 4}, a{"planks", 2}),
		recipe("", a{workbench, 1}, a{"planks", 4}),
		recipe("", a{"torch", 4}, a{"coal", 1}, a{"stick", 1}),
		recipe("", a{"bread", 1}, a{"grain", 3}),
	}
	for tier := Wood; tier <= Iron; tier++ {
		for kind := Pickaxe; kind <= Sword; kind++ {
			table = append(table, toolRecipe(kind, tier))
		}
	}
	table = append(table,
		recipe(workbench, a{furnace, 1}, a{"cobblestone", 8}),
		recipe(workbench, a{"chest", 1}, a{"planks", 8}),
		recipe(workbench, a{"door", 1}, a{"planks", 3}),
		recipe(workbench, a{"ladder", 3}, a{"stick", 5}),
		recipe(furnace, a{"coal", 2}, a{"log", 2}),
		recipe(furnace, a{"iron_ingot", 1}, a{"iron_ore", 1}, a{"coal", 1}),
		recipe(furnace, a{"copper_ingot", 1}, a{"copper_ore", 1}, a{"coal", 1}),
		recipe(furnace, a{"gold_ingot", 1}, a{"gold_ore", 1}, a{"coal", 1}),
		recipe(furnace, a{"cooked_pork", 1}, a{"raw_pork", 1}, a{"stick", 1}),
		recipe(furnace, a{"cooked_mutton", 1}, a{"raw_mutton", 1}, a{"stick", 1}),
		recipe(furnace, a{"stone", 8}, a{"cobblestone", 8}, a{"coal", 1}),
		recipe(furnace, a{"glass", 4}, a{"sand", 4}, a{"coal", 1}),
		recipe(furnace, a{"brick", 4}, a{"dirt", 4}, a{"sand", 1}, a{"coal", 1}),
		recipe(workbench, a{"lamp", 1}, a{"glass", 2}, a{"copper_ingot", 1}, a{"torch", 1}),
		recipe(workbench, a{"stone_brick", 4}, a{"stone", 4}),
		recipe(workbench, a{"sandstone", 1}, a{"sand", 4}),
		recipe(workbench, a{"birch_planks", 4}, a{"birch_log", 1}),
		recipe(workbench, a{"thatch", 2}, a{"grain", 4}),
		recipe(workbench, a{"red_wool", 4}, a{"wool", 4}, a{"poppy", 1}),
		recipe(workbench, a{"yellow_wool", 4}, a{"wool", 4}, a{"buttercup", 1}),
		recipe(workbench, a{"blue_wool", 4}, a{"wool", 4}, a{"cornflower", 1}),
	)
	for _, stuff := range []string{"planks", "cobblestone", "stone", "brick", "sandstone"} {
		prefix := strings.TrimPrefix(stuff+"_", "stone_")
		table = append(table,
			recipe(workbench, a{prefix + "slab", 6}, a{stuff, 3}),
			recipe(workbench, a{prefix + "stairs", 4}, a{stuff, 4}),
		)
	}
	for _, metal := range []string{"iron", "copper", "gold"} {
		table = append(table, recipe(workbench, a{metal + "_block", 1}, a{metal + "_ingot", 9}))
	}
	table = append(table, gearRecipes()...)
	return append(table, buildingRecipes(table)...)
}

// Stations returns the names of the blocks around a player's feet that some recipe needs.
func (c *Catalogue) Stations(feet terrain.BlockPos, blockAt func(terrain.BlockPos) terrain.Block) (near []string) {
	const edge = 2*stationReach + 1
	for i := range int32(edge * edge * edge) {
		b := blockAt(feet.Offset(i%edge-stationReach, i/edge%edge-stationReach, i/edge/edge-stationReach))
		if name := b.Item(); c.stations[name] && !slices.Contains(near, name) {
			near = append(near, name)
		}
	}
	return near
}

// Craft makes a recipe once, given its place in [Catalogue.Recipes] and the stations that are near.
// If it cannot, it says why and changes nothing.
func (c *Catalogue) Craft(inventory *Inventory, recipe int, stations []string) error {
	if recipe < 0 || recipe >= len(c.recipes) {
		return fmt.Errorf("there is no recipe %d", recipe)
	}
	r, after := &c.recipes[recipe], *inventory
	if need, have, ok := c.takeIngredients(after[:], r); !ok {
		const lacking = "making %s takes %s, and you have %d"
		return fmt.Errorf(lacking, words.One(r.Makes.Item), need.Words(), have)
	}
	if r.Station != "" && !slices.Contains(stations, r.Station) {
		return fmt.Errorf("to make %s, stand near %s", words.One(r.Makes.Item), words.One(r.Station))
	}
	if c.Add(after[:], Stack{Item: r.Makes.Item, Count: r.Makes.Count}).Count > 0 {
		return ErrFull
	}
	*inventory = after
	return nil
}

// CanCraft returns why a recipe cannot be made now, or nil.
func (c *Catalogue) CanCraft(inventory *Inventory, recipe int, stations []string) error {
	trial := *inventory
	return c.Craft(&trial, recipe, stations)
}

// RecipeFor returns the first recipe for an item that can be made now, or why none can.
func (c *Catalogue) RecipeFor(item string, inventory *Inventory, stations []string) (int, error) {
	var first error
	id := idOf(item, c.has)
	for i := range c.recipes {
		if c.recipes[i].Makes.Item != id {
			continue
		}
		if err := c.CanCraft(inventory, i, stations); err == nil {
			return i, nil
		} else if first == nil {
			first = err
		}
	}
	if first == nil {
		first = fmt.Errorf("no recipe makes %.40q", item)
	}
	return 0, first
}
