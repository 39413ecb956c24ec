package hud

import (
	"cmp"
	"fmt"

	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/terrain"
)

// keyRow is a line of a card: some keys, and what they do.
type keyRow struct{ keys, does string }

// drawToolCard lists the keys of the tool that is in use, and writes the size of its box over that box. It returns
// the card's place.
func (p *play) drawToolCard(f display.Frame) ui.Rect {
	const arrows = "Arrows, PgUp, PgDn"
	if !p.paste.underway && !p.holdsWand() {
		return ui.Rect{}
	}
	key := p.deck.KeyFor
	wheel := key(prefs.Sprint) + " + wheel"
	switch {
	case p.paste.underway:
		p.drawSize(f, p.pasteBox())
		return p.drawCard(cmp.Or(p.clipboard.name, "Paste"), p.describePaste(), []keyRow{
			{key(prefs.Use), "paste it here"},
			{key(prefs.Dig), either(p.paste.pinned, "follow the aim again", "hold it in place")},
			{key(prefs.Turn) + ", " + key(prefs.Mirror), "turn, mirror"},
			{arrows, "nudge"},
			{wheel, "raise or lower"},
			{key(prefs.PasteAir), either(p.paste.air, "paste its air too: on", "paste its air too: off")},
			{"Esc", "cancel"},
		})
	case p.mayFill():
		about := "Nothing is selected"
		if box, ok := p.shownSelection(); ok {
			p.drawSize(f, box)
			about = describeBox(box)
		}
		return p.drawCard("Wand", about, []keyRow{
			{key(prefs.Dig), "first corner"},
			{key(prefs.Use), "second corner"},
			{key(prefs.Pick), "stretch to a block"},
			{wheel, "taller or lower"},
			{arrows, "move; with Ctrl, grow"},
			{"Ctrl + C, X, V", "copy, cut, paste"},
			{key(prefs.Tools), "fill, replace, files…"},
		})
	}
	return ui.Rect{}
}

func describeBox(box terrain.Box) string {
	if box.Volume() > clip.MaxBlocks {
		return fmt.Sprintf("%v: too large", clip.SizeOf(box))
	}
	return fmt.Sprintf("%v, %s", clip.SizeOf(box), screen.Count(box.Volume(), "block"))
}

func (p *play) describePaste() string {
	corner := p.pasteBox().Min
	return fmt.Sprintf("%v, from %d, %d, %d", p.clipboard.shown.Size(), corner.X, corner.Y, corner.Z) +
		either(p.clipboard.ghost.Step > 1, ", shown coarsely", "")
}

// toolHint returns what to do next with the wand or a paste, or nothing if neither is in use.
func (p *play) toolHint() string {
	key := p.deck.KeyFor
	switch {
	case p.paste.sending:
		return "Pasting…"
	case p.paste.underway:
		return fmt.Sprintf("%s pastes  ·  %s turns  ·  Esc cancels", key(prefs.Use), key(prefs.Turn))
	case p.clipboard.loading:
		return "Reading the blocks…"
	case !p.holdsWand():
		return ""
	case !p.mayFill():
		return screen.Sentence(errMayNotFill)
	case p.selection.complete():
		return key(prefs.Tools) + " to fill, replace, hollow or save it  ·  Ctrl+C copies"
	case p.selection.set[0]:
		return key(prefs.Use) + " on the opposite corner"
	case p.selection.set[1]:
		return key(prefs.Dig) + " on the opposite corner"
	}
	return fmt.Sprintf("%s on one corner of a box, and %s on the opposite one", key(prefs.Dig), key(prefs.Use))
}

func (p *play) drawCard(heading, about string, rows []keyRow) ui.Rect {
	const pitch, padding, leastWidth = 19, 10, 230
	u, keyStyle := p.ui, ui.Note.In(ui.Gold)
	var keys, words float32
	for _, row := range rows {
		keys, words = max(keys, u.Measure(row.keys, keyStyle)), max(words, u.Measure(row.does, ui.Note))
	}
	screenRoom := u.Bounds().Inset(screen.Margin, screen.Margin)
	r := screenRoom.CutRight(max(keys+padding+words+1, leastWidth, u.Measure(about, ui.Note)+1)+2*padding, 0)
	r.H = float32(len(rows)+2)*pitch + 2*padding + ui.Gap
	card := r
	u.Box(card, 8, ui.Shade)
	r = r.Inset(padding, padding)
	u.Text(r.CutTop(pitch, 2), heading, ui.Style{Size: ui.Body.Size, Colour: ui.Ink, Bold: true})
	u.Text(r.CutTop(pitch, ui.Gap-2), about, ui.Note.In(ui.Ink))
	for _, row := range rows {
		line := r.CutTop(pitch, 0)
		u.Text(line.CutLeft(keys+1, padding-1), row.keys, keyStyle)
		u.Text(line, row.does, ui.Note.In(ui.Ink))
	}
	return card
}

// drawSize writes a box's size over the middle of its top.
func (p *play) drawSize(f display.Frame, box terrain.Box) {
	mid := func(low, high int32) float64 { return (float64(low) + float64(high) + 1) / 2 }
	x, y, ok := f.Project([3]float64{mid(box.Min.X, box.Max.X), float64(box.Max.Y) + 1, mid(box.Min.Z, box.Max.Z)})
	u := p.ui
	if top := y/u.Scale() - 2*ui.Body.Leading(); ok && top >= 0 {
		u.Tag(x/u.Scale(), top, clip.SizeOf(box).String(), middle)
	}
}
