package worldmap

import (
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/internal/app/marks"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

const pinNameBox = "pin name"

// drawPinHere draws the button that pins the middle of the map.
func (m *mapScreen) drawPinHere(r ui.Rect) {
	at, tip := marks.BlockOf(m.self()), "Pins where you are."
	if m.adrift {
		at, tip = m.groundAt(m.view.middle), "Pins the middle of the map."
	}
	if m.drawTipped(r, "Pin here", ui.Plain, tip) {
		m.showPin(protocol.Place{At: at})
	}
}

// drawPinAhead draws the button that pins what the player is looking at.
func (m *mapScreen) drawPinAhead(r ui.Rect) {
	look, tip := ui.Disabled, "Look at a place, however far away, and then open the map to pin it."
	if m.faced != nil {
		metres := marks.MiddleOf(*m.faced).Sub(m.self()).Len()
		look, tip = ui.Plain, "Pins what you are looking at, "+marks.HowFar(metres)+" away."
	}
	if m.drawTipped(r, "Pin ahead", look, tip) {
		m.showPin(protocol.Place{At: *m.faced})
	}
}

// drawTipped draws a button that has a tip, and reports whether it was used.
func (m *mapScreen) drawTipped(r ui.Rect, label string, look ui.Look, tip string) bool {
	if m.ui.Over(r) && !m.Deck.HasTouch() {
		m.ui.Tip(tip)
	}
	return m.ui.Button(r, label, look)
}

// showOver opens a screen that has the map behind it.
func (m *mapScreen) showOver(focus string, draw func()) {
	m.grip, m.pinchers = nil, nil // the new screen gets their releases
	m.Deck.Push(&screen.Screen{Focus: focus, Draw: func() {
		m.drawPanel()
		draw()
	}})
}

// pinScreen names, renames or removes a pin.
type pinScreen struct {
	*mapScreen
	// pin has no name if it is new.
	pin   protocol.Place
	field ui.Field
}

func (m *mapScreen) showPin(pin protocol.Place) {
	s := &pinScreen{mapScreen: m, pin: pin, field: ui.Field{Hint: "Its name", Limit: protocol.MaxPinName}}
	name := pin.Name
	for n := 1; name == "" || s.isTaken(name); n++ {
		name = fmt.Sprint("Pin ", n)
	}
	s.field.Set(name)
	s.field.SelectAll()
	m.showOver(pinNameBox, s.draw)
}

// isTaken reports whether another pin has a name.
func (s *pinScreen) isTaken(name string) bool {
	named := func(pin protocol.Place) bool { return strings.EqualFold(pin.Name, name) }
	return !named(s.pin) && slices.ContainsFunc(s.Client.Journal().Pins, named)
}

func (s *pinScreen) draw() {
	u, isNew := s.ui, s.pin.Name == ""
	title, verb, count := "Your pin", "Rename", 3
	if isNew {
		title, verb, count = "Pin this place", "Pin", 2
	}
	body, foot := s.Deck.Page(title, 440, ui.Line+ui.Gap+ui.Note.Leading())
	entered := u.Field(pinNameBox, body.CutTop(ui.Line, ui.Gap), &s.field)
	name := strings.TrimSpace(s.field.String())
	if s.isTaken(name) {
		u.Text(body, "Another pin has that name.", ui.Note.In(ui.Alarm))
	} else {
		u.Text(body, s.whereabouts(marks.MiddleOf(s.pin.At)), ui.Note)
	}
	possible := name != "" && !s.isTaken(name)
	s.Deck.Back(foot.Part(0, count), "Cancel")
	if !isNew && u.Button(foot.Part(1, count), "Remove", ui.Danger) {
		s.Deck.Pop()
		s.Client.Unpin(s.pin.Name, s.Refused)
	}
	chosen := u.Button(foot.Part(count-1, count), verb, screen.PrimaryIf(possible))
	if chosen || entered && possible {
		s.Deck.Pop()
		s.save(name)
	}
}

// save gives the pin a name. Its old name goes only once the new one is safe, unless the map has no room for both.
func (s *pinScreen) save(name string) {
	switch old := s.pin; {
	case old.Name == "" || strings.EqualFold(old.Name, name):
		s.Client.Pin(name, old.At, s.Refused)
	case len(s.Client.Journal().Pins) >= protocol.MaxPins:
		s.Client.Unpin(old.Name, s.Refused)
		s.Client.Pin(name, old.At, s.Refused)
	default:
		s.Client.Pin(name, old.At, func(err error) {
			s.Refused(err)
			if err == nil {
				s.Client.Unpin(old.Name, s.Refused)
			}
		})
	}
}

// showPlaces lists the marks. Choosing one shows it on the map.
func (m *mapScreen) showPlaces() {
	const pitch = ui.Line + 4
	var scroll ui.Scroll
	m.showOver("place 0", func() {
		all := m.Marks()
		height := float32(len(all)) * pitch
		body, foot := m.Deck.Page("Your places", screen.Narrow, max(height, 2*pitch))
		if len(all) == 0 {
			m.Deck.Empty(body, "Your pins, your bed and your friends will be listed here.")
		}
		m.ui.List("places", body, &scroll, height, func(r ui.Rect) {
			for i, place := range all {
				m.drawPlace(r.CutTop(ui.Line, 4), i, place)
			}
		})
		m.Deck.Back(foot, "Back to the map")
	})
}

func (m *mapScreen) drawPlace(r ui.Rect, i int, place marks.Mark) {
	u := m.ui
	var edit ui.Rect
	if place.Kind == marks.Pin {
		edit = r.CutRight(56, 4)
	}
	if u.NamedButton(fmt.Sprint("place ", i), r, "", ui.Quiet) {
		m.Deck.Pop()
		m.goTo(place.Pos)
	}
	if place.Kind == marks.Pin && u.NamedButton(fmt.Sprint("edit ", i), edit, "Edit", ui.Quiet) {
		m.showPin(protocol.Place{Name: place.Name, At: marks.BlockOf(place.Pos)})
	}
	r = r.Inset(ui.Gap, 0)
	emblem := r.CutLeft(marks.Edge, ui.Gap).Centre(marks.Edge, marks.Edge)
	(&marks.Marker{UI: u}).Emblem(place, emblem.X+marks.Edge/2, emblem.Bottom(), marks.Edge, 1)
	way := marks.WhichWay(place.Pos.Sub(m.self()))
	u.Text(r.CutRight(u.Measure(way, ui.Note), ui.Gap), way, ui.Note)
	u.Text(r, place.Name, ui.Body)
}
