package screen

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/testkit/headless"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/terrain"
)

// rig is a deck with one screen, which has one button.
type rig struct {
	*headless.Window
	deck *Deck
}

func newRig(t *testing.T, config Config) rig {
	w := headless.New(t)
	config.Window, config.Now = w, w.Now
	config.Logger = slog.New(slog.DiscardHandler)
	config.Prefs = prefs.Default()
	if config.SavePrefs == nil {
		config.SavePrefs = func(_, _ prefs.Prefs) error { return nil }
	}
	d := New(t.Context(), config)
	t.Cleanup(d.Close)
	d.Push(&Screen{Focus: "Settings", Draw: func() {
		if d.UI.Button(ui.Rect{W: 100, H: ui.Line}, "Settings", ui.Plain) {
			d.ShowSettings(func(ui.Rect) {})
		}
	}})
	w.Show(d, d.UI)
	return rig{w, d}
}

func TestScreensCloseFromTheTopAndHandTheFocusDown(t *testing.T) {
	r, closed := newRig(t, Config{}), ""
	for _, name := range []string{"a", "b", "c"} {
		r.deck.Push(&Screen{Focus: name, Leave: func() { closed += name }})
	}
	r.deck.Pop()
	focused := r.deck.UI.Focused("b")
	r.deck.Clear()
	if !focused || closed != "cba" || r.deck.Top() != nil {
		t.Errorf("they closed in the order %s; the focus was handed down: %v", closed, focused)
	}
}

func TestFramesGoOnDuringASaveAndTheLastChangeIsSavedOnClosing(t *testing.T) {
	var saves [][2]int
	disk := make(chan struct{})
	r := newRig(t, Config{SavePrefs: func(before, after prefs.Prefs) error {
		<-disk
		saves = append(saves, [2]int{before.Volume, after.Volume})
		return nil
	}})
	first := r.deck.Prefs.Volume
	for volume := range 4 {
		r.deck.Prefs.Volume = volume
		r.Frame()
	}
	close(disk)
	r.deck.Close()
	if want := [][2]int{{first, 0}, {0, 3}}; !slices.Equal(saves, want) {
		t.Errorf("the saves were %v, want %v", saves, want)
	}
}

func TestFailureToSaveIsShownForAWhile(t *testing.T) {
	r := newRig(t, Config{SavePrefs: func(_, _ prefs.Prefs) error { return errors.New("the disk is full") }})
	r.Press("F11")
	r.Sees("The disk is full.")
	r.Advance(warnTime)
	if r.Shows("The disk is full.") {
		t.Error("it is still shown")
	}
}

func TestOneScreenshotIsSavedAtATime(t *testing.T) {
	r := newRig(t, Config{PicturePath: func() (string, error) { return "a.png", nil }})
	disk := make(chan error)
	r.Press("F2")
	asked := r.deck.WantsPicture()
	r.deck.KeepPicture(func(string) error { return <-disk })
	r.Press("F2")
	during := r.deck.WantsPicture()
	disk <- nil
	r.Sees("Saved a.png")
	if after := r.deck.WantsPicture(); !asked || during || !after {
		t.Errorf("it wants a picture: %v at first, %v during the save, and %v after", asked, during, after)
	}
}

func TestKeyThatWritesIsLeftToAScreensFields(t *testing.T) {
	r := newRig(t, Config{})
	r.deck.Prefs.Keys.Bind(prefs.Screenshot, "P")
	r.Press("P")
	if r.deck.WantsPicture() {
		t.Error("typing a P took a screenshot")
	}
}

func TestSettingsTakeEffectAtOnceAndATabIsResetOnlyAfterAsking(t *testing.T) {
	r := newRig(t, Config{})
	r.deck.Prefs.Name, r.deck.Prefs.FieldOfView = "ada", 72 // between two stops
	r.Click("Settings")
	r.slide("Volume", -1)
	r.Click("Picture", "Vsync")
	for _, slider := range []string{"View distance", "Quality", "Render scale", "Brightness", "Frame limit"} {
		r.slide(slider, 1)
	}
	r.Click("Reset these")
	r.Press(ui.Enter)
	p := r.deck.Prefs
	chosen := display.Settings{Volume: 0.65, Quality: display.Low, Scale: 0.3, Brightness: 0.55, FrameLimit: 30}
	if r.deck.Settings() != chosen || p.View != 8192 || p.FieldOfView != 72 {
		t.Errorf("the settings are %+v", p)
	}
	r.Click("Reset these", "Reset")
	want := prefs.Default()
	want.Name, want.Volume, want.FieldOfView = "ada", 65, 72
	if r.deck.Prefs != want {
		t.Errorf("after a reset of the picture the settings are %+v", r.deck.Prefs)
	}
	r.Click("General", "Reset these", "Reset")
	want = prefs.Default()
	want.Name = "ada"
	if r.deck.Prefs != want {
		t.Errorf("after both resets the settings are %+v", r.deck.Prefs)
	}
}

// slide moves a slider by some stops, to the right if they are positive.
func (r rig) slide(slider string, stops int) {
	r.deck.UI.Focus(slider)
	for range stops {
		r.Press(ui.ArrowRight)
	}
	for range -stops {
		r.Press(ui.ArrowLeft)
	}
}

func TestDriverChoosesOnlyWhatThePlayerHasNot(t *testing.T) {
	r := newRig(t, Config{})
	r.Suits = display.Preset{Quality: display.High, Detail: 16}
	got := func() display.Preset {
		return display.Preset{Quality: r.deck.Settings().Quality, Detail: r.deck.View().Detail}
	}
	r.Click("Settings", "Picture")
	if got() != r.Suits || !r.Shows("high quality and detail 16") {
		t.Errorf("a new player gets %+v, and the screen says: %s", got(), r.Frame())
	}
	r.slide("Quality", 2)
	r.slide("Detail of far terrain", 1)
	if got() != (display.Preset{Quality: display.Medium, Detail: 8}) {
		t.Errorf("the player's choice gives %+v", got())
	}
}

func TestViewSlidesToTheFarthestThereIs(t *testing.T) {
	r := newRig(t, Config{})
	r.Click("Settings", "Picture")
	r.slide("View distance", 20)
	if r.deck.Prefs.View != terrain.MaxView || !r.Shows(fmt.Sprint(terrain.MaxView/1024, " km")) {
		t.Errorf("the view is %d, and the screen says: %s", r.deck.Prefs.View, r.Frame())
	}
}

func TestKeyThatTheSystemLacksIsUnboundWithAWarningButStaysInTheFile(t *testing.T) {
	saves := 0
	r := newRig(t, Config{SavePrefs: func(_, _ prefs.Prefs) error {
		saves++
		return nil
	}})
	r.Lacks = []ui.Key{"F", "F5"}
	r.Sees("no key “F”, so “Fly” is unbound")
	r.Sees("no key “F5”, so “Third person” is unbound")
	r.Click("Settings", "Keys")
	r.Sees("(no key)")
	r.deck.Close()
	if keys := r.deck.Prefs.Keys; keys[prefs.Fly] != "" || keys[prefs.Jump] != ui.Space || saves > 0 {
		t.Errorf("the keys are %q, after %d saves", keys, saves)
	}
}

func TestBindingATakenKeySwapsTheTwoAndEscapeGivesUp(t *testing.T) {
	r := newRig(t, Config{})
	r.Click("Settings", "Keys", prefs.Forward.String())
	r.Press(ui.Escape)
	if r.deck.Prefs != prefs.Default() || !r.Shows("Reset all keys") {
		t.Error("Esc did more than give up")
	}
	r.Click(prefs.Forward.String())
	r.Press("S")
	if keys := r.deck.Prefs.Keys; keys[prefs.Forward] != "S" || keys[prefs.Back] != "W" || !r.Shows("now on W") {
		t.Errorf("the keys are %v, and the screen says: %s", keys, r.Frame())
	}
	r.Click("Reset all keys", "Reset")
	if r.deck.Prefs != prefs.Default() {
		t.Error("the keys were not reset")
	}
}

func TestErrorsBecomePrintableSentences(t *testing.T) {
	got := Sentence(errors.Join(errors.New("école is shut"), errors.New("did you mean\x1b it?")))
	if !strings.HasPrefix(got, "École is shut.\nDid you mean") || !strings.HasSuffix(got, "it?") ||
		strings.Contains(got, "\x1b") {
		t.Errorf("got %q", got)
	}
}
