package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"terrace.example/terrace/internal/view/desktop"
)

// ownFiles gives a test a player's folder of its own, with some settings.
func ownFiles(t *testing.T, settings string) {
	home := t.TempDir()
	t.Setenv("XDG_DATA_HOME", home)
	t.Setenv("XDG_CONFIG_HOME", home)
	t.Setenv("LIBGL_ALWAYS_SOFTWARE", "1")
	dir := filepath.Join(home, "terrace")
	check(t, os.Mkdir(dir, 0o700))
	check(t, os.WriteFile(filepath.Join(dir, "settings.toml"), []byte(settings), 0o600))
}

func playFlat(t *testing.T, dir string, flags ...string) *process {
	args := append([]string{"play", "--world", dir, "--generator", "flat", "--view", "64"}, flags...)
	return start(t, "terrace", args...)
}

func (p *process) terminate() {
	check(p.t, p.cmd.Process.Signal(syscall.SIGTERM))
	p.finish()
}

func TestFlagWinsOverASettingAndThatOverTheDriver(t *testing.T) {
	display(t)
	for _, c := range []struct{ settings, flags, want string }{
		{"", "", "low"},
		{`quality = "medium"`, "", "medium"},
		{`quality = "medium"`, "--quality high", "high"},
		{`quality = "medium"`, "--screenshot " + filepath.Join(t.TempDir(), "a.png"), "high"},
	} {
		ownFiles(t, c.settings)
		window := playFlat(t, t.TempDir(), append(strings.Fields(c.flags), "--size", "160x120")...)
		driver, quality := window.awaitLog("the graphics driver"), window.awaitLog("drawing quality=")
		if quality != c.want || !strings.Contains(driver, "auto_detail=8") {
			t.Errorf("%+v gives the quality %s, on%s", c, quality, driver)
		}
		window.kill()
	}
}

func TestKeyThatTheSystemLacksIsAWarning(t *testing.T) {
	display(t)
	ownFiles(t, "[keys]\nfly = \"World 2\"\n")
	window := playFlat(t, t.TempDir(), "--size", "160x120")
	window.awaitLog("this system has no key “World 2”")
	window.awaitLog("the world is on screen") // the hint has named the key by now
	window.terminate()
}

func TestFirstWindowFitsTheScreenAndTheNextIsWhereItWasLeft(t *testing.T) {
	display(t)
	ownFiles(t, "")
	open := func(want string) (window *process, id string) {
		window = start(t, "terrace")
		window.awaitLog("drawing quality=")
		id = strings.TrimSpace(start(t, "xdotool", "search", "--name", "^Terrace$").finish())
		geometry := strings.Fields(start(t, "xdotool", "getwindowgeometry", "--shell", id).finish())
		if got := strings.Join(geometry[1:5], " "); got != want {
			t.Errorf("the window has %s, want %s", got, want)
		}
		return window, id
	}
	window, id := open("X=40 Y=97 WIDTH=720 HEIGHT=405")
	xdotool(t, "windowsize --sync "+id+" 320 240 windowmove --sync "+id+" 400 300")
	window.terminate()
	window, _ = open("X=400 Y=300 WIDTH=320 HEIGHT=240")
	window.terminate()
}

func TestClosedWindowLeavesAPictureThatTheToolsCarryAlong(t *testing.T) {
	display(t)
	ownFiles(t, "")
	dir, backup := t.TempDir(), filepath.Join(t.TempDir(), "backup")
	window := playFlat(t, dir, "--size", "320x180", "--look", "0,-80", "--time", "12:00")
	window.awaitLog("the world is on screen")
	window.terminate()
	run(t, "world", "check", dir)
	run(t, "world", "backup", dir, backup)
	run(t, "world", "check", backup)
	img := picture(t, filepath.Join(backup, "picture.png"))
	if r, _, b, _ := img.At(192, 5).RGBA(); b <= r {
		t.Errorf("the top of the picture is %v, and not sky", img.At(192, 5))
	}
	for x := range img.Bounds().Dx() { // where the hotbar and the hand are
		if r, g, b, _ := img.At(x, 200).RGBA(); g <= r || g <= b {
			t.Fatalf("at %d along its foot the picture is %v, and not grass", x, img.At(x, 200))
		}
	}
}

func TestFlightAddsItsFramesToTheReport(t *testing.T) {
	display(t)
	path := filepath.Join(t.TempDir(), "a.png")
	out := playFlat(t, t.TempDir(), "--size", "160x120", "--at", "0,20,0", "--screenshot", path, "--fly", "2s").finish()
	report := parse[desktop.Report](t, out)
	f := report.FlightReport
	if f == nil || f.Metres == 0 || f.Median <= 0 || f.Longest < f.P99 || report.PeakMemory == 0 {
		t.Errorf("the report is %s", out)
	}
	picture(t, path)
	playFlat(t, t.TempDir(), "--fly", "1s").fails("give --screenshot too")
}
