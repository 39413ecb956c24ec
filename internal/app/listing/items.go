package listing

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// The palette's tabs.
const (
	GroundTab = iota
	PlantsTab
	WoodTab
	StoneTab
	MetalTab
	ColoursTab
	PaintsTab
	LightsTab
	FurnitureTab
	ToolsTab
	ArmsTab
	FoodTab
	// ModsTab also has the blocks of a later server whose category this program does not know.
	ModsTab
	BagTab
)

// Tabs gives the label of each, the item that is its icon, and the category of its blocks.
var Tabs = [...]struct {
	Label, Icon string
	category    terrain.Category
}{
	GroundTab:    {"Ground", "grass", terrain.CategoryGround},
	PlantsTab:    {"Plants", "poppy", terrain.CategoryPlants},
	WoodTab:      {"Wood", "log", terrain.CategoryWood},
	StoneTab:     {"Stone", "stone_brick", terrain.CategoryStone},
	MetalTab:     {"Metal", "copper_block", terrain.CategoryMetal},
	ColoursTab:   {"Colours", "red_wool", terrain.CategoryColour},
	PaintsTab:    {"Paints", "paint_sky_3", terrain.CategoryPaint},
	LightsTab:    {"Lights", "torch", terrain.CategoryLights},
	FurnitureTab: {"Furniture", "bookshelf", terrain.CategoryFurniture},
	ToolsTab:     {Label: "Tools", Icon: "iron_pickaxe"},
	ArmsTab:      {Label: "Combat", Icon: "iron_sword"},
	FoodTab:      {Label: "Food, farm", Icon: "apple"},
	ModsTab:      {Label: "Mods", Icon: "workbench"},
	BagTab:       {Label: "Inventory", Icon: "chest"},
}

// Across is how many items are in a row: one for each hue of paint, and each dye.
const Across = 16

// WoodAcross is how many kinds of block each wood comes in.
const WoodAcross = 14

// hidden is the block that imports leave where they have no match, which nobody builds with.
const hidden = "stand_in"

func tabOf(catalogue *game.Catalogue, item *game.Item) int {
	if item.Block == terrain.Air {
		// Mods' items that are no blocks come last.
		if catalogue.ItemNumber(item.Name) > len(catalogue.Items())-len(catalogue.Additions().Items) {
			return ModsTab
		}
		return map[Shelf]int{ToolsShelf: ToolsTab, ArmsShelf: ArmsTab, FoodShelf: FoodTab}[shelfOf(item)]
	}
	category := item.Block.Info().Category
	for tab := range ToolsTab {
		if Tabs[tab].category == category {
			return tab
		}
	}
	return ModsTab
}

// shade returns the row of the palette that a paint is in: 0 for the greys, and then from light to dark. For any other
// block it returns 0.
func shade(b terrain.Block) int {
	// The paints are numbered with a row of greys first, and then all the shades of each hue in turn.
	const greys, shades = Across, terrain.Paints/Across - 1
	n := int(b) - int(terrain.Paint(0))
	if !b.IsPaint() || n < greys {
		return 0
	}
	return (n-greys)%shades + 1
}

// place returns where an item comes within its tab, before the order of the catalogue.
func place(catalogue *game.Catalogue, item *game.Item) int {
	switch info := item.Block.Info(); {
	case info.Category == terrain.CategoryWood:
		return placeOfWood(catalogue, info.Name)
	case item.Block == terrain.Air:
		return placeOfThing(item)
	case item.Name == "glass": // the sixteen colours of each kind fill a row, so what has none follows them
		return 1
	}
	return shade(item.Block)
}

// placeOfThing puts the tiers of each kind of tool together, then what is worn, then food, and last mere stuffs.
func placeOfThing(item *game.Item) int {
	const worn, eaten, stuff = math.MaxUint8 + 1, math.MaxUint8 + 2, math.MaxUint8 + 3
	switch {
	case item.Food > 0:
		return eaten
	case item.Tool != game.NoTool:
		return int(item.Tool)
	case item.Worn != 0:
		return worn
	}
	return stuff
}

// placeOfWood gives each wood a row, which starts with its log and its planks. What only one wood has comes last.
func placeOfWood(catalogue *game.Catalogue, name string) int {
	wood, kind, _ := strings.Cut(name, "_")
	planks, prefixed := terrain.BlockNamed(wood + "_planks")
	if !prefixed {
		planks, _ = terrain.BlockNamed("planks")
		kind = name
	}
	if _, common := terrain.BlockNamed("birch_" + kind); !common {
		return math.MaxInt
	}
	row := 2 * catalogue.ItemNumber(planks.Item())
	if kind == "log" || kind == "planks" {
		return row
	}
	return row + 1
}

// Items returns the names of the items of a tab. With a search it returns those of any tab that match, the
// best first.
func Items(catalogue *game.Catalogue, tab int, search string) (found []string) {
	type offer struct {
		name string
		rank int
	}
	var offers []offer
	words := queryOf(search)
	for i := range catalogue.Items() {
		switch item := &catalogue.Items()[i]; {
		case item.Name == hidden:
		case len(words) > 0:
			if fit := words.fit(item); fit != noFit {
				offers = append(offers, offer{item.Name, int(fit)})
			}
		case tabOf(catalogue, item) == tab:
			offers = append(offers, offer{item.Name, place(catalogue, item)})
		}
	}
	slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(a.rank, b.rank) })
	for _, o := range offers {
		found = append(found, o.name)
	}
	return found
}
