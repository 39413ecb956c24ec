package hud

import (
	"slices"
	"time"

	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/protocol"
)

// cardTime is how long a lesson's card stays over the world.
const cardTime = 20 * time.Second

// tutor decides when the guide speaks up: as a game begins, when a lesson is done, and when the player gets hungry.
type tutor struct {
	// guide and hungry are as they were at followed.
	followed time.Time
	guide    []protocol.Lesson
	hungry   bool
	// left is how much longer the card stays. The time that a screen hides it does not count.
	left time.Duration
	// done is the title of the lesson that brought the card up, if one did.
	done string
}

// followGuide notices what has changed for the guide since the last frame.
func (p *play) followGuide() {
	t, guide := &p.tutor, p.journal.Guide
	if p.deck.Top() == nil {
		t.left = max(t.left-p.deck.Since(t.followed), 0)
	}
	if t.left == 0 {
		t.done = ""
	}
	if len(t.guide) == 0 && nextStep(guide) < len(guide) || p.isHungry() && !t.hungry {
		t.left = cardTime
	}
	if title := newlyDone(t.guide, guide); title != "" {
		t.done, t.left = title, cardTime
		p.deck.Window.Sound(display.Chime)
	}
	t.followed, t.guide, t.hungry = p.deck.Now(), guide, p.isHungry()
}

// newlyDone returns the title of the last lesson that is done in a guide and was not before, if there is one.
func newlyDone(before, after []protocol.Lesson) string {
	for i, l := range slices.Backward(after[:min(len(before), len(after))]) {
		if l.Done && !before[i].Done && l.Name == before[i].Name {
			return l.Title
		}
	}
	return ""
}

// drawLessonCard draws the next lesson in a corner of the world, for a while after the guide has spoken up. It
// returns the card's place.
func (p *play) drawLessonCard() ui.Rect {
	const width, padding = 330, 10
	u, t := p.ui, &p.tutor
	if t.left == 0 || len(t.guide) == 0 || p.config.Unattended {
		return ui.Rect{}
	}
	if p.figures || p.state.Asleep || p.foughtGuardian() != nil { // each has a better use for the room
		return ui.Rect{}
	}
	next, also := p.nextLessons()
	text, style, praises := p.withKeys(next.Text), ui.Note.In(ui.Ink), t.done != ""
	line := lessonTitle.Leading()
	height := line + u.Height(text, width, style) + either(praises, line, 0) + either(also != "", line, 0)
	r := ui.Rect{X: screen.Margin + padding, Y: screen.Margin + padding, W: width, H: height}
	if p.deck.HasTouch() && u.Bounds().W < 2.5*width { // the pads reach this corner
		r.Y += 44 + ui.Gap
	}
	card := r.Inset(-padding, -padding)
	u.Box(card, ui.Radius+3, ui.Surface.Faded(0.8))
	if praises {
		p.drawDone(r.CutTop(line, 0), t.done)
	}
	u.Text(r.CutTop(line, 0), p.headingOf(next), lessonTitle)
	if also != "" {
		u.Text(r.CutBottom(style.Leading(), 0), alsoTry+also, ui.Note)
	}
	u.Paragraph(&r, text, style)
	return card
}
