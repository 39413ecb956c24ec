package hud

import (
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

const alsoTry = "Also try: "

var (
	hungerLesson = protocol.Lesson{
		Title: "You are hungry", Text: "Leaves hide apples, and animals give meat. Hold food, and eat it with USE.",
	}
	lastLesson = protocol.Lesson{Title: "The world is yours", Text: "You have done all that the guide can teach."}

	lessonTitle = ui.Style{Size: 16, Colour: ui.Gold, Bold: true}
)

// nextStep returns the place in a guide of the first step of the way that is not done, or else its length.
func nextStep(guide []protocol.Lesson) int {
	i := slices.IndexFunc(guide, func(l protocol.Lesson) bool { return !l.Done && !l.Aside })
	return either(i < 0, len(guide), i)
}

// openAsides returns those that the player has come as far as and has not done, with those that the latest step opened
// first.
func openAsides(guide []protocol.Lesson) (open []protocol.Lesson) {
	var run []protocol.Lesson
	for _, l := range guide[:nextStep(guide)] {
		if !l.Aside {
			open, run = append(run, open...), nil
		} else if !l.Done {
			run = append(run, l)
		}
	}
	return append(run, open...)
}

// nextLessons returns the lesson that the player needs most, and the title of one that they might also try. An aside
// comes first only when the way has no step left.
func (p *play) nextLessons() (next protocol.Lesson, also string) {
	guide := p.journal.Guide
	lessons := openAsides(guide)
	if i := nextStep(guide); i < len(guide) {
		lessons = slices.Insert(lessons, 0, guide[i])
	}
	switch {
	case p.isHungry():
		return hungerLesson, ""
	case len(lessons) == 0:
		return lastLesson, ""
	case len(lessons) == 1:
		return lessons[0], ""
	}
	return lessons[0], lessons[1].Title
}

func (p *play) isHungry() bool { return p.survival() && p.state.Food <= game.MaxFood/3 }

// touchWords has what a finger does in place of each key. A phrase comes before the key that it has in it.
var touchWords = strings.NewReplacer(
	"Press INVENTORY", "Tap Items", "Press MAP", "Tap Map", "press JUMP", "tap ▲", "Hold USE", "Hold its round button",
	"click", "tap",
	"DIG", "a finger", "USE", "a tap", "JUMP", "▲", "SNEAK", "▼", "INVENTORY", "Items", "MAP", "the map",
)

// withKeys returns a lesson's text with the player's own keys in it.
func (p *play) withKeys(text string) string {
	if p.deck.HasTouch() {
		return touchWords.Replace(text)
	}
	key := p.deck.KeyFor
	return strings.NewReplacer(
		"DIG", key(prefs.Dig), "USE", key(prefs.Use), "JUMP", key(prefs.Jump), "SNEAK", key(prefs.Sneak),
		"INVENTORY", key(prefs.Inventory), "MAP", key(prefs.Map),
	).Replace(text)
}

// drawAdvice fills a part of the inventory with the next lesson, and the button that opens the guide.
func (p *play) drawAdvice(r ui.Rect) {
	u := p.ui
	next, also := p.nextLessons()
	u.Box(r, ui.Radius, ui.Well.Faded(0.6))
	r = r.Inset(10, 6)
	head := r.CutTop(26, 2)
	if u.Button(head.CutRight(64, ui.Gap), "Guide", ui.Plain) {
		p.showGuide()
	}
	u.Text(head, p.headingOf(next), lessonTitle)
	text, style := p.withKeys(next.Text), ui.Note.In(ui.Ink)
	u.Clip(r, func() { u.Paragraph(&r, text, style) })
	r.CutTop(-ui.Gap, 0)
	if r.H < style.Leading() {
		return
	}
	if foot := r.CutBottom(style.Leading(), 0); p.tutor.done != "" {
		p.drawDone(foot, p.tutor.done)
	} else if also != "" {
		u.Text(foot, alsoTry+also, ui.Note)
	}
}

// headingOf returns the title of the next lesson, as it reads after one that has just been done.
func (p *play) headingOf(next protocol.Lesson) string {
	return either(p.tutor.done != "" && next.Name != "", "Next: ", "") + next.Title
}
