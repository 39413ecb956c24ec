package hud

import (
	"cmp"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

// drawPanel draws the form, and returns its panel.
func (s *formScreen) drawPanel() ui.Rect {
	const heading, underHeading = 32, 12
	const chrome = 2*ui.Padding + heading + underHeading
	u := s.ui
	width := either[float32](s.inChest, bagWidth+2*ui.Padding, screen.Narrow)
	room := s.panel(width, u.Bounds().H)
	layout := s.layOut(room.W-2*ui.Padding, room.H-chrome)
	panel := room.Centre(room.W, min(layout.height+chrome, room.H))
	body := u.Panel(panel)
	top := body.CutTop(heading, underHeading)
	cross := top.CutRight(heading, ui.Gap)
	u.Text(top, s.form.Title, ui.Heading)
	s.drawFields(body, layout)
	if !s.deck.HasTouch() { // a touch screen has a button of its own for this
		s.drawCross(cross)
	}
	return panel
}

func (s *formScreen) drawCross(r ui.Rect) {
	used := s.ui.NamedButton("close form", r, "", ui.Quiet)
	if used {
		s.deck.Pop()
	}
	s.ui.Text(r, "×", ui.Style{Size: ui.Heading.Size, Colour: ui.Dim, Align: ui.Middle})
}

// drawFields scrolls all but the foot.
func (s *formScreen) drawFields(body ui.Rect, layout formLayout) {
	scrolling, foot, height := layout.places[:layout.foot], layout.places[layout.foot:], layout.height
	origin := ui.Rect{X: body.X, Y: body.Bottom() - layout.height}
	if len(foot) > 0 {
		spread(foot, body.W)
		body.CutBottom(ui.Line, ui.Gap)
		height -= ui.Line + ui.Gap
	}
	// Rounding must not bring a scroll bar.
	height = either(height < body.H+1, body.H, height)
	s.ui.List("form", body, &s.scroll, height, func(content ui.Rect) {
		for _, p := range scrolling {
			s.drawField(p, content, ui.Plain)
		}
	})
	for i, p := range foot {
		sendsInputs := i == 0 && len(s.inputs) > 0
		s.drawField(p, origin, either(sendsInputs, ui.Primary, ui.Plain))
	}
}

// drawField draws a field whose place is measured from an origin. The look is for a button.
func (s *formScreen) drawField(p fieldPlace, origin ui.Rect, look ui.Look) {
	f, r := p.FormField, p.rect
	r.X += origin.X
	r.Y += origin.Y
	switch f.Kind {
	case protocol.LabelField:
		s.drawLabel(f, r)
	case protocol.ButtonField:
		s.drawButton(f, r, look)
	case protocol.TextField:
		entered := s.ui.Field(fieldID(f), s.captioned(f.Label, r), &s.inputs[f.Name].text)
		if entered {
			s.pressNext(f)
		}
	case protocol.ListField:
		s.drawList(f, s.captioned(f.Label, r))
	case protocol.CheckboxField:
		s.ui.Checkbox(fieldID(f), r, fieldWords(f), &s.inputs[f.Name].ticked)
	case protocol.SlotsField:
		s.drawBlockSlots(f, s.captioned(f.Label, r))
	}
}

// captioned draws any words at the top of a rectangle, and returns the rest of it.
func (s *formScreen) captioned(words string, r ui.Rect) ui.Rect {
	if words != "" {
		s.ui.Text(r.CutTop(formCaption-2, 2), words, ui.Note)
	}
	return r
}

// afterIcon draws an item's icon at the left of a rectangle, if there is an item, and returns the rest of it.
func (s *formScreen) afterIcon(item string, r ui.Rect) ui.Rect {
	if item != "" {
		s.drawIcon(r.CutLeft(formIcon, ui.Gap).Centre(formIcon, formIcon), item, ui.White)
	}
	return r
}

func (s *formScreen) drawLabel(f *protocol.FormField, r ui.Rect) {
	if !s.ui.Shows(r) {
		return
	}
	r = s.afterIcon(f.Item, r)
	r.CutTop((r.H-s.ui.Height(f.Label, r.W, ui.Body))/2, 0)
	s.ui.Paragraph(&r, f.Label, ui.Body)
}

func (s *formScreen) drawButton(f *protocol.FormField, r ui.Rect, look ui.Look) {
	used := s.ui.NamedButton(fieldID(f), r, "", look)
	if used {
		s.press(f.Name)
	}
	width := min(s.ui.Measure(fieldWords(f), ui.Body)+iconRoom(f.Item), r.W-ui.Gap)
	s.ui.Text(s.afterIcon(f.Item, r.Centre(width, r.H)), fieldWords(f), ui.Body)
}

func (s *formScreen) drawList(f *protocol.FormField, r ui.Rect) {
	u := s.ui
	hasIcons := slices.ContainsFunc(f.Options, func(o protocol.FormOption) bool { return o.Item != "" })
	u.Picker(fieldID(f), r, &s.inputs[f.Name].picker, len(f.Options), func(i int, row ui.Rect) {
		option := &f.Options[i]
		u.Spot("option "+option.Name, row)
		if hasIcons && option.Item == "" {
			row.CutLeft(formIcon, ui.Gap)
		}
		u.Text(s.afterIcon(option.Item, row), cmp.Or(option.Label, option.Name), ui.Body)
	})
	if len(f.Options) == 0 {
		u.Text(r, "Nothing to choose from", ui.Note.At(ui.Middle))
	}
	if u.Focused(fieldID(f)) && !u.Event().Repeat && u.Pressed(ui.Enter, ui.KeypadEnter) {
		s.pressNext(f)
	}
}

func (s *formScreen) drawBlockSlots(f *protocol.FormField, r ui.Rect) {
	own, count := r.CutTop(s.slotsHeight(f), ui.Gap), s.slotsOf(f.At)
	if count == 0 {
		s.ui.Box(own, ui.Radius, ui.Well.Faded(0.6))
		s.ui.Text(own, "These slots are not open", ui.Note.At(ui.Middle))
	}
	s.drawSlots(own, game.FirstChestSlot, game.FirstChestSlot+game.Slot(count))
	s.drawBag(s.captioned("Inventory", r))
}
