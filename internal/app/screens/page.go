package screens

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

const (
	// margin is the space that is left at the window's edges.
	margin = 10
	// chrome is the height of a page without its body.
	chrome = 2*ui.Padding + 32 + 12 + 14 + ui.Line
	// The widths of pages.
	narrow, wide = 520, 680
)

// dim darkens a game that is behind a screen.
func (a *App) dim() {
	if a.play != nil {
		a.ui.Fill(a.ui.Bounds(), ui.Shade.Faded(0.8))
	}
}

// page draws a panel with a title, as tall as its body needs and the window allows. It returns the
// body, and a line for buttons.
func (a *App) page(title string, width, bodyHeight float32) (body, foot ui.Rect) {
	u := a.ui
	a.dim()
	body = u.Panel(u.Bounds().Centre(width, min(bodyHeight+chrome, u.Bounds().H-2*margin)))
	u.Text(body.CutTop(32, 12), title, ui.Heading)
	foot = body.CutBottom(ui.Line, 14)
	return body, foot
}

// back draws a button that leaves the screen, as Esc does.
func (a *App) back(r ui.Rect, label string) {
	if a.ui.Button(r, label, ui.Plain) || a.escaped() {
		a.pop()
	}
}

// labelledHeight is the height that labelled takes.
const labelledHeight = 22 + ui.Line + 12

// labelled cuts a line off the top of a body, with a label above it.
func (a *App) labelled(body *ui.Rect, label string) ui.Rect {
	a.ui.Text(body.CutTop(20, 2), label, ui.Note)
	return body.CutTop(ui.Line, 12)
}

// say draws a page of words, and returns its line for buttons.
func (a *App) say(title, text string, style ui.Style, scroll *ui.Scroll) (foot ui.Rect) {
	const width = narrow - 2*ui.Padding - 12 // with room for a scroll bar
	height := a.ui.Height(text, width, style)
	body, foot := a.page(title, narrow, height+ui.Gap)
	a.ui.List("words", body, scroll, height, func(r ui.Rect) {
		r.W = width
		a.ui.Paragraph(&r, text, style)
	})
	return foot
}

// confirm asks before something that cannot be undone. The safe answer has the keyboard.
func (a *App) confirm(title, text, verb string, act func()) {
	var scroll ui.Scroll
	a.push(&screen{focus: "Cancel", draw: func() {
		foot := a.say(title, text, ui.Body, &scroll)
		a.back(foot.Column(0, 2), "Cancel")
		if a.ui.Button(foot.Column(1, 2), verb, ui.Danger) {
			a.pop()
			act()
		}
	}})
}

// sentence returns an error as a person would write it, with a line for each that it joins.
func sentence(err error) string {
	lines := strings.Split(err.Error(), "\n")
	for i, line := range lines {
		lines[i] = capital(protocol.Printable(line))
		if !strings.HasSuffix(line, ".") && !strings.HasSuffix(line, "?") {
			lines[i] += "."
		}
	}
	return strings.Join(lines, "\n")
}

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// rowHeight is the pitch of the rows of worlds and servers.
const rowHeight = 58

// row draws a list's row with a line of detail, and reports whether it was chosen.
func (a *App) row(id string, r ui.Rect, title, detail, aside string) bool {
	u := a.ui
	used := u.NamedButton(id, r, "", ui.Quiet)
	r = r.Inset(12, 5)
	u.Text(r.CutRight(u.Measure(aside, ui.Note), ui.Gap), aside, ui.Note)
	if detail != "" {
		u.Text(r.CutBottom(r.H*0.45, 0), detail, ui.Note)
	}
	u.Text(r, title, ui.Body)
	return used
}

// empty says why a list has no rows.
func (a *App) empty(r ui.Rect, text string) { a.centred(r.Inset(40, 0), text, ui.Body.In(ui.Dim)) }

// centred draws wrapped text in the middle of a rectangle.
func (a *App) centred(r ui.Rect, text string, style ui.Style) {
	a.ui.Paragraph(new(r.Centre(r.W, a.ui.Height(text, r.W, style))), text, style.At(ui.Middle))
}
