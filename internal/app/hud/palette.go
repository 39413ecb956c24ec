package hud

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/listing"
	"terrace.example/terrace/internal/app/ui"
)

// palette is where the player left the creative palette.
type palette struct {
	tab    int
	scroll ui.Scroll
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
	heading := listing.Tabs[c.palette.tab].Label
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
		c.offers = listing.Items(c.listed, c.palette.tab, c.search.String())
		c.modded = len(listing.Items(c.listed, listing.ModsTab, "")) > 0
	}
	help := either(c.deck.HasTouch(), "Tap something, then a slot", paletteHelp)
	u.Text(r.CutBottom(20, 6), help, ui.Note.At(ui.Middle))
	c.drawSlots(r.CutBottom(slotEdge, 12).Centre(bagWidth, slotEdge), 0, game.HotbarSlots)
	if c.palette.tab == listing.BagTab && !c.searching() {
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
	u, height := c.ui, (r.H+gap)/float32(len(listing.Tabs))-gap
	for tab, t := range listing.Tabs {
		if tab == listing.ModsTab && !c.modded {
			continue
		}
		row, look := r.CutTop(height, gap), ui.Quiet
		chosen := tab == c.palette.tab && !c.searching() // a search covers every tab, so none is marked
		if chosen {
			look = ui.Plain
		}
		if u.NamedButton(t.Label, row, "", look) && !chosen {
			c.search.Set("")
			c.palette = palette{tab: tab}
			c.listed = nil
		}
		if mark := row.CutLeft(3, 4); chosen {
			u.Box(mark.Inset(0, ui.Radius), 1, ui.Gold)
		}
		edge := min(height-6, 24)
		c.drawIcon(row.CutLeft(edge, 7).Centre(edge, edge), t.Icon, ui.White)
		if !u.IsSlim() {
			u.Text(row, t.Label, ui.Body)
		}
	}
}

// maxNewIcons is how many icons may first appear in one pass. Painting a whole tab of them would hold up the frame.
const maxNewIcons = listing.Across

func (c *paletteScreen) drawOffers(r ui.Rect) {
	u := c.ui
	if len(c.offers) == 0 {
		c.deck.Empty(r, "Nothing has that name.")
	}
	across := listing.Across
	if c.palette.tab == listing.WoodTab && !c.searching() {
		across = listing.WoodAcross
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
	return len(listing.Items(c.listed, c.palette.tab, c.search.String()+string(e.Key))) > 0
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
