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
package game
