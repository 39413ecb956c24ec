package hud

import (
	"cmp"
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/screen"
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
	blocksTab = iota
	paintsTab
	toolsTab
	bagTab
)

// paletteAcross is how many items are in a row: one for each hue of paint.
const paletteAcross = 16

func tabOf(item *game.Item) int {
	switch {
	case item.Block.IsPaint():
		return paintsTab
	case item.Block != terrain.Air:
		return blocksTab
	}
	return toolsTab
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

// offered returns the names of the items of a tab. With a search it returns those of any tab that match, and an exact
// match comes first.
func offered(catalogue *game.Catalogue, tab int, search string) (found []string) {
	search = strings.TrimSpace(search)
	items := slices.Clone(catalogue.Items())
	if search == "" {
		slices.SortStableFunc(items, func(a, b game.Item) int { return cmp.Compare(shade(a.Block), shade(b.Block)) })
	}
	for _, item := range items {
		if search == "" && tabOf(&item) == tab || search != "" && matches(item.Name, search) {
			found = append(found, item.Name)
		}
	}
	if exact := slices.Index(found, strings.ReplaceAll(strings.ToLower(search), " ", "_")); exact >= 0 {
		found[0], found[exact] = found[exact], found[0]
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
}

const paletteHelp = "Click something, then a slot  ·  or point at it and press 1 to 9  ·  Enter takes the first match"

func (p *play) showPalette() {
	c := &paletteScreen{carrier: carrier{play: p}, search: ui.Field{Hint: "Type to search", Limit: 40}}
	c.open(c.draw, func() {
		if c.conjured && c.carried.Count > 0 { // what is still on the pointer goes into the hand
			c.putDown(p.state.Held, 1)
		}
	})
}

func (c *paletteScreen) draw() ui.Rect {
	u := c.ui
	panel := u.Bounds().Centre(700, min(540, u.Bounds().H-2*screen.Margin))
	r := u.Panel(panel)
	head, before := r.CutTop(ui.Line, 12), c.search.String()
	if u.Event().Kind == ui.Typed {
		u.Focus(searchBox)
	}
	entered := u.Field(searchBox, head.CutRight(220, 12), &c.search)
	tab := c.palette.tab
	if c.search.String() != "" {
		tab = -1 // a search covers every tab, so none is marked
	}
	if u.Choice(head, &tab, "Blocks", "Paints", "Tools", "Inventory") {
		c.search.Set("")
		c.palette = palette{tab: tab}
		c.listed = nil
	}
	if c.search.String() != before {
		c.palette.scroll = 0
		c.listed = nil
	}
	if c.listed != c.state.Catalogue {
		c.listed = c.state.Catalogue
		c.offers = offered(c.listed, c.palette.tab, c.search.String())
	}
	u.Text(r.CutBottom(20, 6), paletteHelp, ui.Note.At(ui.Middle))
	c.drawSlots(r.CutBottom(slotEdge, 12).Centre(bagWidth, slotEdge), 0, game.HotbarSlots)
	if tab == bagTab {
		c.drawSlots(r.CutBottom(3*slotEdge, 0).Centre(bagWidth, 3*slotEdge), game.HotbarSlots, game.InventorySlots)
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

func (c *paletteScreen) drawOffers(r ui.Rect) {
	u := c.ui
	if len(c.offers) == 0 {
		c.deck.Empty(r, "Nothing has that name.")
	}
	grid := ui.Rect{W: r.W - 12} // beside the scroll bar
	u.List("palette", r, &c.palette.scroll, grid.Tile(len(c.offers)-1, paletteAcross).Bottom(), func(content ui.Rect) {
		grid.X, grid.Y = content.X, content.Y
		for i, name := range c.offers {
			tile := grid.Tile(i, paletteAcross)
			if !u.Shows(tile) {
				continue
			}
			over := c.drawTile(name, tile, game.Stack{Item: name, Count: 1})
			if over {
				c.touchOffer(name)
			}
		}
	})
}

// touchOffer acts on the event for the item that the pointer is on.
func (c *paletteScreen) touchOffer(name string) {
	slot, pressed := c.takeHotkey()
	if pressed {
		c.client.Conjure(slot, name, c.refused)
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
