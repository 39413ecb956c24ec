package hud

import (
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/server"
)

// owner is the [Host] of a rig's world.
type owner struct {
	server *server.Server
	asked  atomic.Int32
}

func (*owner) ShowOpening() {}

func (*owner) ShowDifficulty() {}

func (o *owner) Pause(on bool) {
	o.asked.Add(1)
	command := "resume"
	if on {
		command = "pause"
	}
	_, _ = o.server.Execute(command) // the test sees any failure in the client
}

func (r *rig) own() *owner {
	o := &owner{server: r.server}
	r.config.Host = o
	return o
}

func TestMenuPausesTheOwnWorldUntilSomebodyJoins(t *testing.T) {
	r := newRig(t, game.Creative)
	r.own()
	r.Press(ui.Escape)
	r.Sees("Paused")
	r.join(client.Config{Name: "bob"})
	r.Sees("The game goes on")
}

func TestMenuLeavesAPauseByCommandAlone(t *testing.T) {
	r := newRig(t, game.Creative)
	host := r.own()
	r.console("pause")
	r.Sees("The world is paused")
	r.Press(ui.Escape, ui.Escape)
	r.wantShown("The world is paused", true)
	r.deck.Close() // waits for any call of the host
	if host.asked.Load() != 0 {
		t.Error("the menu paused or resumed the world")
	}
}

func TestGuestsMenuOffersOnlyWhatAGuestCanDo(t *testing.T) {
	r := newRig(t, game.Creative)
	r.Press(ui.Escape)
	r.wantShown("Open to other players", false)
	r.Click("Settings")
	r.wantShown("You are ada.", true)
	r.Press(ui.Escape)
	r.Click("Leave the game", "Quit Terrace")
	if !r.left || !r.deck.Done() {
		t.Errorf("leaving is %v, and quitting %v", r.left, r.deck.Done())
	}
}

func TestEscapeOpensTheMenuWhateverItsKeyIs(t *testing.T) {
	r := newRig(t, game.Creative)
	r.prefs.Keys.Bind(prefs.Menu, "P")
	r.Press(ui.Escape)
	r.wantShown("Resume", true)
}

func TestDeathClosesOtherScreensAndIgnoresHastyClicks(t *testing.T) {
	r := newRig(t, game.Survival)
	r.Press("E")
	r.console("tp ada 0.5 30 0.5")
	r.Sees("You died")
	r.Click("Quit to the main menu")
	if r.left || r.Has("Respawn") {
		t.Error("the buttons work at once")
	}
	r.Advance(deathPause + 1)
	r.Click("Respawn")
	r.Until("lived again", r.deck.Captures)
}

func TestNeedsNoServerStoreOrWindowInABrowser(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", ".")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	packages, err := list.Output()
	check(t, err)
	for _, unwanted := range []string{"terrace/server", "app/launch", "storage/store", "go-gl/gl"} {
		if strings.Contains(string(packages), unwanted) {
			t.Errorf("it depends on %s", unwanted)
		}
	}
}
