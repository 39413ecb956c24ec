package listing

import (
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// Shelf is a tab of the list of recipes.
type Shelf int

// The shelves, and how many there are.
const (
	EveryShelf Shelf = iota
	ToolsShelf
	ArmsShelf
	FoodShelf
	HomeShelf
	BlocksShelf
	Shelves
)

// ShelfLabels has the label of each.
var ShelfLabels = [Shelves]string{"All", "Tools", "Combat", "Food", "Home", "Blocks"}

func shelfOf(item *game.Item) Shelf {
	switch info := item.Block.Info(); {
	case item.Food > 0 || item.Aims == game.AimsAtBlock && item.Tool == game.NoTool || OwnName(item.Name) == "egg":
		return FoodShelf
	case item.Tool == game.Sword || item.Tool == game.Bow || OwnName(item.Name) == "arrow":
		return ArmsShelf
	case item.Worn != 0 && item.Worn != game.BackSlot:
		return ArmsShelf
	case item.Block == terrain.Air:
		return ToolsShelf
	case info.Category == terrain.CategoryFurniture || info.Category == terrain.CategoryLights:
		return HomeShelf
	case item.Block.Has(terrain.Usable) || item.Block.Has(terrain.Climbable):
		return HomeShelf
	}
	return BlocksShelf
}

// OwnName returns the plain name of a built-in item. It is empty for a mod's, which may be called the same.
func OwnName(id string) string {
	if _, builtIn := game.BuiltIn().Item(id); !builtIn {
		return ""
	}
	return strings.TrimPrefix(id, terrain.OwnPrefix)
}
