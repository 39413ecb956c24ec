package ui

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxField is the most characters in a field that names no limit.
const maxField = 500

// Field is a line of text that the player edits.
type Field struct {
	// Hint is shown while it is empty.
	Hint string
	// Limit is the most characters that it takes.
	Limit int

	text []rune
	// The selection runs between the two.
	caret, anchor int
	slid          float32 // how much is hidden on the left
}

func (f *Field) String() string { return norm.NFC.String(string(f.text)) }

// Set replaces the text, and puts the caret at its end.
func (f *Field) Set(text string) {
	f.SelectAll()
	f.insert(text)
}

// SelectAll makes what is typed next replace the text.
func (f *Field) SelectAll() { f.anchor, f.caret = 0, len(f.text) }

func (f *Field) selection() (from, to int) { return min(f.caret, f.anchor), max(f.caret, f.anchor) }

// insert replaces the selection with as much of some text as there is room for, on one line.
func (f *Field) insert(text string) {
	from, to := f.selection()
	limit := f.Limit
	if limit == 0 {
		limit = maxField
	}
	var added []rune
	for _, r := range norm.NFC.String(text[:min(len(text), 8*limit)]) {
		if len(f.text)-(to-from)+len(added) >= limit {
			break
		}
		if unicode.IsSpace(r) {
			added = append(added, ' ')
		} else if unicode.IsGraphic(r) {
			added = append(added, r)
		}
	}
	f.text = slices.Replace(f.text, from, to, added...)
	f.caret, f.anchor = from+len(added), from+len(added)
}

// beside returns the place one character or one word from the caret.
func (f *Field) beside(way int, word bool) int {
	at, inWord := f.caret, false
	for next := at + way; next >= 0 && next <= len(f.text); next += way {
		space := f.text[min(at, next)] == ' '
		if inWord && space {
			break
		}
		at, inWord = next, !space
		if !word {
			break
		}
	}
	return at
}

// edit acts on an event, and reports whether it was one that a field takes.
func (f *Field) edit(e Event, clipboard Clipboard) bool {
	from, to := f.selection()
	move := func(to int) {
		f.caret = to
		if !e.Shift {
			f.anchor = to
		}
	}
	switch {
	case e.Kind == Typed:
		f.insert(string(e.Char))
	case e.Kind != Press:
		return false
	case e.Control && e.Char == 'v', e.Shift && e.Key == Insert:
		f.insert(strings.Trim(clipboard.Paste(), "\r\n"))
	case e.Control && e.Char == 'a':
		f.SelectAll()
	case e.Control && (e.Char == 'c' || e.Char == 'x') && from < to:
		clipboard.Copy(string(f.text[from:to]))
		if e.Char == 'x' {
			f.insert("")
		}
	case e.Key == Backspace, e.Key == Delete:
		if from == to && e.Key == Backspace {
			f.caret = f.beside(-1, e.Control)
		} else if from == to {
			f.caret = f.beside(1, e.Control)
		}
		f.insert("")
	case e.Key == ArrowLeft && from < to && !e.Shift:
		move(from)
	case e.Key == ArrowRight && from < to && !e.Shift:
		move(to)
	case e.Key == ArrowLeft:
		move(f.beside(-1, e.Control))
	case e.Key == ArrowRight:
		move(f.beside(1, e.Control))
	case e.Key == Home:
		move(0)
	case e.Key == End:
		move(len(f.text))
	default:
		return false
	}
	return true
}

// Field draws a field and lets it be edited. It reports whether Enter was pressed in it.
func (u *UI) Field(id string, r Rect, f *Field) (entered bool) {
	inner, shift := r.Inset(10, 0), u.event.Shift
	pressed := u.touch(id, r)
	if x, _ := u.Pointer(); u.held == id {
		f.caret = u.placeAt(f, x-inner.X+f.slid)
		if pressed && !shift {
			f.anchor = f.caret
		}
	}
	edge := Slate
	if u.focus == id {
		edge = Gold
		taken := f.edit(u.event, u.clipboard)
		if taken {
			u.Take()
		}
		entered = !u.event.Repeat && u.Pressed(Enter, KeypadEnter)
	}
	u.Box(r, Radius, Well.Faded(0.92))
	u.Outline(r, Radius, 1, edge)
	if len(f.text) == 0 {
		u.Text(inner.Inset(2, 0), f.Hint, Body.In(Dim.Faded(0.6)))
	}
	offset := func(place int) float32 { return u.Measure(string(f.text[:place]), Body) }
	caret, width := offset(f.caret), offset(len(f.text))
	f.slid = max(min(f.slid, caret, width-inner.W), caret-inner.W, 0)
	u.Clip(inner.Inset(-2, 0), func() {
		line := Rect{inner.X - f.slid, r.Y, width + 1, r.H}.Centre(width+1, Body.Leading())
		if from, to := f.selection(); u.focus == id {
			u.Fill(Rect{line.X + offset(from), line.Y, offset(to) - offset(from), line.H}, RGB(0x39618f))
			u.Fill(Rect{line.X + caret, line.Y, 1.5, line.H}, Ink)
		}
		u.Text(line, string(f.text), Body)
	})
	return entered
}

// placeAt returns the place between characters that is nearest to a distance along the text.
func (u *UI) placeAt(f *Field, x float32) int {
	for i, r := range f.text {
		width := u.advance(r, Body)
		if x < width/2 {
			return i
		}
		x -= width
	}
	return len(f.text)
}
