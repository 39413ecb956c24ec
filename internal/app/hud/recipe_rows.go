package hud

import (
	"slices"
	"strconv"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/terrain"
)

// shelf is a tab of the list of recipes.
type shelf int

const (
	everyShelf shelf = iota
	toolsShelf
	armsShelf
	foodShelf
	homeShelf
	blocksShelf
	shelves
)

var shelfLabels = [shelves]string{"All", "Tools", "Combat", "Food", "Home", "Blocks"}

func shelfOf(item *game.Item) shelf {
	switch info := item.Block.Info(); {
	case item.Food > 0 || item.Aims == game.AimsAtBlock && item.Tool == game.NoTool || ownName(item.Name) == "egg":
		return foodShelf
	case item.Tool == game.Sword || item.Tool == game.Bow || ownName(item.Name) == "arrow":
		return armsShelf
	case item.Worn != 0 && item.Worn != game.BackSlot:
		return armsShelf
	case item.Block == terrain.Air:
		return toolsShelf
	case info.Category == terrain.CategoryFurniture || info.Category == terrain.CategoryLights:
		return homeShelf
	case item.Block.Has(terrain.Usable) || item.Block.Has(terrain.Climbable):
		return homeShelf
	}
	return blocksShelf
}

// recipeRow is a recipe in a list, and its place in the catalogue. One of a furnace's is without its fuel.
type recipeRow struct {
	game.Recipe
	number int
}

func isFurnace(station string) bool { return station == "furnace" }

// listedRecipes returns the recipes of a shelf, or with a search those of any shelf that match it. Those that can be
// made come first, then those whose main ingredient the player has, and then the rest. Any that match only by an
// ingredient follow all those, in the same order. It never returns nil.
func listedRecipes(
	catalogue *game.Catalogue, bag *game.Inventory, stations []string, on shelf, search string,
) []recipeRow {
	const ready, begun, remote, byIngredient = 0, 1, 2, 3
	carried := map[string]bool{}
	for _, stack := range bag {
		carried[stack.Item] = true
		item, _ := catalogue.Item(stack.Item)
		for _, group := range item.Groups {
			carried[game.GroupPrefix+group] = true
		}
	}
	var ranked [2 * byIngredient][]recipeRow
	sought, firings := queryOf(search), catalogue.Firings()
	isSought := func(a game.Amount) bool { return sought.matches(a.Item) }
	for i, recipe := range catalogue.Recipes() {
		if isFurnace(recipe.Station) {
			recipe, firings = firings[0], firings[1:]
		}
		made, _ := catalogue.Item(recipe.Makes.Item)
		named := len(sought) > 0 && sought.fit(&made) != noFit
		shelved := len(sought) == 0 && (on == everyShelf || on == shelfOf(&made))
		if !named && !shelved && (len(sought) == 0 || !slices.ContainsFunc(recipe.From, isSought)) {
			continue
		}
		rank := ready
		switch {
		case len(recipe.From) > 0 && !carried[recipe.From[0].Item]:
			rank = remote
		case isFurnace(recipe.Station) || catalogue.CanCraft(bag, i, stations) != nil:
			rank = begun
		}
		if !named && !shelved {
			rank += byIngredient
		}
		ranked[rank] = append(ranked[rank], recipeRow{recipe, i})
	}
	rows := []recipeRow{}
	for _, equals := range ranked {
		rows = append(rows, oneOfEachFirst(catalogue, equals)...)
	}
	return rows
}

// oneOfEachFirst moves further woods and colours of a block to the end, so that a dozen doors do not hide the bed.
func oneOfEachFirst(catalogue *game.Catalogue, rows []recipeRow) []recipeRow {
	var firsts, repeats []recipeRow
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

// missingFor is [missingIn] for a furnace's recipe, which takes no group and so is the same in any catalogue.
func missingFor(firing game.Recipe, slots []game.Stack) []game.Amount {
	return missingIn(game.BuiltIn(), firing, slots)
}

// missingIn returns what some slots lack of a recipe's ingredients, or nil.
func missingIn(catalogue *game.Catalogue, recipe game.Recipe, slots []game.Stack) (missing []game.Amount) {
	for _, need := range recipe.From {
		if have := catalogue.Stock(slots, need.Item); have < int(need.Count) {
			missing = append(missing, game.Amount{Item: need.Item, Count: need.Count - uint8(have)})
		}
	}
	return missing
}

// ledBy returns some rows, and then those of the rest that are not among them.
func ledBy(first, rest []recipeRow) []recipeRow {
	isFirst := func(row recipeRow) bool {
		return slices.ContainsFunc(first, func(other recipeRow) bool { return other.number == row.number })
	}
	return slices.Insert(slices.DeleteFunc(rest, isFirst), 0, first...)
}

// recipePitch is the distance from one row of recipes to the next.
const recipePitch = 52

// rowsToPointer counts the rows of a list down to the one under the pointer. It returns 0 if the pointer is elsewhere.
func (p *play) rowsToPointer(list ui.Rect, scroll ui.Scroll) int {
	if !p.ui.Over(list) {
		return 0
	}
	_, y := p.ui.Pointer()
	return int((y-list.Y+float32(scroll))/recipePitch) + 1
}

// drawRows draws a list of recipes that scrolls.
func (p *play) drawRows(r ui.Rect, scroll *ui.Scroll, rows []recipeRow, draw func(ui.Rect, recipeRow)) {
	p.ui.List("recipes", r, scroll, float32(len(rows))*recipePitch, func(r ui.Rect) {
		for _, row := range rows {
			// One row beyond each edge is drawn too, so that the keyboard can go on to it.
			if place := r.CutTop(recipePitch-4, 4); p.ui.Shows(place.Inset(0, -recipePitch)) {
				draw(place, row)
			}
		}
	})
}

// drawRow draws what a recipe makes and takes, and marks what a stock lacks of that. It returns the room that is left
// beside the ingredients.
func (p *play) drawRow(r ui.Rect, row recipeRow, stock []game.Stack, ready bool) ui.Rect {
	u := p.ui
	r = r.Inset(6, 3)
	p.drawIcon(r.CutLeft(36, ui.Gap).Centre(36, 36), row.Makes.Item, either(ready, ui.White, ui.White.Faded(0.55)))
	label := title(row.Makes.Item)
	if row.Makes.Count > 1 {
		label += " × " + strconv.Itoa(int(row.Makes.Count))
	}
	u.Text(r.CutTop(r.H/2, 0), label, either(ready, ui.Body, ui.Body.In(ui.Dim)))
	for _, need := range row.From {
		p.drawIcon(r.CutLeft(20, 3).Centre(20, 20), exampleOf(p.state.Catalogue, need.Item, stock), ui.White)
		count := strconv.Itoa(int(need.Count))
		have := p.state.Catalogue.Stock(stock, need.Item)
		u.Text(r.CutLeft(u.Measure(count, ui.Note), 10), count, lacking(have < int(need.Count)))
	}
	return r
}

// exampleOf returns the item to show for an ingredient. For a group that is a member in the stock, or else its first.
func exampleOf(catalogue *game.Catalogue, ingredient string, stock []game.Stack) string {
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

// lacking returns the style for something that a recipe needs.
func lacking(lacks bool) ui.Style { return ui.Note.In(either(lacks, ui.Alarm, ui.Ink)) }
