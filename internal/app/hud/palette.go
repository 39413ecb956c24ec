package hud

import (
	"cmp"
	"slices"
	"strconv"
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

// paletteColumns gives each hue of paint a column.
const paletteColumns = 16

func tabOf(item *game.Item) int {
	switch {
	case item.Block.IsPaint():
		return paintsTab
	case item.Block != terrain.Air:
		return blocksTab
	}
	return toolsTab
}

// shade orders paints into rows from light to dark, after the greys.
func shade(name string) int {
	if !strings.HasPrefix(name, "paint_") || strings.HasPrefix(name, "paint_grey_") {
		return 0
	}
	n, _ := strconv.Atoi(name[strings.LastIndex(name, "_")+1:])
	return n
}

// offered returns the items of a tab, or those of any tab that match a search.
func offered(catalogue *game.Catalogue, tab int, search string) (names []string) {
	search = strings.TrimSpace(search)
	for _, item := range catalogue.Items() {
		if search == "" && tabOf(&item) == tab || search != "" && matches(item.Name, search) {
			names = append(names, item.Name)
		}
	}
	if exact := slices.Index(names, strings.ReplaceAll(strings.ToLower(search), " ", "_")); exact >= 0 {
		names[0], names[exact] = names[exact], names[0]
	} else if search == "" {
		slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(shade(a), shade(b)) })
	}
	return names
}

func (p *play) showPalette() {
	u, c, search := p.ui, &carrier{play: p}, ui.Field{Hint: "Type to search", Limit: 40}
	var names []string
	var catalogue *game.Catalogue
	s := &screen.Screen{Leave: func() {
		if c.conjured && c.carried.Count > 0 { // it was meant for the hand
			c.putDown(p.state.Held, 1)
		}
	}}
	c.open(s, func() ui.Rect {
		panel := u.Bounds().Centre(700, min(540, u.Bounds().H-2*screen.Margin))
		r := u.Panel(panel)
		head, before := r.CutTop(ui.Line, 12), search.String()
		if u.Event().Kind == ui.Typed {
			u.Focus(searchBox)
		}
		entered := u.Field(searchBox, head.CutRight(220, 12), &search)
		tab := p.palette.tab
		if search.String() != "" {
			tab = -1
		}
		if u.Choice(head, &tab, "Blocks", "Paints", "Tools", "Inventory") {
			search.Set("")
			p.palette, catalogue = palette{tab: tab}, nil
		}
		if search.String() != before {
			p.palette.scroll, catalogue = 0, nil
		}
		if catalogue != p.state.Catalogue {
			catalogue = p.state.Catalogue
			names = offered(catalogue, p.palette.tab, search.String())
		}
		u.Text(r.CutBottom(20, 6), "Click something, then a slot  ·  or point at it and press 1 to 9  ·  Enter takes the first match", ui.Note.At(ui.Middle))
		c.drawSlots(r.CutBottom(slotEdge, 12).Centre(bagWidth, slotEdge), 0, game.HotbarSlots)
		if tab == bagTab {
			c.drawSlots(r.CutBottom(3*slotEdge, 0).Centre(bagWidth, 3*slotEdge), game.HotbarSlots, game.InventorySlots)
		} else {
			c.drawOffers(r, names)
		}
		if entered && len(names) > 0 {
			c.carried, c.conjured = game.Stack{Item: names[0], Count: 1}, true
			p.deck.Pop()
			p.notify(title(names[0]))
		}
		return panel
	})
}

func (c *carrier) drawOffers(r ui.Rect, names []string) {
	u := c.ui
	if len(names) == 0 {
		c.deck.Empty(r, "Nothing has that name.")
	}
	grid := ui.Rect{W: r.W - 12} // beside the scroll bar
	u.List("palette", r, &c.palette.scroll, grid.Tile(len(names)-1, paletteColumns).Bottom(), func(content ui.Rect) {
		grid.X, grid.Y = content.X, content.Y
		for i, name := range names {
			if tile := grid.Tile(i, paletteColumns); u.Shows(tile) && c.drawTile(name, tile, game.Stack{Item: name, Count: 1}) {
				c.touchOffer(name)
			}
		}
	})
}

func (c *carrier) touchOffer(name string) {
	if slot, ok := c.hotkey(); ok {
		c.client.Conjure(slot, name, c.refused)
	}
	switch shift := c.ui.Event().Shift; {
	case !c.ui.Pressed(ui.MouseLeft, ui.MouseRight):
	case c.carried.Count > 0 && !c.conjured: // put back into the palette
		c.client.Conjure(c.from, "", c.refused)
		c.carried = game.Stack{}
	case shift:
		c.client.Conjure(c.roomyHand(), name, c.refused)
	default:
		c.carried, c.conjured, c.dragging = game.Stack{Item: name, Count: 1}, true, true
	}
}
