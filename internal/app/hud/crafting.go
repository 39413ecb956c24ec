package hud

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/listing"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/view/display"
)

// crafting is the inventory in survival, with the recipes beside it.
type crafting struct {
	carrier
	search ui.Field
	shelf  listing.Shelf
	scroll ui.Scroll
	// rows is the recipes of the shelf, or those that match the search. searched is that search.
	rows     []listing.Row
	searched string
	// listed is what the rows were put in order for, but for the first few, which were kept in their places.
	listed means
	kept   int
}

// means is what decides which recipes can be made.
type means struct {
	catalogue *game.Catalogue
	bag       game.Inventory
	stations  string
}

func (p *play) showInventory() {
	if !p.survival() {
		p.showPalette()
		return
	}
	c := &crafting{carrier: carrier{play: p}, search: ui.Field{Hint: "Search for a thing or an ingredient", Limit: 40}}
	c.open(c.draw, nil)
}

// drawHalves draws a panel with room for the player's slots, and for a list beside those or under them.
func (c *carrier) drawHalves() (panel, own, list ui.Rect) {
	const height = 460
	if c.ui.IsSlim() {
		panel = c.panel(bagWidth+2*ui.Padding, 2*height)
		list = c.ui.Panel(panel)
		own = list.CutTop(height-2*ui.Padding, ui.Gap)
	} else {
		panel = c.panel(800, height)
		list = c.ui.Panel(panel)
		own = list.CutLeft(bagWidth, ui.Padding)
	}
	return panel, own, list
}

func (c *crafting) draw() ui.Rect {
	u, stations := c.ui, slices.DeleteFunc(c.client.Stations(), listing.IsFurnace)
	panel, own, r := c.drawHalves()
	u.Text(own.CutTop(30, ui.Gap), "Inventory", ui.Heading)
	u.Text(own.CutBottom(20, 6), c.slotHelp(), ui.Note.At(ui.Middle))
	c.drawBag(own.CutBottom(bagHeight, ui.Gap))
	c.drawOutfit(own.CutBottom(slotEdge, ui.Gap))
	if c.deck.HasTouch() && c.carried.Count > 0 { // a finger cannot point at a stack for its tip
		u.Box(own, ui.Radius, ui.Well.Faded(0.6))
		c.deck.Centred(own.Inset(16, 0), c.describe(c.carried), ui.Body)
	} else {
		c.drawAdvice(own)
	}

	head := r.CutTop(30, ui.Gap)
	u.Text(head, "Crafting", ui.Heading)
	if len(stations) > 0 {
		var each []string
		for _, station := range stations {
			each = append(each, words.One(station))
		}
		head.CutLeft(100, 0)
		u.Text(head, "at "+strings.Join(each, " and "), ui.Note.At(ui.Right))
	}
	u.Field(searchBox, r.CutTop(32, 6), &c.search)
	c.drawShelves(r.CutTop(30, 6))
	c.drawRecipes(r, stations)
	return panel
}

// drawShelves draws a tab for each, as wide as its label needs.
func (c *crafting) drawShelves(r ui.Rect) {
	const gap = 3
	u, style := c.ui, ui.Note.In(ui.Ink).At(ui.Middle)
	spare := r.W + gap - u.Measure(strings.Join(listing.ShelfLabels[:], ""), style)
	for s := range listing.Shelves {
		label := listing.ShelfLabels[s]
		tab := r.CutLeft(u.Measure(label, style)+spare/float32(listing.Shelves)-gap, gap)
		chosen := s == c.shelf && c.search.String() == "" // a search covers every shelf
		if u.NamedButton(label, tab, "", either(chosen, ui.Plain, ui.Quiet)) {
			c.search.Set("")
			c.shelf, c.rows = s, nil
			c.scroll = 0
		}
		u.Text(tab, label, style)
		if chosen {
			u.Box(tab.CutBottom(2, 0).Inset(ui.Radius, 0), 1, ui.Gold)
		}
	}
}

func (c *crafting) drawRecipes(r ui.Rect, stations []string) {
	if c.searched != c.search.String() {
		c.searched, c.rows = c.search.String(), nil
		c.scroll = 0
	}
	now := means{c.state.Catalogue, c.state.Inventory, strings.Join(stations, " ")}
	if now.catalogue != c.listed.catalogue {
		c.rows = nil
	}
	if c.rows == nil || now != c.listed || c.kept > 0 && !c.ui.Over(r) {
		// The rows keep still as far as the pointer, or a second click would make something else.
		c.listed, c.kept = now, min(c.rowsToPointer(r, c.scroll), len(c.rows))
		fresh := listing.Recipes(c.state.Catalogue, &c.state.Inventory, stations, c.shelf, c.searched)
		c.rows = listing.LedBy(c.rows[:c.kept], fresh)
	}
	if len(c.rows) == 0 {
		c.deck.Empty(r, "No recipe has that name.")
	}
	c.drawRows(r, &c.scroll, c.rows, func(r ui.Rect, row listing.Row) { c.drawRecipe(r, row, stations) })
}

func (c *crafting) drawRecipe(r ui.Rect, row listing.Row, stations []string) {
	u := c.ui
	why, tip := whyNot(c.state.Catalogue, &c.state.Inventory, row, stations), "Click to make it."
	switch {
	case why != nil:
		tip = screen.Sentence(why)
	case c.deck.HasTouch():
		tip = ""
	case c.item(row.Makes.Item).Tool == game.NoTool && c.item(row.Makes.Item).Worn == 0:
		tip += " With Shift, as many as you can."
	}
	all := u.Event().Shift
	if u.NamedButton(fmt.Sprint("recipe ", row.Number), r, "", either(why == nil, ui.Primary, ui.Quiet)) {
		c.refused(why)
		if why == nil {
			c.craft(row.Number, stations, all)
		}
	}
	if u.Over(r) && tip != "" {
		u.Tip(c.describe(game.Stack{Item: row.Makes.Item}) + "\nFrom " + amounts(row.From) + "\n" + tip)
	}
	rest := c.drawRow(r, row, c.state.Inventory[:], why == nil)
	switch {
	case listing.IsFurnace(row.Station):
		u.Text(rest, "in a furnace", ui.Note.In(ui.Gold).At(ui.Right))
	case row.Station != "":
		u.Text(rest, words.Name(row.Station), lacking(!slices.Contains(stations, row.Station)).At(ui.Right))
	}
}

// whyNot returns why a recipe cannot be made now, in a player's words, or nil.
func whyNot(catalogue *game.Catalogue, bag *game.Inventory, row listing.Row, stations []string) error {
	switch missing := listing.Missing(catalogue, row.Recipe, bag[:]); {
	case listing.IsFurnace(row.Station):
		return errors.New("this is made in a furnace: put one down, and open it")
	case missing != nil:
		return errors.New("you still need " + amounts(missing))
	case row.Station != "" && !slices.Contains(stations, row.Station):
		return errors.New("stand near " + words.One(row.Station) + " to make this")
	}
	return catalogue.CanCraft(bag, row.Number, stations)
}

// craft makes a recipe once, or as often as the inventory allows.
func (c *crafting) craft(recipe int, stations []string, all bool) {
	most := 1
	if all {
		most = game.MaxStack
	}
	trial := c.state.Inventory // a copy, to find how many the server will allow
	for made := range most {
		if err := c.state.Catalogue.Craft(&trial, recipe, stations); err != nil {
			return
		}
		c.client.Craft(recipe, c.refused)
		if made == 0 {
			c.deck.Window.Sound(display.Crafted)
		}
	}
}
