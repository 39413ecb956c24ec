package listing

import (
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// Row is a recipe in a list, and its place in the catalogue. One of a furnace's is without its fuel.
type Row struct {
	game.Recipe
	Number int
}

// IsFurnace reports whether a recipe's station is the furnace.
func IsFurnace(station string) bool {
	item, _ := game.BuiltIn().Item(station)
	return game.IsFurnace(item.Block)
}

// Recipes returns the recipes of a shelf, or with a search those of any shelf that match it. Those that can be
// made come first, then those whose main ingredient the player has, and then the rest. Any that match only by an
// ingredient follow all those, in the same order. It never returns nil.
func Recipes(
	catalogue *game.Catalogue, bag *game.Inventory, stations []string, on Shelf, search string,
) []Row {
	const ready, begun, remote, byIngredient = 0, 1, 2, 3
	carried := map[string]bool{}
	for _, stack := range bag {
		carried[stack.Item] = true
		item, _ := catalogue.Item(stack.Item)
		for _, group := range item.Groups {
			carried[game.GroupPrefix+group] = true
		}
	}
	var ranked [2 * byIngredient][]Row
	sought, firings := queryOf(search), catalogue.Firings()
	isSought := func(a game.Amount) bool { return sought.matches(a.Item) }
	for i, recipe := range catalogue.Recipes() {
		if IsFurnace(recipe.Station) {
			recipe, firings = firings[0], firings[1:]
		}
		made, _ := catalogue.Item(recipe.Makes.Item)
		named := len(sought) > 0 && sought.fit(&made) != noFit
		shelved := len(sought) == 0 && (on == EveryShelf || on == shelfOf(&made))
		if !named && !shelved && (len(sought) == 0 || !slices.ContainsFunc(recipe.From, isSought)) {
			continue
		}
		rank := ready
		switch {
		case len(recipe.From) > 0 && !carried[recipe.From[0].Item]:
			rank = remote
		case IsFurnace(recipe.Station) || catalogue.CanCraft(bag, i, stations) != nil:
			rank = begun
		}
		if !named && !shelved {
			rank += byIngredient
		}
		ranked[rank] = append(ranked[rank], Row{recipe, i})
	}
	rows := []Row{}
	for _, equals := range ranked {
		rows = append(rows, oneOfEachFirst(catalogue, equals)...)
	}
	return rows
}

// oneOfEachFirst moves further woods and colours of a block to the end, so that a dozen doors do not hide the bed.
func oneOfEachFirst(catalogue *game.Catalogue, rows []Row) []Row {
	var firsts, repeats []Row
	seen := map[string]bool{}
	for _, row := range rows {
		made, _ := catalogue.Item(row.Makes.Item)
		kind := lastWord(made.Name)
		if seen[kind] && made.Block != terrain.Air {
			repeats = append(repeats, row)
		} else {
			firsts = append(firsts, row)
		}
		seen[kind] = true
	}
	return append(firsts, repeats...)
}

// Firings returns all that a furnace makes, with what a stock has the ingredients for first.
func Firings(catalogue *game.Catalogue, stock []game.Stack) []Row {
	var ready, rest []Row
	for i, firing := range catalogue.Firings() {
		if Missing(catalogue, firing, stock) == nil {
			ready = append(ready, Row{firing, i})
		} else {
			rest = append(rest, Row{firing, i})
		}
	}
	return append(ready, rest...)
}

// Missing returns what some slots lack of a recipe's ingredients, or nil.
func Missing(catalogue *game.Catalogue, recipe game.Recipe, slots []game.Stack) (missing []game.Amount) {
	for _, need := range recipe.From {
		if have := catalogue.Stock(slots, need.Item); have < int(need.Count) {
			missing = append(missing, game.Amount{Item: need.Item, Count: need.Count - uint8(have)})
		}
	}
	return missing
}

// LedBy returns some rows, and then those of the rest that are not among them.
func LedBy(first, rest []Row) []Row {
	isFirst := func(row Row) bool {
		return slices.ContainsFunc(first, func(other Row) bool { return other.Number == row.Number })
	}
	return slices.Insert(slices.DeleteFunc(rest, isFirst), 0, first...)
}

// ExampleOf returns the item to show for an ingredient. For a group that is a member in the stock, or else its first.
func ExampleOf(catalogue *game.Catalogue, ingredient string, stock []game.Stack) string {
	group, isGroup := strings.CutPrefix(ingredient, game.GroupPrefix)
	if !isGroup || catalogue.Group(group) == nil {
		return ingredient
	}
	for _, stack := range stock {
		if catalogue.Serves(stack.Item, ingredient) {
			return stack.Item
		}
	}
	return catalogue.Group(group)[0]
}
