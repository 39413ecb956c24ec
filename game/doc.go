// Package game is the tables of the game: items, tools, foods, what blocks give, and recipes.
//
//	catalogue, err := game.NewCatalogue(game.Additions{})
//	var bag game.Inventory
//	catalogue.Add(bag[:], game.Stack{Item: "log", Count: 2})
//	recipe, err := catalogue.RecipeFor("planks", &bag, nil)
//	err = catalogue.Craft(&bag, recipe, nil)
//
// A [Catalogue] is the built-in tables and what a world's mods add to them. A server sends it to each
// player who joins as [Tables], so both ends ask the same questions of the same rows, even if the client
// was built with others.
//
// # Names
//
// A mod may take the name of any block or item that was built in after the first release. So stacks, recipes and
// [Item.Name] hold IDs, whose meaning no mod changes: such a built-in thing is "terrace:lantern", and a mod's is
// "lantern". [terrain.Block.Item] gives a block's. People may leave the prefix out unless a mod has the name:
// [Catalogue.ItemNamed] and [Catalogue.BlockNamed] read what they write, and [Catalogue.ShortName] is what they read.
package game
