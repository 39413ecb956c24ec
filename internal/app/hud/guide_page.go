package hud

import (
	"fmt"
	"image"
	"math"

	"terrace.example/terrace/internal/app/marks"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

const (
	// A row of the guide has a tick in a column of tickWidth. An aside is set in by asideIndent.
	tickWidth, asideIndent = 26, 26
	lessonPadding          = 7
)

var doneColour = ui.RGB(0x8fe39a)

// guidePage lists the whole way, with what is done.
type guidePage struct {
	*play
	scroll ui.Scroll
	// scrolled is set once the list has been moved to the player's place in it.
	scrolled bool
}

func (p *play) showGuide() {
	p.deck.Push(&screen.Screen{Focus: "Back", Draw: (&guidePage{play: p}).draw})
}

func (g *guidePage) draw() {
	u, guide, width := g.ui, g.journal.Guide, g.deck.TextWidth(screen.Wide)
	next, done := nextStep(guide), 0
	var height float32
	for i, l := range guide {
		if i == next && !g.scrolled {
			g.scroll, g.scrolled = ui.Scroll(height-u.Bounds().H/3), true
		}
		height += g.heightOf(l, width)
		if l.Done {
			done++
		}
	}
	body, foot := g.deck.Page("The guide", screen.Wide, height)
	count := fmt.Sprintf("%d of %d done", done, len(guide))
	u.Text(ui.Rect{X: body.X, Y: body.Y - 42, W: body.W, H: 32}, count, ui.Note.At(ui.Right))
	u.List("lessons", body, &g.scroll, height, func(r ui.Rect) {
		r.W = width
		for i, l := range guide {
			g.drawLesson(r.CutTop(g.heightOf(l, width), 0), l, i == next)
		}
	})
	if u.Button(foot, "Back", ui.Plain) || g.deck.Escaped() || g.deck.Pressed(prefs.Inventory) {
		g.deck.Pop()
	}
}

// lessonRoom returns the part of a lesson's row that its tick and its words take.
func lessonRoom(row ui.Rect, l protocol.Lesson) ui.Rect {
	row = row.Inset(lessonPadding, lessonPadding)
	row.CutLeft(either[float32](l.Aside, asideIndent, 0), 0)
	return row
}

func (g *guidePage) heightOf(l protocol.Lesson, width float32) float32 {
	words := lessonRoom(ui.Rect{W: width}, l).W - tickWidth
	return 2*lessonPadding + ui.Body.Leading() + g.ui.Height(g.withKeys(l.Text), words, ui.Note)
}

func (g *guidePage) drawLesson(row ui.Rect, l protocol.Lesson, isNext bool) {
	u, r := g.ui, lessonRoom(row, l)
	if !u.Shows(row) {
		return
	}
	title, text, note := ui.Body, ui.Note, either(l.Aside, "If you like", "")
	title.Bold = !l.Aside
	if isNext {
		u.Box(row, ui.Radius, ui.Gold.Faded(0.12))
		title.Colour, text.Colour, note = ui.Gold, ui.Ink, "Next"
	}
	head := r.CutTop(ui.Body.Leading(), 0)
	if l.Done {
		g.drawDone(head, l.Title)
		text.Colour = ui.Dim.Faded(0.7)
	} else {
		u.Outline(head.CutLeft(18, tickWidth-18).Centre(14, 14), 7, 1.5, title.Colour.Faded(0.7))
		u.Text(head.CutRight(u.Measure(note, text), ui.Gap), note, text)
		u.Text(head, l.Title, title)
	}
	r.CutLeft(tickWidth, 0)
	u.Paragraph(&r, g.withKeys(l.Text), text)
}

// drawDone draws a tick, and the title of a lesson that is done.
func (p *play) drawDone(r ui.Rect, title string) {
	paint := func(edge int) image.Image { return marks.EmblemPicture(edge, inTick) }
	p.ui.Picture(r.CutLeft(18, tickWidth-18).Centre(18, 18), "tick mark", 0, doneColour, paint)
	p.ui.Text(r, title, ui.Body.In(doneColour))
}

// inTick is the shape of a tick, for [marks.EmblemPicture].
func inTick(x, y float64) bool {
	foot := math.Abs(x + 0.22)
	return x > -0.75 && x < 0.8 && math.Abs(y-0.45+foot) < 0.24
}
