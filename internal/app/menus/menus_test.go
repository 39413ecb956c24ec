package menus

import (
	"crypto/ed25519"
	"errors"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/hud"
	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/net/identity"
	"terrace.example/terrace/internal/testkit/headless"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// rig is an app with real servers, whose player reads the screen and uses the keyboard and the mouse.
type rig struct {
	*headless.Window
	app *App
	t   *testing.T
}

// newRig fills in a configuration's window, clock, player, settings and files.
func newRig(t *testing.T, config Config) *rig {
	r, rt, dir := &rig{Window: headless.New(t), t: t}, runtime.New(runtime.Config{}), t.TempDir()
	_, key, err := ed25519.GenerateKey(nil)
	check(t, err)
	config.Window, config.Now = r.Window, r.Now
	config.Launcher.Player = client.Config{
		Runtime: rt, Logger: slog.New(slog.DiscardHandler), Name: "ada", Key: key, Trust: config.Launcher.Player.Trust,
	}
	config.Prefs = prefs.Default()
	config.Prefs.View = 64
	config.Files = Files{
		dir + "/settings.toml", dir + "/recent.txt", dir + "/worlds", dir + "/screenshots", dir + "/builds",
		dir + "/maps",
	}
	r.app = New(t.Context(), config)
	r.Show(r.app, r.app.UI)
	t.Cleanup(func() {
		if r.app != nil {
			check(t, r.close())
		}
		check(t, rt.Close())
	})
	return r
}

// close returns what the program would exit with.
func (r *rig) close() error {
	app := r.app
	r.app = nil
	return app.Close()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (r *rig) playing() {
	r.t.Helper()
	r.Until("played", func() bool { return r.app.Captures() && r.app.Client().Stats().PendingCells == 0 })
}

// replace types over the text of a field.
func (r *rig) replace(field, text string) {
	r.app.UI.Focus(field)
	r.app.Handle(ui.Event{Kind: ui.Press, Key: "A", Char: 'a', Control: true})
	r.Write(text)
}

// deafAddress returns an address on loopback that refuses connections. It is the near end of a connection that the
// test holds open, so nothing else can be listening there.
func deafAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	conn, err := net.Dial("tcp", listener.Addr().String())
	check(t, err)
	t.Cleanup(func() { check(t, errors.Join(conn.Close(), listener.Close())) })
	return conn.LocalAddr().String()
}

// serve starts somebody else's server, on loopback.
func serve(t *testing.T) *server.Server {
	rt := runtime.New(runtime.Config{})
	s, err := server.Start(server.Config{Runtime: rt, World: t.TempDir(), Recipe: terrain.Recipe{Generator: "flat"}})
	check(t, err)
	t.Cleanup(func() { check(t, errors.Join(s.Close(), rt.Close())) })
	return s
}

func TestWorldIsMadePausedRenamedAndDeletedOnlyAfterAsking(t *testing.T) {
	r := newRig(t, Config{})
	r.Choose("Play")
	r.Sees("no worlds yet")
	r.Choose("New world")
	r.Clipboard = "Мой κόσμος é"
	r.app.Handle(ui.Event{Kind: ui.Press, Key: "V", Char: 'v', Control: true})
	r.Press(ui.Tab)
	r.Write("far away")
	r.Choose("Survival")
	r.Choose("Create and play")
	r.playing()
	if r.app.Client().Game().Mode != game.Survival {
		t.Error("it is not in survival")
	}
	r.Press(ui.Escape)
	r.Sees("Paused")
	r.Press(ui.Escape)
	r.Until("resumed", func() bool { return !r.app.Client().Paused() })
	r.Press(ui.Escape)
	r.Choose("Save and quit to the main menu")
	r.Choose("Play")
	r.Sees("Мой κόσμος é")
	r.Sees("seed far away")
	worlds, _ := launch.ListWorlds(r.app.config.Files.Worlds)
	r.Choose("Rename " + worlds[0].Dir)
	r.Write("Home")
	r.Press(ui.Enter)
	r.Sees("Home")
	r.Choose("Delete " + worlds[0].Dir)
	r.Sees("gone for good")
	r.Press(ui.Enter)
	if !strings.Contains(r.Frame(), "Home") {
		t.Error("a stray Enter deleted the world")
	}
	r.Choose("Delete " + worlds[0].Dir)
	r.Choose("Delete")
	r.Sees("no worlds yet")
}

func TestFailureToJoinIsInWords(t *testing.T) {
	r := newRig(t, Config{})
	r.Choose("Join a game")
	for address, want := range map[string]string{
		deafAddress(t):  "nothing is listening",
		"two words":     "is not an address",
		"abc@127.0.0.1": "not a whole invite",
	} {
		r.replace("address", address)
		r.Press(ui.Enter)
		r.Sees(want)
		r.Press(ui.Escape)
	}
}

func flat(t *testing.T, mode string) launch.Plan {
	made := launch.NewWorld{Recipe: terrain.Recipe{Generator: "flat"}, Mode: mode}
	return launch.Solo{World: t.TempDir(), NewWorld: made}
}

func TestPaletteIsSearchedAndPlacingIsUndone(t *testing.T) {
	r := newRig(t, Config{First: flat(t, "creative")})
	r.playing()
	r.Press("E")
	r.Write("Wool red")
	r.Press(ui.Enter)
	r.Until("held it", func() bool { return r.app.Client().Game().Inventory[0].Item == "red_wool" })
	r.app.MoveMouse(0, 375) // 45° down
	for _, step := range []struct {
		key   ui.Key
		block string
	}{{ui.MouseRight, "red_wool"}, {"Z", "air"}, {"Y", "red_wool"}} {
		r.Press(step.key)
		at := terrain.BlockPos{Z: -2}
		r.Until("had "+step.block, func() bool { return r.app.Client().BlockAt(at).String() == step.block })
	}
}

func TestChatCompletesCommandsAndRemembersLines(t *testing.T) {
	r := newRig(t, Config{First: flat(t, "survival")})
	r.playing()
	r.Sees("for wood")
	r.Until("knew who was there", func() bool { return len(r.app.Client().Online()) == 1 })
	r.Press("Slash")
	for _, start := range []string{"giv", "a", "iron_pi"} {
		r.Write(start)
		r.Press(ui.Tab)
	}
	r.Press(ui.Enter, "T", ui.ArrowUp, ui.Enter)
	r.Until("had two", func() bool { return game.Count(new(r.app.Client().Game().Inventory)[:], "iron_pickaxe") == 2 })
}

func TestReboundKeyIsSavedAndWalks(t *testing.T) {
	r := newRig(t, Config{First: flat(t, "creative")})
	r.playing()
	r.Press(ui.Escape)
	r.Choose("Settings")
	r.Choose("Keys")
	r.Choose(prefs.Forward.String())
	r.Press("K", ui.Escape, ui.Escape)
	r.Until("resumed", func() bool { return r.app.Captures() && !r.app.Client().Paused() })
	r.app.Handle(ui.Event{Kind: ui.Press, Key: "K"})
	r.Until("walked", func() bool { return r.app.Client().Self().Pos[2] < 0 })
	r.Until("saved", func() bool {
		saved, _ := prefs.Load(r.app.config.Files.Settings)
		return saved.Keys[prefs.Forward] == "K"
	})
}

func TestJoinedServerIsRememberedUnderTheChosenNameAndForgotten(t *testing.T) {
	host, r := serve(t), newRig(t, Config{})
	address := host.Addr().String()
	r.Click("Join a game")
	r.replace("address", address)
	r.replace("your name", "not a name")
	r.Sees("Use only letters")
	if r.Has("Join") {
		t.Error("it would join with an impossible name")
	}
	r.replace("your name", "grace")
	r.Click("Join")
	r.playing()
	if players := host.Players(); len(players) != 1 || players[0].Name != "grace" {
		t.Errorf("the server has %+v", players)
	}
	r.Press(ui.Escape)
	r.Click("Leave the game")
	r.Sees("Playing as grace")
	r.Click("Join a game")
	r.Sees("Forget")
	r.Click("Forget " + address)
	r.Sees("will be listed here")
}

func TestKickedPlayerIsToldWhyAndCanTryAgain(t *testing.T) {
	host := serve(t)
	r := newRig(t, Config{First: launch.Remote{Address: host.Addr().String()}})
	r.playing()
	_, err := host.Execute("kick ada for testing")
	check(t, err)
	r.Sees("The game has ended")
	r.Sees("for testing")
	r.Click("Try again")
	r.playing()
}

func TestChangedKeyIsAcceptedOnlyOnPurpose(t *testing.T) {
	var config Config
	config.First = launch.Remote{Address: serve(t).Addr().String()}
	config.Launcher.Player.Trust = func(address string, _ net.Addr, _ ed25519.PublicKey) error {
		return &identity.ChangedError{Address: address, Known: "old-key", Offered: "new-key"}
	}
	r := newRig(t, config)
	r.Sees("This server's key has changed")
	r.Sees("Known key:  old-key New key:  new-key")
	r.Press(ui.Enter)
	if !r.Shows("Playing as") {
		t.Errorf("Enter did not go back; the screen says: %s", r.Frame())
	}
}

func TestFailureEndsTheProgramOnlyIfNobodyIsThere(t *testing.T) {
	nowhere := launch.Remote{Address: "two words"}
	picture := newRig(t, Config{First: nowhere, Shot: hud.Shot{Unattended: true}})
	picture.Until("ended", picture.app.Done)
	if err := picture.close(); err == nil {
		t.Error("a picture that failed exits with success")
	}
	for _, attended := range []bool{false, true} {
		r := newRig(t, Config{First: nowhere})
		r.Sees("could not be joined")
		if attended {
			r.app.MoveMouse(1, 1)
		}
		r.Advance(unattendedWait + 1)
		r.Frame()
		if r.app.Done() == attended {
			t.Errorf("with somebody there (%v), ending is %v", attended, r.app.Done())
		}
		if err := r.close(); err == nil {
			t.Error("the failure on screen is not the exit status")
		}
	}
}

func TestCancelledWorldClosesBeforeItOpensAgain(t *testing.T) {
	plan := flat(t, "creative")
	r := newRig(t, Config{First: plan})
	r.Hold(ui.Escape) // before any frame, so the start cannot have finished
	if !r.Shows("Playing as") {
		t.Errorf("the screen says: %s", r.Frame())
	}
	r.app.start(plan)
	r.playing()
}

func TestStopCommandEndsAProgramThatWasStartedForOneWorld(t *testing.T) {
	r := newRig(t, Config{First: flat(t, "creative")})
	r.playing()
	r.Write("/stop")
	r.Press(ui.Enter)
	r.Until("ended", r.app.Done)
}

func TestInviteIsCopiedAndARelayThatIsDownIsExplained(t *testing.T) {
	r := newRig(t, Config{First: flat(t, "creative")})
	r.playing()
	r.Press(ui.Escape)
	r.Click("Open to other players")
	if r.Has("Get an invite") {
		t.Error("an invite is offered with no relay")
	}
	address := deafAddress(t)
	r.replace("relay", address)
	r.Click("Get an invite")
	r.Sees("Still trying.")
	r.Click("Copy invite")
	if !strings.HasSuffix(r.Clipboard, "@"+address) || r.app.Prefs.Relay != address {
		t.Errorf("the relay is %q, and the invite %q", r.app.Prefs.Relay, r.Clipboard)
	}
}

func TestPartyNeedsANameAndSomewhereToLook(t *testing.T) {
	r := newRig(t, Config{})
	r.Click("Start or join a party")
	for _, step := range []struct {
		what  string
		do    func()
		ready bool
	}{
		{"nothing", func() {}, false},
		{"a name", func() { r.Write("picnic") }, true},
		{"turning the network off", func() { r.Click("Look for friends on this network") }, false},
		{"a friend's address", func() { r.replace("peer", "friend:7878") }, true},
	} {
		step.do()
		if r.Has("Meet") != step.ready {
			t.Errorf("after %s, being ready should be %v", step.what, step.ready)
		}
	}
}

func TestProblemsWithTheSettingsAreShownBeforeTheMenu(t *testing.T) {
	r := newRig(t, Config{Problems: []error{errors.New("line 3 is odd")}})
	r.Sees("Line 3 is odd.")
	r.Press(ui.Enter)
	r.Click("Settings")
	r.replace("your name", "grace")
	r.Click("Done")
	r.Sees("Playing as grace")
	r.Click("Quit")
	if !r.app.Done() {
		t.Error("it did not quit")
	}
}

func TestScreenshotGoesInAFolderOfItsOwnNamedForTheTime(t *testing.T) {
	r := newRig(t, Config{})
	r.app.KeepPicture(func(path string) error { return os.WriteFile(path, nil, 0o600) })
	r.Sees("Saved")
	_, err := os.Stat(filepath.Join(r.app.config.Files.Screenshots, "2030-01-01_00.00.00.000.png"))
	check(t, err)
}
