package hud

import (
	"fmt"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func TestKeyThatOpensChatIsNotTypedIntoIt(t *testing.T) {
	r := newRig(t, game.Creative)
	r.Hold("T")
	r.Write("thello")
	r.Press(ui.Enter)
	r.Sees("ada: hello")
	if r.Heard(display.Chime) {
		t.Error("the player's own line chimed")
	}
}

func TestAnothersLineChimesFadesAndStaysInTheHistory(t *testing.T) {
	r := newRig(t, game.Creative)
	r.guest().Say("over here", nil)
	r.Sees("bob: over here")
	r.Until("chimed", func() bool { return r.Heard(display.Chime) })
	r.Advance(chatStays + 1)
	r.wantShown("over here", false)
	r.Press("T")
	r.wantShown("over here", true)
}

func TestHistoryIsBoundedAndScrollsToItsOldestLine(t *testing.T) {
	r := newRig(t, game.Creative)
	for i := range 2 * chatKept {
		r.chat.Add(protocol.Chat{Text: fmt.Sprintf("<%d>", i)})
	}
	r.Press("T")
	r.wantShown(fmt.Sprintf("<%d>", 2*chatKept-1), true)
	r.Press(ui.PageUp)
	r.wantShown(fmt.Sprintf("<%d>", 2*chatKept-1), false)
	r.deck.Handle(ui.Event{Kind: ui.Wheel, Notches: 1000})
	r.wantShown(fmt.Sprintf("<%d>", chatKept+5), true)
	r.wantShown(fmt.Sprintf("<%d>", chatKept-1), false)
}

func TestRecallComesBackToTheDraft(t *testing.T) {
	r := newRig(t, game.Creative)
	r.chat.sent = []string{"first line", "second line"}
	r.Press("T")
	r.Write("a draft")
	r.Press(ui.ArrowUp, ui.ArrowUp, ui.ArrowUp)
	r.wantShown("first line", true)
	r.Press(ui.ArrowDown, ui.ArrowDown)
	r.wantShown("a draft", true)
}

func TestTabOffersWhatCanBeLocatedToLocateAlone(t *testing.T) {
	r := newRigOn(t, game.Creative, t.TempDir(), terrain.Recipe{Seed: "42", Version: 2})
	r.Until("knew the commands", func() bool { return len(r.client.Commands()) > 0 })
	for typed, want := range map[string]string{"/locate jung": "/locate jungle ", "/summon jung": "/summon jung"} {
		line := &typing{play: r.play}
		line.field.Set(typed)
		line.complete()
		if got := line.field.String(); got != want {
			t.Errorf("%q and a tab give %q, want %q", typed, got, want)
		}
	}
}

func TestTabCompletesEachKindOfWord(t *testing.T) {
	r := newRig(t, game.Creative)
	r.lookDown()
	r.Until("knew the commands", func() bool { return len(r.client.Commands()) > 0 })
	for _, c := range []struct {
		line string
		tabs int
		want string
	}{
		{"hello A", 1, "hello ada "},
		{"/setb", 4, "/setblock 0 -1 -2 "},
		{"/setblock 1 2 3 ai", 1, "/setblock 1 2 3 air "},
		{"/grant ada fl", 1, "/grant ada fly "},
		{"/give ada gold_", 1, "/give ada gold_block"},
		{"/give ada gold_", 2, "/give ada gold_block_slab"},
		{"/give ada gold_i", 1, "/give ada gold_ingot "},
		{"/nonsense x", 1, "/nonsense x"},
	} {
		line := &typing{play: r.play}
		line.field.Set(c.line)
		for range c.tabs {
			line.complete()
		}
		if got := line.field.String(); got != c.want {
			t.Errorf("%q and %d tabs give %q, want %q", c.line, c.tabs, got, c.want)
		}
	}
	r.Write("/area d")
	r.wantShown("/area doors AREA open|closed Tab: doors", true)
	r.wantShown("/area add", false)
}

func TestAnswersAreSentencesAndPrivateLinesAreMarked(t *testing.T) {
	r := newRig(t, game.Creative)
	bob := r.guest()
	r.client.Say("/list", nil)
	r.Sees("• bob")
	r.wantShown("2 players online:", true)
	r.wantShown("ok ", false)
	bob.Say("/msg ada psst", nil)
	r.Sees("bob to ada, in private: psst")
}

func TestFarFriendIsOnTheMapWithTheirDistance(t *testing.T) {
	r := newRig(t, game.Creative)
	r.guest()
	r.console("tp bob 0 0 -30000")
	r.Press("M")
	r.Sees("bob  30 km")
}
