package hud

import (
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

const pinNameBox = "pin name"

// showOver opens a screen that has the map behind it.
func (m *mapScreen) showOver(focus string, draw func()) {
	m.grip, m.pinchers = nil, nil // the new screen gets their releases
	m.deck.Push(&screen.Screen{Focus: focus, Draw: func() {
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
	return !named(s.pin) && slices.ContainsFunc(s.journal.Pins, named)
}

func (s *pinScreen) draw() {
	u, isNew := s.ui, s.pin.Name == ""
	body, foot := s.deck.Page(either(isNew, "Pin this place", "Your pin"), 440, ui.Line+ui.Gap+ui.Note.Leading())
	entered := u.Field(pinNameBox, body.CutTop(ui.Line, ui.Gap), &s.field)
	name := strings.TrimSpace(s.field.String())
	if s.isTaken(name) {
		u.Text(body, "Another pin has that name.", ui.Note.In(ui.Alarm))
	} else {
		u.Text(body, s.whereabouts(middleOf(s.pin.At)), ui.Note)
	}
	count, possible := either(isNew, 2, 3), name != "" && !s.isTaken(name)
	s.deck.Back(foot.Part(0, count), "Cancel")
	if !isNew && u.Button(foot.Part(1, count), "Remove", ui.Danger) {
		s.deck.Pop()
		s.client.Unpin(s.pin.Name, s.refused)
	}
	chosen := u.Button(foot.Part(count-1, count), either(isNew, "Pin", "Rename"), screen.PrimaryIf(possible))
	if chosen || entered && possible {
		s.deck.Pop()
		s.save(name)
	}
}

// save gives the pin a name. Its old name goes only once the new one is safe, unless the map has no room for both.
func (s *pinScreen) save(name string) {
	switch old := s.pin; {
	case old.Name == "" || strings.EqualFold(old.Name, name):
		s.client.Pin(name, old.At, s.refused)
	case len(s.journal.Pins) >= protocol.MaxPins:
		s.client.Unpin(old.Name, s.refused)
		s.client.Pin(name, old.At, s.refused)
	default:
		s.client.Pin(name, old.At, func(err error) {
			s.refused(err)
			if err == nil {
				s.client.Unpin(old.Name, s.refused)
			}
		})
	}
}

// showPlaces lists the marks. Choosing one shows it on the map.
func (m *mapScreen) showPlaces() {
	const pitch = ui.Line + 4
	var scroll ui.Scroll
	m.showOver("place 0", func() {
		marks := m.allMarks()
		height := float32(len(marks)) * pitch
		body, foot := m.deck.Page("Your places", screen.Narrow, max(height, 2*pitch))
		if len(marks) == 0 {
			m.deck.Empty(body, "Your pins, your bed and your friends will be listed here.")
		}
		m.ui.List("places", body, &scroll, height, func(r ui.Rect) {
			for i, place := range marks {
				m.drawPlace(r.CutTop(ui.Line, 4), i, place)
			}
		})
		m.deck.Back(foot, "Back to the map")
	})
}

func (m *mapScreen) drawPlace(r ui.Rect, i int, place mark) {
	u := m.ui
	var edit ui.Rect
	if place.kind == pinMark {
		edit = r.CutRight(56, 4)
	}
	if u.NamedButton(fmt.Sprint("place ", i), r, "", ui.Quiet) {
		m.deck.Pop()
		m.goTo(place.pos)
	}
	if place.kind == pinMark && u.NamedButton(fmt.Sprint("edit ", i), edit, "Edit", ui.Quiet) {
		m.showPin(protocol.Place{Name: place.name, At: blockOf(place.pos)})
	}
	r = r.Inset(ui.Gap, 0)
	emblem := r.CutLeft(markEdge, ui.Gap).Centre(markEdge, markEdge)
	(&marker{ui: u}).emblem(place, emblem.X+markEdge/2, emblem.Bottom(), markEdge, 1)
	way := whichWay(place.pos.Sub(m.self()))
	u.Text(r.CutRight(u.Measure(way, ui.Note), ui.Gap), way, ui.Note)
	u.Text(r, place.name, ui.Body)
}
