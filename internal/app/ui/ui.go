package ui

import (
	"slices"
	"strings"

	"terrace.example/terrace/internal/view/typeset"
)

// UI is a canvas with controls on it. A control is known by an ID, which is its label unless it
// says otherwise, and which is unique on its screen.
type UI struct {
	Canvas
	// OnClick, if set, is called when a control is used.
	OnClick func()

	clipboard Clipboard
	// event is the pass's event, until something takes it.
	event Event
	// x and y are the pointer, in pixels.
	x, y float32
	// held is the control that the left button went down on, and focus the one that has the keyboard.
	held, focus string
	// keyboard is set if a key last moved the focus. Only then is the focus outlined.
	keyboard bool
	// reveal is set until the list that holds the focus has scrolled to it.
	reveal bool
	// The rest are those of the latest pass.
	controls, spots []control
	tip             string
	overList        bool
}

type control struct {
	id   string
	rect Rect
}

// New returns an interface for a window of the least size.
func New(clipboard Clipboard) *UI {
	u := &UI{clipboard: clipboard, x: -1, y: -1}
	u.setter = typeset.NewSetter()
	u.Resize(leastWidth, leastHeight, 1)
	return u
}

// Pass lays a screen out, lets it act on an event, and leaves it drawn.
func (u *UI) Pass(e Event, screen func()) {
	before := u.focus
	u.lay(e, screen)
	if u.Atlas.full && e.Kind == None { // something found no room, and would blink
		u.lay(e, screen)
	}
	switch {
	case e.Kind == Press && e.Key == MouseLeft && u.held == "" && u.focus == before:
		u.focus = "" // a click elsewhere leaves a field
	case e.Kind == Release && e.Key == MouseLeft:
		u.held = ""
	case e.Shift && u.Pressed(Tab), u.Pressed(ArrowUp):
		u.moveFocus(-1)
	case u.Pressed(Tab, ArrowDown):
		u.moveFocus(1)
	}
}

func (u *UI) lay(e Event, screen func()) {
	u.begin()
	u.event = e
	u.controls, u.spots, u.tip = u.controls[:0], u.spots[:0], ""
	u.overList = false
	screen()
	if u.tip != "" {
		u.drawTip()
	}
}

func (u *UI) moveFocus(by int) {
	if n := len(u.controls); n > 0 {
		at := u.index(u.focus)
		if at < 0 && by < 0 {
			at = 0
		}
		u.focus = u.controls[(at+by+n)%n].id
		u.keyboard, u.reveal = true, true
	}
}

func (u *UI) index(id string) int {
	return slices.IndexFunc(u.controls, func(c control) bool { return c.id == id })
}

// Find returns where a control or a spot was in the last pass.
func (u *UI) Find(id string) (Rect, bool) {
	for _, c := range slices.Concat(u.controls, u.spots) {
		if c.id == id {
			return c.rect, true
		}
	}
	return Rect{}, false
}

// Spot names a place that is for the pointer alone, and reports whether the pointer is on it.
func (u *UI) Spot(id string, r Rect) bool {
	u.spots = append(u.spots, control{id, r})
	return u.Over(r)
}

// Focus gives the keyboard to a control, or to none.
func (u *UI) Focus(id string) { u.focus, u.held = id, "" }

// Focused reports whether a control has the keyboard.
func (u *UI) Focused(id string) bool { return u.focus == id }

// Dragging reports whether the pointer is holding a control.
func (u *UI) Dragging() bool { return u.held != "" }

// MovePointer puts the pointer on a pixel.
func (u *UI) MovePointer(x, y float32) { u.x, u.y = x, y }

// Pointer returns where the pointer is.
func (u *UI) Pointer() (x, y float32) { return u.x / u.scale, u.y / u.scale }

// Over reports whether the pointer is on the part of a rectangle that shows.
func (u *UI) Over(r Rect) bool { return u.pixels(r).intersect(u.clip).Contains(u.x, u.y) }

// Event returns this pass's event, unless something has taken it.
func (u *UI) Event() Event { return u.event }

// Take returns the event and hides it from the rest of the pass.
func (u *UI) Take() (e Event) {
	e, u.event = u.event, Event{}
	return e
}

// Pressed takes a press of any of some keys.
func (u *UI) Pressed(keys ...Key) bool {
	if u.event.Kind != Press || !slices.Contains(keys, u.event.Key) {
		return false
	}
	u.Take()
	return true
}

// Tip shows a few words by the pointer, over all else. Any lines after the first are dimmer.
func (u *UI) Tip(text string) { u.tip = text }

func (u *UI) drawTip() {
	const padding, offset, widest = 8, 14, 300
	var width float32
	for _, line := range u.Wrap(u.tip, widest, Body) {
		width = max(width, u.Measure(line, Body))
	}
	x, y := u.Pointer()
	box := Rect{x + offset, y + offset, width + 2*padding + 1, u.Height(u.tip, widest, Body) + padding}
	box.X, box.Y = min(box.X, u.Bounds().W-box.W), min(box.Y, u.Bounds().H-box.H)
	u.Box(box, Radius, Well)
	u.Outline(box, Radius, 1, Slate)
	room := box.Inset(padding, padding/2)
	first, rest, more := strings.Cut(u.tip, "\n")
	u.Paragraph(new(room), first, Body)
	if more {
		room.CutTop(u.Height(first, room.W, Body), 0)
		u.Paragraph(&room, rest, Body.In(Dim))
	}
}

// touch makes a rectangle a control, which takes the focus when it is pressed. It reports whether
// that has just happened.
func (u *UI) touch(id string, r Rect) bool {
	u.controls = append(u.controls, control{id, r})
	if !u.Over(r) || !u.Pressed(MouseLeft) {
		return false
	}
	u.held, u.focus = id, id
	u.keyboard = false
	return true
}

// used makes a rectangle a control, and reports whether it was clicked or chosen by key. A held key
// chooses once, and does not run on through the screens that follow.
func (u *UI) used(id string, r Rect) bool {
	u.touch(id, r)
	clicked := u.held == id && u.event.Kind == Release && u.event.Key == MouseLeft && u.Over(r)
	chosen := u.focus == id && !u.event.Repeat && u.Pressed(Enter, KeypadEnter, Space)
	if !clicked && !chosen {
		return false
	}
	u.keyboard = !clicked
	u.click()
	return true
}

func (u *UI) click() {
	if u.OnClick != nil {
		u.OnClick()
	}
}

// face draws a control's background as the pointer and the focus affect it.
func (u *UI) face(id string, r Rect, colour Colour) {
	if u.Over(r) && u.held == id {
		colour = colour.Mix(Black, 0.2)
	} else if u.Over(r) && u.held == "" {
		colour = colour.Mix(White, 0.14)
	}
	u.Box(r, Radius, colour)
	if u.focus == id && u.keyboard {
		u.Outline(r, Radius, 2, Gold)
	}
}
