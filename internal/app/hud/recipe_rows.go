package hud

import (
	"strconv"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/listing"
	"terrace.example/terrace/internal/app/ui"
)

// recipePitch is the distance from one row of recipes to the next.
const recipePitch = 52

// rowsToPointer counts the rows of a list down to the one under the pointer. It returns 0 if the pointer is elsewhere.
func (p *play) rowsToPointer(list ui.Rect, scroll ui.Scroll) int {
	if !p.ui.Over(list) {
		return 0
	}
	_, y := p.ui.Pointer()
	return int((y-list.Y+float32(scroll))/recipePitch) + 1
}

// drawRows draws a list of recipes that scrolls.
func (p *play) drawRows(r ui.Rect, scroll *ui.Scroll, rows []listing.Row, draw func(ui.Rect, listing.Row)) {
	p.ui.List("recipes", r, scroll, float32(len(rows))*recipePitch, func(r ui.Rect) {
		for _, row := range rows {
			// One row beyond each edge is drawn too, so that the keyboard can go on to it.
			if place := r.CutTop(recipePitch-4, 4); p.ui.Shows(place.Inset(0, -recipePitch)) {
				draw(place, row)
			}
		}
	})
}

// drawRow draws what a recipe makes and takes, and marks what a stock lacks of that. It returns the room that is left
// beside the ingredients.
func (p *play) drawRow(r ui.Rect, row listing.Row, stock []game.Stack, ready bool) ui.Rect {
	u := p.ui
	r = r.Inset(6, 3)
	p.drawIcon(r.CutLeft(36, ui.Gap).Centre(36, 36), row.Makes.Item, either(ready, ui.White, ui.White.Faded(0.55)))
	label := title(row.Makes.Item)
	if row.Makes.Count > 1 {
		label += " × " + strconv.Itoa(int(row.Makes.Count))
	}
	u.Text(r.CutTop(r.H/2, 0), label, either(ready, ui.Body, ui.Body.In(ui.Dim)))
	for _, need := range row.From {
		p.drawIcon(r.CutLeft(20, 3).Centre(20, 20), listing.ExampleOf(p.state.Catalogue, need.Item, stock), ui.White)
		count := strconv.Itoa(int(need.Count))
		have := p.state.Catalogue.Stock(stock, need.Item)
		u.Text(r.CutLeft(u.Measure(count, ui.Note), 10), count, lacking(have < int(need.Count)))
	}
	return r
}

// lacking returns the style for something that a recipe needs.
func lacking(lacks bool) ui.Style { return ui.Note.In(either(lacks, ui.Alarm, ui.Ink)) }
