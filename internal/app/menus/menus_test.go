package menus

import (
	"crypto/ed25519"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type desktop struct{ clipboard string }

func (d *desktop) Paste() string            { return d.clipboard }
func (d *desktop) Copy(text string)         { d.clipboard = text }
func (*desktop) KeyLabel(key ui.Key) string { return string(key) }
func (*desktop) Swing()                     {}
func (*desktop) Expect(*client.Client)      {}
func (*desktop) Sound(display.Sound)        {}

func (*desktop) Eye(self client.Self) [3]float64 {
	return [3]float64{self.Pos[0], self.Pos[1] + move.EyeHeight.Metres(), self.Pos[2]}
}

// rig is an app with a real server, whose player reads the screen and uses the keyboard.
type rig struct {
	*App
	desktop
	t *testing.T
}

func newRig(t *testing.T, first launch.Plan) *rig {
	r, rt, dir := &rig{t: t}, runtime.New(runtime.Config{}), t.TempDir()
	_, key, _ := ed25519.GenerateKey(nil)
	settings := prefs.Default()
	settings.View = 64
	r.App = New(t.Context(), Config{
		Window: &r.desktop, Prefs: settings, First: first,
		Launcher: launch.Launcher{Player: client.Config{Runtime: rt, Logger: slog.New(slog.DiscardHandler), Name: "ada", Key: key}},
		Files:    Files{Settings: dir + "/settings.toml", Recent: dir + "/recent.txt", Worlds: dir + "/worlds"},
	})
	t.Cleanup(func() {
		if err := errors.Join(r.Close(), rt.Close()); err != nil {
			t.Error(err)
		}
	})
	return r
}

func (r *rig) words() string {
	r.Update()
	return strings.Join(r.Draw(display.Frame{Width: 1280, Height: 720, Terrain: true}).Words, " ")
}

// until draws frames, at a display's pace, until something is so.
func (r *rig) until(what string, so func() bool) {
	r.t.Helper()
	frames := time.NewTicker(10 * time.Millisecond)
	defer frames.Stop()
	for range 6000 {
		r.words()
		if so() {
			return
		}
		<-frames.C
	}
	r.t.Fatalf("never %s; the screen says: %s", what, r.words())
}

func (r *rig) sees(text string) {
	r.t.Helper()
	r.until("saw "+text, func() bool { return strings.Contains(r.words(), text) })
}

func (r *rig) press(keys ...ui.Key) {
	for _, key := range keys {
		r.words()
		r.Handle(ui.Event{Kind: ui.Press, Key: key})
		r.Handle(ui.Event{Kind: ui.Release, Key: key})
	}
}

func (r *rig) choose(control string) {
	r.words()
	r.UI.Focus(control)
	r.press(ui.Enter)
}

func (r *rig) write(text string) {
	for _, char := range text {
		r.Handle(ui.Event{Kind: ui.Typed, Char: char})
	}
}

func (r *rig) playing() {
	r.until("played", func() bool { return r.Captures() && r.Client().Stats().PendingCells == 0 })
}

func TestWorldIsMadePausedRenamedAndDeletedOnlyAfterAsking(t *testing.T) {
	r := newRig(t, nil)
	r.choose("Play")
	r.sees("no worlds yet")
	r.choose("New world")
	r.clipboard = "Мой κόσμος é"
	r.Handle(ui.Event{Kind: ui.Press, Key: "V", Char: 'v', Control: true})
	r.press(ui.Tab)
	r.write("far away")
	r.choose("Survival")
	r.choose("Create and play")
	r.playing()
	if r.Client().Game().Mode != game.Survival {
		t.Error("it is not in survival")
	}
	r.press(ui.Escape)
	r.sees("Paused")
	r.press(ui.Escape)
	r.until("resumed", func() bool { return !r.Client().Paused() })
	r.press(ui.Escape)
	r.choose("Save and quit to the main menu")
	r.choose("Play")
	r.sees("Мой κόσμος é")
	r.sees("seed far away")
	worlds, _ := launch.ListWorlds(r.config.Files.Worlds)
	r.choose("Rename " + worlds[0].Dir)
	r.write("Home")
	r.press(ui.Enter)
	r.sees("Home")
	r.choose("Delete " + worlds[0].Dir)
	r.sees("gone for good")
	r.press(ui.Enter)
	if !strings.Contains(r.words(), "Home") {
		t.Error("a stray Enter deleted the world")
	}
	r.choose("Delete " + worlds[0].Dir)
	r.choose("Delete")
	r.sees("no worlds yet")
}

func TestFailureToJoinIsInWords(t *testing.T) {
	r := newRig(t, nil)
	r.choose("Join a game")
	for address, want := range map[string]string{"127.0.0.1:1": "nothing is listening", "two words": "is not an address", "abc@127.0.0.1": "not a whole invite"} {
		r.UI.Focus("address")
		r.Handle(ui.Event{Kind: ui.Press, Key: "A", Char: 'a', Control: true})
		r.write(address)
		r.press(ui.Enter)
		r.sees(want)
		r.press(ui.Escape)
	}
}

func flat(t *testing.T, mode string) launch.Plan {
	return launch.Solo{World: t.TempDir(), NewWorld: launch.NewWorld{Recipe: terrain.Recipe{Generator: "flat"}, Mode: mode}}
}

func TestPaletteIsSearchedAndPlacingIsUndone(t *testing.T) {
	r := newRig(t, flat(t, "creative"))
	r.playing()
	r.press("E")
	r.write("Wool red")
	r.press(ui.Enter)
	r.until("held it", func() bool { return r.Client().Game().Inventory[0].Item == "red_wool" })
	r.MoveMouse(0, 45/0.12)
	for _, step := range []struct {
		key   ui.Key
		block string
	}{{ui.MouseRight, "red_wool"}, {"Z", "air"}, {"Y", "red_wool"}} {
		r.press(step.key)
		r.until("had "+step.block, func() bool { return r.Client().BlockAt(terrain.BlockPos{Z: -2}).String() == step.block })
	}
}

func TestChatCompletesCommandsAndRemembersLines(t *testing.T) {
	r := newRig(t, flat(t, "survival"))
	r.playing()
	r.sees("for wood")
	r.until("knew who was there", func() bool { return len(r.Client().Online()) == 1 })
	r.press("Slash")
	for _, start := range []string{"giv", "a", "iron_pi"} {
		r.write(start)
		r.press(ui.Tab)
	}
	r.press(ui.Enter, "T", ui.ArrowUp, ui.Enter)
	r.until("had two", func() bool { return game.Count(new(r.Client().Game().Inventory)[:], "iron_pickaxe") == 2 })
}

func TestReboundKeyIsSavedAndWalks(t *testing.T) {
	r := newRig(t, flat(t, "creative"))
	r.playing()
	r.press(ui.Escape)
	r.choose("Settings")
	r.choose("Keys")
	r.choose(prefs.Forward.String())
	r.press("K", ui.Escape, ui.Escape)
	r.until("resumed", func() bool { return r.Captures() && !r.Client().Paused() })
	r.Handle(ui.Event{Kind: ui.Press, Key: "K"})
	r.until("walked", func() bool { return r.Client().Self().Pos[2] < 0 })
	r.until("saved", func() bool {
		saved, _ := prefs.Load(r.config.Files.Settings)
		return saved.Keys[prefs.Forward] == "K"
	})
}
