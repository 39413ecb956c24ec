package hud

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
)

// crafting is the inventory in survival, with the recipes beside it.
type crafting struct {
	carrier
	search ui.Field
	scroll ui.Scroll
	// order is the recipes that match the search for, with those that can be made first.
	order    []int
	searched string
}

func (p *play) showInventory() {
	if !p.survival() {
		p.showPalette()
		return
	}
	c := &crafting{carrier: carrier{play: p}, search: ui.Field{Hint: "Search the recipes", Limit: 40}}
	c.open(&screen.Screen{}, c.draw)
}

func (c *crafting) draw() ui.Rect {
	u := c.ui
	panel := u.Bounds().Centre(min(780, u.Bounds().W-screen.Margin), 420)
	r, stations := u.Panel(panel), c.client.Stations()
	left := r.CutLeft(bagWidth, ui.Padding)
	u.Text(left.CutTop(30, ui.Gap), "Inventory", ui.Heading)
	u.Text(left.CutBottom(20, 6), slotHelp, ui.Note.At(ui.Middle))
	c.drawBag(left.CutBottom(bagHeight, 12))
	u.Box(left, ui.Radius, ui.Well.Faded(0.6))
	c.deck.Centred(left.Inset(16, 0), c.advice(stations), ui.Body.In(ui.Gold))

	head := r.CutTop(30, ui.Gap)
	u.Text(head, "Crafting", ui.Heading)
	if len(stations) > 0 {
		head.CutLeft(100, 0)
		u.Text(head, "at a "+spaced(strings.Join(stations, " and a ")), ui.Note.At(ui.Right))
	}
	u.Field(searchBox, r.CutTop(32, ui.Gap), &c.search)
	c.drawRecipes(r, stations)
	return panel
}

func (c *crafting) drawRecipes(r ui.Rect, stations []string) {
	const pitch = 52
	u, catalogue := c.ui, c.state.Catalogue
	recipes := catalogue.Recipes()
	// The rows keep still under the pointer, or a second click would make something else.
	if !u.Over(r) || c.order == nil || c.searched != c.search.String() {
		var later []int
		c.order, c.searched = []int{}, c.search.String()
		for i, recipe := range recipes {
			if !matches(recipe.Makes.Item, c.searched) {
				continue
			}
			if catalogue.CanCraft(&c.state.Inventory, i, stations) == nil {
				c.order = append(c.order, i)
			} else {
				later = append(later, i)
			}
		}
		c.order = append(c.order, later...)
	}
	if len(c.order) == 0 {
		c.deck.Empty(r, "No recipe has that name.")
	}
	u.List("recipes", r, &c.scroll, float32(len(c.order))*pitch, func(r ui.Rect) {
		for _, i := range c.order {
			if i < len(recipes) { // a rejoin may have brought fewer
				c.drawRecipe(r.CutTop(pitch-4, 4), i, stations)
			}
		}
	})
}

func (c *crafting) drawRecipe(r ui.Rect, i int, stations []string) {
	u, catalogue := c.ui, c.state.Catalogue
	recipe, why := catalogue.Recipes()[i], catalogue.CanCraft(&c.state.Inventory, i, stations)
	look, tint, name, tip := ui.Primary, ui.White, ui.Body, "Click to make it. With Shift, as many as you can."
	if why != nil {
		look, tint, name, tip = ui.Quiet, ui.White.Faded(0.55), ui.Body.In(ui.Dim), spaced(screen.Sentence(why))
	}
	if all := u.Event().Shift; u.NamedButton(fmt.Sprint("recipe ", i), r, "", look) {
		c.refused(why)
		c.craft(i, stations, all)
	}
	if u.Over(r) {
		var needs []string
		for _, need := range recipe.From {
			needs = append(needs, spaced(need.String()))
		}
		u.Tip("From " + strings.Join(needs, " and ") + "\n" + tip)
	}
	r = r.Inset(6, 3)
	c.drawIcon(r.CutLeft(36, ui.Gap).Centre(36, 36), recipe.Makes.Item, tint)
	label := title(recipe.Makes.Item)
	if recipe.Makes.Count > 1 {
		label += " × " + strconv.Itoa(int(recipe.Makes.Count))
	}
	u.Text(r.CutTop(r.H/2, 0), label, name)
	lacking := func(lacks bool) ui.Style {
		if lacks {
			return ui.Note.In(ui.Alarm)
		}
		return ui.Note.In(ui.Ink)
	}
	for _, need := range recipe.From {
		c.drawIcon(r.CutLeft(20, 3).Centre(20, 20), need.Item, ui.White)
		count := strconv.Itoa(int(need.Count))
		u.Text(r.CutLeft(u.Measure(count, ui.Note), 10), count, lacking(game.Count(c.state.Inventory[:], need.Item) < int(need.Count)))
	}
	u.Text(r, spaced(recipe.Station), lacking(!slices.Contains(stations, recipe.Station)).At(ui.Right))
}

// craft makes a recipe once, or as often as the inventory allows.
func (c *crafting) craft(recipe int, stations []string, all bool) {
	trial := c.state.Inventory
	for made := 0; (made == 0 || all && made < game.MaxStack) && c.state.Catalogue.Craft(&trial, recipe, stations) == nil; made++ {
		c.client.Craft(recipe, c.refused)
		if made == 0 {
			c.deck.Window.Sound(display.Crafted)
		}
	}
}

// advice returns the next step from bare hands to iron.
func (c *crafting) advice(stations []string) string {
	has := func(items ...string) bool {
		return slices.ContainsFunc(items, func(item string) bool { return game.Count(c.state.Inventory[:], item) > 0 })
	}
	switch {
	case c.state.Food <= game.MaxFood/3:
		return "You are hungry. Leaves hide apples, and animals give meat. Hold food and use " + c.deck.KeyFor(prefs.Use) + " to eat."
	case has("iron_pickaxe"):
		return "Torches light the night, and a chest keeps your things safe if you die."
	case has("stone_pickaxe"):
		return "Find coal and iron ore underground. A furnace turns them into ingots for iron tools."
	case has("wood_pickaxe"):
		return "Dig down to stone. Its cobbles make better tools, and a furnace."
	case slices.Contains(stations, "workbench"):
		return "Make sticks, and then a wood pickaxe from sticks and planks."
	case has("workbench"):
		return "Put the workbench down with " + c.deck.KeyFor(prefs.Use) + ". Tools are made while you stand near it."
	case has("log", "birch_log", "planks"):
		return "Click a green recipe to make it: planks first, and then a workbench."
	}
	return "Start with wood: hold " + c.deck.KeyFor(prefs.Dig) + " on a tree's trunk, and walk over what falls."
}
