package hud

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"sync/atomic"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/listing"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/text/words"
)

const fuelSlot, productSlot = game.FirstChestSlot + game.FuelSlot, game.FirstChestSlot + game.ProductSlot

var flame = symbol{"flame", color.NRGBA{244, 124, 32, 255}, color.NRGBA{255, 226, 110, 255}, `
	....##.... ...#oo#... ...#oo#.#. ..#ooo##o# .#oooooo#.
	#ooo+oooo# #oo+++ooo# #oo++++oo# .#o++++o#. ..######..`}

// furnaceScreen is an open furnace, with a list of what it can make.
type furnaceScreen struct {
	*carrier
	scroll ui.Scroll
	rows   []listing.Row
	// unanswered counts the moves of a load that the server has yet to make.
	unanswered atomic.Int32
}

func (f *furnaceScreen) draw() ui.Rect {
	u := f.ui
	panel, own, list := f.drawHalves()
	u.Text(own.CutTop(30, ui.Gap), "Furnace", ui.Heading)
	u.Text(own.CutBottom(20, 6), f.slotHelp(), ui.Note.At(ui.Middle))
	f.drawBag(own.CutBottom(bagHeight, ui.Gap))
	u.Box(own, ui.Radius, ui.Well.Faded(0.6))
	f.drawHearth(own.Inset(ui.Gap, ui.Gap))

	u.Text(list.CutTop(30, 0), "Smelt and cook", ui.Heading)
	u.Text(list.CutTop(22, 6), either(f.deck.HasTouch(), "Tap", "Click")+" a green one to load it, with fuel", ui.Note)
	stock := slices.Concat(f.state.Inventory[:], f.state.Chest[:game.FuelSlot])
	if !u.Over(list) || f.rows == nil { // the rows keep still under the pointer
		f.rows = listing.Firings(f.state.Catalogue, stock)
	}
	f.drawRows(list, &f.scroll, f.rows, func(r ui.Rect, row listing.Row) { f.drawFiring(r, row, stock) })
	return panel
}

// drawHearth draws the ingredients over the flame and the fuel, the product beside them, and how things stand.
func (f *furnaceScreen) drawHearth(r ui.Rect) {
	const flameEdge, productEdge = 30, 56
	u := f.ui
	progress, burns := f.firing()
	status, working := furnaceStatus(f.state.Catalogue, f.state.Chest)
	u.Text(r.CutBottom(24, 4), status, middle.In(either(working, ui.Ink, ui.Gold)))

	r = r.Centre(r.W-2*ui.Gap, 2*slotEdge+flameEdge+6)
	left := r.CutLeft(game.FuelSlot*slotEdge, 12)
	top := left.CutTop(slotEdge, 3)
	for i := range game.FuelSlot {
		f.drawSlot(top.Tile(i, game.FuelSlot), game.FirstChestSlot+game.Slot(i), purpose{tip: "What to smelt or cook"})
	}
	fuel := left.CutBottom(slotEdge, 3).Centre(slotEdge, slotEdge)
	f.drawSlot(fuel, fuelSlot, purpose{"coal", "Fuel: coal, wood or sticks"})
	u.Text(ui.Rect{X: left.X, Y: fuel.Y, W: fuel.X - left.X - ui.Gap, H: fuel.H}, "Fuel", ui.Note.At(ui.Right))
	fire := left.Centre(flameEdge, flameEdge)
	f.drawFlame(fire, 0)
	if burns {
		alight := fire
		alight.CutTop(flameEdge*0.6*float32(progress), 0) // it burns down with its piece of fuel
		u.Clip(alight, func() { f.drawFlame(fire, 2) })
	}
	f.drawSlot(r.CutRight(productEdge, 12).Centre(productEdge, productEdge), productSlot, purpose{tip: "What it makes"})
	u.Text(r.CutRight(u.Measure("►", ui.Note)+1, 0), "►", ui.Note)
	bar := r.Centre(r.W, 8)
	u.Box(bar, bar.H/2, ui.Slate)
	bar.W *= float32(progress)
	u.Box(bar, bar.H/2, ui.RGB(0xf47c20))
}

// firing returns how far the open furnace has got with its piece of fuel, from 0 to 1, and whether it burns at all.
func (p *play) firing() (progress float64, burns bool) {
	if p.state.FiredAt == 0 {
		return 0, false
	}
	left := float64(p.state.FiredAt) - float64(p.client.Stats().Tick)
	return min(max(1-left/game.FiringTicks, 0), 1), true
}

func (f *furnaceScreen) drawFlame(r ui.Rect, halves int) {
	paint := func(edge int) image.Image { return flame.paint(edge, halves) }
	f.ui.Picture(r, flame.name, int32(halves), ui.White, paint)
}

// furnaceStatus says what a furnace is making, or else why it is cold.
func furnaceStatus(catalogue *game.Catalogue, slots game.Chest) (text string, working bool) {
	product, fuel := slots[game.ProductSlot], slots[game.FuelSlot]
	coal := game.Stack{Item: "coal", Count: 1}
	asIs, fuelled, emptied := slots, slots, slots
	fuelled[game.FuelSlot] = coal
	emptied[game.FuelSlot], emptied[game.ProductSlot] = coal, game.Stack{}
	switch {
	case catalogue.Fire(&asIs):
		return "Making " + words.Plural(asIs[game.ProductSlot].Item) + "…", true
	case catalogue.Fire(&fuelled) && fuel.Count == 0:
		return "It needs fuel: coal, wood or sticks", false
	case catalogue.Fire(&emptied) && product.Count > 0:
		return "No room: take out the " + words.Plural(product.Item), false
	}
	ingredients := slots[:game.FuelSlot]
	has := func(a game.Amount) bool { return game.Count(ingredients, a.Item) > 0 }
	for _, firing := range catalogue.Firings() {
		missing := listing.Missing(catalogue, firing, ingredients)
		if missing != nil && slices.ContainsFunc(firing.From, has) {
			return "Add " + amounts(missing) + " to make " + words.Plural(firing.Makes.Item), false
		}
	}
	if product.Count > 0 {
		return "Done: take the " + either(product.Count == 1, words.Name, words.Plural)(product.Item), false
	}
	return "Put in something to smelt or cook", false
}

func (f *furnaceScreen) drawFiring(r ui.Rect, row listing.Row, stock []game.Stack) {
	u, missing := f.ui, listing.Missing(f.state.Catalogue, row.Recipe, stock)
	tip := "From " + amounts(row.From)
	var why error
	if missing != nil {
		why = errors.New("you still need " + amounts(missing))
		tip += "\n" + screen.Sentence(why)
	}
	if u.NamedButton(fmt.Sprint("firing ", row.Number), r, "", either(why == nil, ui.Primary, ui.Quiet)) {
		f.refused(why)
		if why == nil {
			f.load(row.Recipe)
		}
	}
	if u.Over(r) && !f.deck.HasTouch() {
		u.Tip(f.describe(game.Stack{Item: row.Makes.Item}) + "\n" + tip)
	}
	f.drawRow(r, row, stock, why == nil)
}

func (f *furnaceScreen) load(firing game.Recipe) {
	if f.unanswered.Load() > 0 { // the slots are about to change
		return
	}
	moves := planLoad(f.state.Catalogue, f.state.Inventory, f.state.Chest, firing)
	if len(moves) == 0 {
		f.notify(either(f.state.Chest[game.FuelSlot].Count > 0, "The furnace is loaded", "You have no fuel"))
	}
	f.unanswered.Store(int32(len(moves)))
	for _, m := range moves {
		f.client.Move(m.from, m.to, m.count, func(err error) {
			f.refused(err)
			f.unanswered.Add(-1)
		})
	}
}
