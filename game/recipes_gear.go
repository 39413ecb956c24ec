package game

var (
	toolStuffs = [...]string{
		Wood: "planks", Stone: "cobblestone", Iron: "iron_ingot", Diamond: "diamond", Star: "star_ingot",
	}
	// toolHeads is how much of that each kind takes.
	toolHeads = [...]uint8{Pickaxe: 3, Axe: 3, Shovel: 1, Sword: 2, Hoe: 2}
)

func toolRecipe(kind Tool, tier Tier) Recipe {
	head := Amount{toolStuffs[tier], toolHeads[kind]}
	return recipe(workbench, Amount{toolName(kind, tier), 1}, head, Amount{"stick", 2})
}

// gearRecipes returns those for a farm, a fight and a journey.
func gearRecipes() []Recipe {
	type a = Amount
	table := []Recipe{
		toolRecipe(Hoe, Wood), toolRecipe(Hoe, Stone), toolRecipe(Hoe, Iron),
		recipe(workbench, a{"bucket", 1}, a{"copper_ingot", 3}),
		recipe(workbench, a{"bucket", 1}, a{"iron_ingot", 3}),
		recipe(workbench, a{"shears", 1}, a{"copper_ingot", 2}),
		recipe(workbench, a{"spyglass", 1}, a{"copper_ingot", 2}, a{"glass", 1}),
		recipe(workbench, a{"shield", 1}, a{"planks", 6}, a{"copper_ingot", 1}),
		recipe("", a{"string", 3}, a{"wool", 1}),
		recipe(workbench, a{"bow", 1}, a{"stick", 3}, a{"string", 3}),
		recipe("", a{"arrow", 8}, a{"stick", 2}, a{"feather", 1}, a{"cobblestone", 1}),
		recipe(workbench, a{"boat", 1}, a{"planks", 5}),
		recipe(workbench, a{"stew", 1}, a{"carrot", 1}, a{"potato", 1}, a{"beet", 1}),
		recipe(workbench, a{"pie", 1}, a{"grain", 2}, a{"egg", 1}, a{"apple", 1}),
		recipe(workbench, a{"golden_apple", 1}, a{"apple", 1}, a{"gold_ingot", 2}),
		recipe(furnace, a{"cooked_beef", 1}, a{"raw_beef", 1}, a{"stick", 1}),
		recipe(furnace, a{"cooked_chicken", 1}, a{"raw_chicken", 1}, a{"stick", 1}),
		recipe(furnace, a{"cooked_fish", 1}, a{"raw_fish", 1}, a{"stick", 1}),
		recipe(furnace, a{"fried_egg", 1}, a{"egg", 1}, a{"stick", 1}),
		recipe(furnace, a{"baked_potato", 1}, a{"potato", 1}, a{"stick", 1}),
		recipe(furnace, a{"diamond", 1}, a{"diamond_ore", 1}, a{"coal", 1}),
		recipe(workbench, a{"diamond_block", 1}, a{"diamond", 9}),
		recipe(workbench, a{"guardian_altar", 1}, a{"diamond", 2}, a{"gold_ingot", 4}, a{"stone_brick", 4}),
	}
	for tier := Diamond; tier <= Star; tier++ {
		for _, kind := range tieredTools {
			table = append(table, toolRecipe(kind, tier))
		}
	}
	for _, suit := range suits {
		for _, piece := range pieces {
			table = append(table, recipe(workbench, a{suit.name + "_" + piece.name, 1}, a{suit.stuff, piece.takes}))
		}
	}
	return table
}
