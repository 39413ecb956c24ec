package hud

import (
	"regexp"
	"strings"
	"testing"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/world/guide"
	"terrace.example/terrace/protocol"
)

func TestGuideSpeaksUpAtTheStartAndAfterALessonAndThenKeepsQuiet(t *testing.T) {
	r := newRig(t, game.Survival)
	r.prefs.Keys.Bind(prefs.Dig, "G")
	r.Sees("Cut wood Hold G on a tree")
	r.Advance(cardTime)
	r.wantShown("Cut wood", false)

	r.give("log", 1)
	r.Press("E")
	recipe, err := r.state.Catalogue.RecipeFor("planks", &r.state.Inventory, nil)
	check(t, err)
	r.client.Craft(recipe, r.refused)
	r.Sees("Next: Make a workbench")
	r.Click("Guide")
	r.wantShown("The guide 1 of ", true)
	r.Advance(2 * cardTime)
	r.Press(ui.Escape, ui.Escape)
	r.wantShown("Make a workbench Press E", true) // the card has waited
	if !r.Heard(display.Chime) {
		t.Error("the lesson made no sound")
	}
	r.Advance(cardTime)
	r.wantShown("workbench", false)
}

func TestHungerComesFirstThenTheWayAndAnAsideNeverHidesIt(t *testing.T) {
	// A capital is a step of the way, a small letter an aside, and a plus says that it is done.
	for _, c := range []struct {
		guide, next, also string
		food              uint8
	}{
		{"A b C", "A", "", game.MaxFood},
		{"A+ b c D", "D", "b", game.MaxFood},
		{"A+ b C+ d+ e F g", "F", "e", game.MaxFood},
		{"A+ b C+ D", "D", "b", game.MaxFood},
		{"A+ b C+", "b", "", game.MaxFood},
		{"A+ b+", lastLesson.Title, "", game.MaxFood},
		{"A b", hungerLesson.Title, "", game.MaxFood / 3},
	} {
		p := &play{state: client.Game{Mode: game.Survival, Vitals: protocol.Vitals{Food: c.food}}}
		for word := range strings.FieldsSeq(c.guide) {
			lesson := protocol.Lesson{Title: word[:1], Aside: word[0] >= 'a', Done: len(word) > 1}
			p.journal.Guide = append(p.journal.Guide, lesson)
		}
		if next, also := p.nextLessons(); next.Title != c.next || also != c.also {
			t.Errorf("%s gives %q and %q", c.guide, next.Title, also)
		}
	}
}

func TestNoLessonSpeaksOfKeysOrClicksOnATouchScreen(t *testing.T) {
	keys := regexp.MustCompile(`[A-Z]{3}|[Cc]lick|[Pp]ress|[Hh]old a tap`)
	for _, l := range guide.Lessons {
		if text := touchWords.Replace(l.Text); keys.MatchString(text) {
			t.Error(text)
		}
	}
}
