package formview

import (
	"cmp"
	"slices"

	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

// Draw draws the form across some room, and as tall as it needs to be. It returns its panel.
func (v *View) Draw(room ui.Rect) ui.Rect {
	const heading, underHeading = 32, 12
	const chrome = 2*ui.Padding + heading + underHeading
	u := v.ui
	v.shieldTyping()
	l := v.layOut(room.W-2*ui.Padding, room.H-chrome)
	panel := room.Centre(room.W, min(l.height+chrome, room.H))
	body := u.Panel(panel)
	top := body.CutTop(heading, underHeading)
	cross := top.CutRight(heading, ui.Gap)
	u.Text(top, v.form.Title, ui.Heading)
	v.drawFields(body, l)
	if !v.Deck.HasTouch() { // a touch screen has a button of its own for this
		v.drawCross(cross)
	}
	return panel
}

func (v *View) drawCross(r ui.Rect) {
	used := v.ui.NamedButton("close form", r, "", ui.Quiet)
	if used {
		v.Deck.Pop()
	}
	v.ui.Text(r, "×", ui.Style{Size: ui.Heading.Size, Colour: ui.Dim, Align: ui.Middle})
}

// drawFields scrolls all but the foot.
func (v *View) drawFields(body ui.Rect, l layout) {
	scrolling, foot, height := l.places[:l.foot], l.places[l.foot:], l.height
	origin := ui.Rect{X: body.X, Y: body.Bottom() - l.height}
	if len(foot) > 0 {
		spread(foot, body.W)
		body.CutBottom(ui.Line, ui.Gap)
		height -= ui.Line + ui.Gap
	}
	// Rounding must not bring a scroll bar.
	if height < body.H+1 {
		height = body.H
	}
	v.ui.List("form", body, &v.scroll, height, func(content ui.Rect) {
		for _, p := range scrolling {
			v.drawField(p, content, ui.Plain)
		}
	})
	for i, p := range foot {
		look := ui.Plain
		if i == 0 && len(v.inputs) > 0 {
			look = ui.Primary
		}
		v.drawField(p, origin, look)
	}
}

// drawField draws a field whose place is measured from an origin. The look is for a button.
func (v *View) drawField(p fieldPlace, origin ui.Rect, look ui.Look) {
	f, r := p.FormField, p.rect
	r.X += origin.X
	r.Y += origin.Y
	switch f.Kind {
	case protocol.LabelField:
		v.drawLabel(f, r)
	case protocol.ButtonField:
		v.drawButton(f, r, look)
	case protocol.TextField:
		entered := v.ui.Field(fieldID(f), v.captioned(f.Label, r), &v.inputs[f.Name].text)
		if entered {
			v.pressNext(f)
		}
	case protocol.ListField:
		v.drawList(f, v.captioned(f.Label, r))
	case protocol.CheckboxField:
		v.ui.Checkbox(fieldID(f), r, fieldWords(f), &v.inputs[f.Name].ticked)
	case protocol.SlotsField:
		v.DrawSlots(v.captioned(f.Label, r), f.At)
	}
}

// captioned draws any words at the top of a rectangle, and returns the rest of it.
func (v *View) captioned(words string, r ui.Rect) ui.Rect {
	if words != "" {
		v.ui.Text(r.CutTop(captionHeight-2, 2), words, ui.Note)
	}
	return r
}

// afterIcon draws an item's icon at the left of a rectangle, if there is an item, and returns the rest of it.
func (v *View) afterIcon(item string, r ui.Rect) ui.Rect {
	if item != "" {
		v.DrawIcon(r.CutLeft(iconEdge, ui.Gap).Centre(iconEdge, iconEdge), item, ui.White)
	}
	return r
}

func (v *View) drawLabel(f *protocol.FormField, r ui.Rect) {
	if !v.ui.Shows(r) {
		return
	}
	r = v.afterIcon(f.Item, r)
	r.CutTop((r.H-v.ui.Height(f.Label, r.W, ui.Body))/2, 0)
	v.ui.Paragraph(&r, f.Label, ui.Body)
}

func (v *View) drawButton(f *protocol.FormField, r ui.Rect, look ui.Look) {
	used := v.ui.NamedButton(fieldID(f), r, "", look)
	if used {
		v.press(f.Name)
	}
	width := min(v.ui.Measure(fieldWords(f), ui.Body)+iconRoom(f.Item), r.W-ui.Gap)
	v.ui.Text(v.afterIcon(f.Item, r.Centre(width, r.H)), fieldWords(f), ui.Body)
}

func (v *View) drawList(f *protocol.FormField, r ui.Rect) {
	u := v.ui
	hasIcons := slices.ContainsFunc(f.Options, func(o protocol.FormOption) bool { return o.Item != "" })
	u.Picker(fieldID(f), r, &v.inputs[f.Name].picker, len(f.Options), func(i int, row ui.Rect) {
		option := &f.Options[i]
		u.Spot("option "+option.Name, row)
		if hasIcons && option.Item == "" {
			row.CutLeft(iconEdge, ui.Gap)
		}
		u.Text(v.afterIcon(option.Item, row), cmp.Or(option.Label, option.Name), ui.Body)
	})
	if len(f.Options) == 0 {
		u.Text(r, "Nothing to choose from", ui.Note.At(ui.Middle))
	}
	if u.Focused(fieldID(f)) && !u.Event().Repeat && u.Pressed(ui.Enter, ui.KeypadEnter) {
		v.pressNext(f)
	}
}
