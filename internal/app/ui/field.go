package ui

import (
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"terrace.example/terrace/internal/view/typeset"
)

// maxField is the most characters in a field that names no limit.
const maxField = 500

// Field is a line of text that the player edits.
type Field struct {
	// Hint is shown while it is empty.
	Hint string
	// Limit is the most characters that it takes.
	Limit int

	// text is in its composed form, as a [typeset.Line] is.
	text []rune
	// The selection runs between the two.
	caret, anchor int
	slid          float32 // how much is hidden on the left
}

func (f *Field) String() string { return string(f.text) }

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
		} else if unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r) { // Persian is spelt with those
			added = append(added, r)
		}
	}
	before := norm.NFC.String(string(f.text[:from]) + string(added))
	f.text = []rune(norm.NFC.String(before + string(f.text[to:])))
	f.text = f.text[:min(len(f.text), limit)] // composing can add a character
	f.caret = min(utf8.RuneCountInString(before), len(f.text))
	f.anchor = f.caret
}

// beside returns the place one letter or one word after the caret, or before it if way is -1. A letter includes its
// marks.
func (f *Field) beside(way int, word bool) int {
	stops := typeset.Stops(f.text)
	at, inWord := f.caret, false
	for at+way >= 0 && at+way <= len(f.text) {
		space := f.text[min(at, at+way)] == ' '
		if inWord && space {
			break
		}
		at += way
		inWord = !space
		if !word && slices.Contains(stops, at) {
			break
		}
	}
	return at
}

// arrowWay returns 1 if the left or the right arrow leads to the end of the text, and -1 if to its start.
func (f *Field) arrowWay(arrow Key) int {
	if (arrow == ArrowLeft) == typeset.RightToLeft(f.text) {
		return 1
	}
	return -1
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
	arrow := e.Key == ArrowLeft || e.Key == ArrowRight
	switch {
	case e.Kind == Typed:
		f.insert(string(e.Char))
	case e.Kind != Press:
		return false
	case e.Pastes():
		f.insert(strings.Trim(clipboard.Paste(), "\r\n"))
	case e.Control && e.Char == 'a':
		f.SelectAll()
	case e.Control && (e.Char == 'c' || e.Char == 'x') && from < to:
		clipboard.Copy(string(f.text[from:to]))
		if e.Char == 'x' {
			f.insert("")
		}
	case (e.Key == Backspace || e.Key == Delete) && from < to:
		f.insert("")
	case e.Key == Backspace && !e.Control: // takes back one key, so a wrong mark can go without its letter
		f.caret = max(f.caret-1, 0)
		f.insert("")
	case e.Key == Backspace:
		f.caret = f.beside(-1, true)
		f.insert("")
	case e.Key == Delete:
		f.caret = f.beside(1, e.Control)
		f.insert("")
	case arrow && (from == to || e.Shift):
		move(f.beside(f.arrowWay(e.Key), e.Control))
	case arrow && f.arrowWay(e.Key) < 0:
		move(from)
	case arrow:
		move(to)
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
		f.caret = u.line(f.String(), Body).PlaceAt((x - inner.X + f.slid) * u.scale)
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
	u.Clip(inner.Inset(-2, 0), func() { u.fieldText(inner, f, u.focus == id) })
	return entered
}

// fieldText draws a field's text, slid so that the caret shows.
func (c *Canvas) fieldText(r Rect, f *Field, focused bool) {
	text := f.String()
	line := c.line(text, Body)
	caret, width := c.points(line.Caret(f.caret)), c.points(line.Width)
	f.slid = max(min(f.slid, caret, width-r.W), caret-r.W, 0)
	row := Rect{r.X - f.slid, r.Y, width + 1, r.H}.Centre(width+1, Body.Leading())
	if focused {
		for _, span := range line.Spans(f.selection()) {
			c.Fill(Rect{row.X + c.points(span.Left), row.Y, c.points(span.Right - span.Left), row.H}, RGB(0x39618f))
		}
		bar := Rect{row.X + caret, row.Y, 1.5, row.H}
		c.Fill(bar, Ink)
		p := c.pixels(bar)
		c.Caret = image.Rect(int(p.X), int(p.Y), int(p.X+max(p.W, 1)), int(p.Bottom()))
	}
	c.Text(row, text, Body)
}
