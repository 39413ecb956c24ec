package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestWandSelectsFillsCopiesPastesAndUndoesAndAPasteOutlastsAKill(t *testing.T) {
	display(t)
	ownFiles(t, "")
	dir, identity := t.TempDir(), filepath.Join(t.TempDir(), "ada.key")
	srv, address := serve(t, dir, "--generator", "flat")
	// A bot equips her, so that the window starts with the wand in her hand.
	ada := join(t, address, "ada", "--identity", identity)
	ada.do(`"cmd":"conjure","slot":0,"item":"wand"`)
	ada.do(`"cmd":"conjure","slot":1,"item":"brick"`)
	ada.kill()
	srv.awaitLog("event=left")
	srv.expect("grant ada fill", "ok")
	watcher := join(t, address, "watcher")
	window := start(t, "terrace", "join", address, "--name", "ada", "--identity", identity,
		"--view", "64", "--size", "640x400", "--look", "0,-45")
	window.awaitLog("the world is on screen")

	// The block of ground that she looks at is selected, lifted, widened and filled from the panel.
	xdotool(t, "click 1 click 3 key Prior key ctrl+Right key b key Tab key Return")
	watcher.awaitBlock("0,0,-2", "brick")
	watcher.awaitBlock("1,0,-2", "brick")

	// Until the copy has come, a right click only sets a corner.
	xdotool(t, "key ctrl+c key ctrl+v")
	for !strings.Contains(srv.logged(), `text="paste `) {
		xdotool(t, "click 3")
		watcher.line()
	}
	watcher.awaitBlock("-1,0,-3", "brick")
	xdotool(t, "key z")
	watcher.awaitBlock("-1,0,-3", "air")

	// A paste is logged when it is answered.
	for strings.Count(srv.logged(), `text="paste `) < 2 {
		xdotool(t, "key ctrl+v key Prior click 3")
		watcher.line()
	}
	srv.kill()
	srv, _ = serve(t, dir)
	srv.expect("getblock 0 1 -3", "ok brick")
	srv.expect("getblock -1 0 -3", "ok air")
	if who := srv.ask("who 0 1 -3"); !strings.HasPrefix(who, "ok ada changed air to brick") {
		t.Errorf("who says %q", who)
	}
}
