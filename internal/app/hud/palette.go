package hud

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/terrain"
)

// palette is where the player left the creative palette.
type palette struct {
	tab    int
	scroll ui.Scroll
}

// The palette's tabs.
const (
	groundTab = iota
	plantsTab
	woodTab
	stoneTab
	metalTab
	coloursTab
	paintsTab
	lightsTab
	furnitureTab
	toolsTab
	armsTab
	foodTab
	// modsTab also has the blocks of a later server whose category this program does not know.
	modsTab
	bagTab
)

// tabs gives the label of each, the item that is its icon, and the category of its blocks.
var tabs = [...]struct {
	label, icon string
	category    terrain.Category
}{
	groundTab:    {"Ground", "grass", terrain.CategoryGround},
	plantsTab:    {"Plants", "poppy", terrain.CategoryPlants},
	woodTab:      {"Wood", "log", terrain.CategoryWood},
	stoneTab:     {"Stone", "stone_brick", terrain.CategoryStone},
	metalTab:     {"Metal", "copper_block", terrain.CategoryMetal},
	coloursTab:   {"Colours", "red_wool", terrain.CategoryColour},
	paintsTab:    {"Paints", "paint_sky_3", terrain.CategoryPaint},
	lightsTab:    {"Lights", "torch", terrain.CategoryLights},
	furnitureTab: {"Furniture", "bookshelf", terrain.CategoryFurniture},
	toolsTab:     {label: "Tools", icon: "iron_pickaxe"},
	armsTab:      {label: "Combat", icon: "iron_sword"},
	foodTab:      {label: "Food, farm", icon: "apple"},
	modsTab:      {label: "Mods", icon: "workbench"},
	bagTab:       {label: "Inventory", icon: "chest"},
}

// paletteAcross is how many items are in a row: one for each hue of paint, and each dye.
const paletteAcross = 16

// woodAcross is how many kinds of block each wood comes in.
const woodAcross = 14

// hidden is the block that imports leave where they have no match, which nobody builds with.
const hidden = "stand_in"

func tabOf(catalogue *game.Catalogue, item *game.Item) int {
	if item.Block == terrain.Air {
		// Mods' items that are no blocks come last.
		if catalogue.ItemNumber(item.Name) > len(catalogue.Items())-len(catalogue.Additions().Items) {
			return modsTab
		}
		return map[shelf]int{toolsShelf: toolsTab, armsShelf: armsTab, foodShelf: foodTab}[shelfOf(item)]
	}
	category := item.Block.Info().Category
	for tab := range toolsTab {
		if tabs[tab].category == category {
			return tab
		}
	}
	return modsTab
}

// shade returns the row of the palette that a paint is in: 0 for the greys, and then from light to dark. For any other
// block it returns 0.
func shade(b terrain.Block) int {
	// The paints are numbered with a row of greys first, and then all the shades of each hue in turn.
	const greys, shades = paletteAcross, terrain.Paints/paletteAcross - 1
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

// offered returns the names of the items of a tab. With a search it returns those of any tab that match, the
// best first.
func offered(catalogue *game.Catalogue, tab int, search string) (found []string) {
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

// paletteScreen is the inventory in creative mode, from which any item can be taken.
type paletteScreen struct {
	carrier
	search ui.Field
	// offers is the items that are shown, and listed is the catalogue that they are from. When that is nil, they are
	// listed again.
	offers []string
	listed *game.Catalogue
	// modded is set if the tab for mods has anything.
	modded bool
	// pictured is the offers whose icons have been drawn since the palette opened.
	pictured map[string]bool
}

const paletteHelp = "Click something, then a slot  ·  or point at it and press 1 to 9  ·  Enter takes the first match"

func (p *play) showPalette() {
	c := &paletteScreen{carrier: carrier{play: p}, search: ui.Field{Hint: "Type to search", Limit: 40}}
	c.pictured = map[string]bool{}
	c.open(c.draw, func() {
		if c.conjured && c.carried.Count > 0 { // what is still on the pointer goes into the hand
			c.putDown(p.state.Held, 1)
		}
	})
}

func (c *paletteScreen) draw() ui.Rect {
	u := c.ui
	panel := c.panel(840, either[float32](u.IsSlim(), 700, 540))
	r := u.Panel(panel)
	before := c.search.String()
	if u.Event().Kind == ui.Typed {
		u.Focus(searchBox)
	}
	side := r.CutLeft(either[float32](u.IsSlim(), 38, 132), 12)
	head := r.CutTop(ui.Line, 12)
	entered := u.Field(searchBox, head.CutRight(220, 12), &c.search)
	c.drawTabs(side)
	heading := tabs[c.palette.tab].label
	if c.searching() {
		heading = "Found"
	}
	u.Text(head, heading, ui.Heading)
	if c.search.String() != before {
		c.palette.scroll = 0
		c.listed = nil
	}
	if c.listed != c.state.Catalogue {
		c.listed = c.state.Catalogue
		c.offers = offered(c.listed, c.palette.tab, c.search.String())
		c.modded = len(offered(c.listed, modsTab, "")) > 0
	}
	help := either(c.deck.HasTouch(), "Tap something, then a slot", paletteHelp)
	u.Text(r.CutBottom(20, 6), help, ui.Note.At(ui.Middle))
	c.drawSlots(r.CutBottom(slotEdge, 12).Centre(bagWidth, slotEdge), 0, game.HotbarSlots)
	if c.palette.tab == bagTab && !c.searching() {
		c.drawSlots(r.CutBottom(3*slotEdge, 12).Centre(bagWidth, 3*slotEdge), game.HotbarSlots, game.InventorySlots)
		c.drawOutfit(r.CutBottom(slotEdge, 0).Centre(bagWidth, slotEdge))
	} else {
		c.drawOffers(r)
	}
	if entered && len(c.offers) > 0 {
		c.carried, c.conjured = game.Stack{Item: c.offers[0], Count: 1}, true
		c.deck.Pop()
		c.notify(title(c.offers[0]))
	}
	return panel
}

func (c *paletteScreen) searching() bool { return c.search.String() != "" }

// drawTabs draws them one under another.
func (c *paletteScreen) drawTabs(r ui.Rect) {
	const gap = 3
	u, height := c.ui, (r.H+gap)/float32(len(tabs))-gap
	for tab, t := range tabs {
		if tab == modsTab && !c.modded {
			continue
		}
		row, look := r.CutTop(height, gap), ui.Quiet
		chosen := tab == c.palette.tab && !c.searching() // a search covers every tab, so none is marked
		if chosen {
			look = ui.Plain
		}
		if u.NamedButton(t.label, row, "", look) && !chosen {
			c.search.Set("")
			c.palette = palette{tab: tab}
			c.listed = nil
		}
		if mark := row.CutLeft(3, 4); chosen {
			u.Box(mark.Inset(0, ui.Radius), 1, ui.Gold)
		}
		edge := min(height-6, 24)
		c.drawIcon(row.CutLeft(edge, 7).Centre(edge, edge), t.icon, ui.White)
		if !u.IsSlim() {
			u.Text(row, t.label, ui.Body)
		}
	}
}

// maxNewIcons is how many icons may first appear in one pass. Painting a whole tab of them would hold up the frame.
const maxNewIcons = paletteAcross

func (c *paletteScreen) drawOffers(r ui.Rect) {
	u := c.ui
	if len(c.offers) == 0 {
		c.deck.Empty(r, "Nothing has that name.")
	}
	across := paletteAcross
	if c.palette.tab == woodTab && !c.searching() {
		across = woodAcross
	}
	if u.IsSlim() {
		across /= 2
	}
	grid := ui.Rect{W: r.W - 12} // beside the scroll bar
	u.List("palette", r, &c.palette.scroll, grid.Tile(len(c.offers)-1, across).Bottom(), func(content ui.Rect) {
		grid.X, grid.Y = content.X, content.Y
		most := len(c.pictured) + maxNewIcons
		for i, name := range c.offers {
			tile := grid.Tile(i, across)
			if !u.Shows(tile) {
				continue
			}
			var shown game.Stack
			if c.pictured[name] || len(c.pictured) < most {
				c.pictured[name] = true
				shown = game.Stack{Item: name, Count: 1}
			}
			over := c.drawTile(name, tile, shown)
			if over {
				c.touchOffer(name)
			}
		}
	})
}

// continuesSearch reports whether a key is more of a name that is being typed, as the 3 of paint sky 3 is.
func (c *paletteScreen) continuesSearch(e ui.Event) bool {
	if e.Kind != ui.Press || !c.ui.Focused(searchBox) {
		return false
	}
	return len(offered(c.listed, c.palette.tab, c.search.String()+string(e.Key))) > 0
}

// touchOffer acts on the event for the item that the pointer is on.
func (c *paletteScreen) touchOffer(name string) {
	if !c.continuesSearch(c.ui.Event()) {
		slot, pressed := c.takeSlotKey()
		if pressed {
			c.client.Conjure(slot, name, c.refused)
		}
	}
	shift := c.ui.Event().Shift
	clicked := c.ui.Pressed(ui.MouseLeft, ui.MouseRight)
	switch {
	case !clicked:
	case c.carried.Count > 0 && !c.conjured: // put back into the palette
		c.client.Conjure(c.from, "", c.refused)
		c.carried = game.Stack{}
	case shift:
		c.client.Conjure(c.roomyHand(), name, c.refused)
	default:
		c.carried, c.conjured, c.dragging = game.Stack{Item: name, Count: 1}, true, true
	}
}
