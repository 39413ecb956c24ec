package hud

import (
	"slices"
	"strings"

	"terrace.example/terrace/internal/app/listing"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/terrain"
)

// blockChooser is the screen on which a tool's block is chosen.
type blockChooser struct {
	*play
	heading string
	// first is offered before the rest.
	first  []string
	chosen func(name string)
	search ui.Field
	offers []string
	scroll ui.Scroll
}

func (p *play) showBlocks(heading string, first []string, chosen func(name string)) {
	c := &blockChooser{play: p, heading: heading, first: first, chosen: chosen}
	c.search = ui.Field{Hint: "Type to search", Limit: 40}
	c.list()
	p.deck.Push(&screen.Screen{Focus: searchBox, Draw: c.draw})
}

// list finds the blocks that match the search. Without one, the first are followed by the rest in the palette's order.
func (c *blockChooser) list() {
	search, catalogue := strings.TrimSpace(c.search.String()), c.state.Catalogue
	c.offers, c.scroll = nil, 0
	if search != "" {
		c.offer(listing.Items(catalogue, 0, search))
		if air := terrain.Air.String(); listing.Matches(search, air) {
			c.offers = slices.Insert(c.offers, 0, air)
		}
		return
	}
	c.offers = slices.Clone(c.first)
	for tab := range listing.BagTab {
		c.offer(listing.Items(catalogue, tab, ""))
	}
}

// offer adds those of some items that are blocks, and are not offered yet.
func (c *blockChooser) offer(items []string) {
	earlier := c.offers[:min(len(c.offers), len(c.first))]
	for _, name := range items {
		if item, _ := c.state.Catalogue.Item(name); item.Block != terrain.Air && !slices.Contains(earlier, name) {
			c.offers = append(c.offers, name)
		}
	}
}

func (c *blockChooser) draw() {
	const across = 14
	u := c.ui
	body, foot := c.deck.Page(c.heading, screen.Wide, 380)
	before := c.search.String()
	if u.Event().Kind == ui.Typed {
		u.Focus(searchBox)
	}
	entered := u.Field(searchBox, body.CutTop(ui.Line, ui.Gap), &c.search)
	if c.search.String() != before {
		c.list()
	}
	if entered && len(c.offers) > 0 {
		c.finish(c.offers[0])
	}
	if len(c.offers) == 0 {
		c.deck.Empty(body, "No block has that name.")
	}
	grid := ui.Rect{W: body.W - 12} // beside the scroll bar
	u.List("blocks", body, &c.scroll, grid.Tile(len(c.offers)-1, across).Bottom(), func(content ui.Rect) {
		grid.X, grid.Y = content.X, content.Y
		for i, name := range c.offers {
			if tile := grid.Tile(i, across); u.Shows(tile) {
				c.drawOffer(tile, name)
			}
		}
	})
	c.deck.Back(foot.CutRight(160, ui.Gap), "Back")
	u.Text(foot, "Click a block  ·  Enter takes the first match", ui.Note)
}

func (c *blockChooser) drawOffer(r ui.Rect, name string) {
	u := c.ui
	over, colour := u.Spot(name, r), ui.Slate.Faded(0.6)
	if over {
		colour = ui.Slate.Mix(ui.White, 0.2)
		u.Tip(title(name))
	}
	u.Box(r.Inset(1.5, 1.5), 4, colour)
	c.drawBlock(r.Centre(r.W*0.76, r.W*0.76), name)
	if over && u.Pressed(ui.MouseLeft) {
		c.finish(name)
	}
}

func (c *blockChooser) finish(name string) {
	c.deck.Pop()
	c.chosen(name)
}
