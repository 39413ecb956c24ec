package e2e

import (
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/internal/view/desktop"
)

// display gives a test an X server of its own, with the oldest OpenGL that we support.
func display(t testing.TB) {
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("%s is not installed; make test installs it", tool)
		}
	}
	x := start(t, "Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset")
	t.Cleanup(func() {
		_ = x.cmd.Process.Signal(syscall.SIGTERM)
		_ = x.wait()
	})
	t.Setenv("DISPLAY", ":"+x.line())
	t.Setenv("MESA_GL_VERSION_OVERRIDE", "4.1")
}

func xdotool(t *testing.T, words string) { start(t, "xdotool", strings.Fields(words)...).finish() }

func TestWalkDigPlaceQuitAndFindItAgain(t *testing.T) {
	display(t)
	dir := t.TempDir()
	// A bot on the window's own server watches what the keys do.
	play := func() (window, watcher *process, player func(func(pos [3]float64) bool) [3]float64) {
		window = start(t, "terrace", "play", "--world", dir, "--generator", "flat",
			"--name", "ada", "--view", "64", "--size", "640x400", "--look", "0,-45")
		watcher = join(t, window.awaitLog("address="), "watcher")
		window.awaitLog("the world is on screen")
		return window, watcher, watcher.player()
	}
	window, watcher, player := play()
	xdotool(t, "keydown w")
	player(func(pos [3]float64) bool { return pos[2] < -2 })
	xdotool(t, "keyup w key t")
	xdotool(t, "type hello")
	xdotool(t, "key Return key slash")
	watcher.event(func(e bot.Event) bool { return e.From == "ada" && e.Text == "hello" })
	start(t, "xdotool", "type", "tp ada 10.5 0 10.5").finish()
	xdotool(t, "key Return")
	player(func(pos [3]float64) bool { return pos == [3]float64{10.5, 0, 10.5} })
	// A jump starts from the new place, so the window has got there too.
	xdotool(t, "keydown space")
	player(func(pos [3]float64) bool { return pos[1] > 0.5 })
	xdotool(t, "keyup space")
	player(still())
	xdotool(t, "key 4 click 3")
	watcher.awaitBlock("10,0,8", "brick")
	xdotool(t, "mousemove_relative 0 20 mousemove_relative 0 400 click 1")
	watcher.awaitBlock("10,-1,10", "air")
	player(func(pos [3]float64) bool { return pos[1] == -1 })
	xdotool(t, "key Escape key Up key Return")
	window.finish()

	window, watcher, player = play()
	watcher.awaitBlock("10,0,8", "brick")
	watcher.awaitBlock("10,-1,10", "air")
	player(func(pos [3]float64) bool { return pos == [3]float64{10.5, -1, 10.5} })
	check(t, window.cmd.Process.Signal(syscall.SIGTERM))
	window.finish()
}

func TestNoHoleFromAnyHeight(t *testing.T) {
	display(t)
	wantNoHoles(t, "1",
		"--look 30,-38",                   // standing
		"--at 200,40,-1900 --look 75,-40", // over a coast
		"--at 0,6000,0 --look 0,-90",
		"--at 999970000,1000,-999970000 --look 120,-50",
		"--at 200,40,-1900 --look 75,-40 --quality low",
		"--at 0,20000,0 --look 40,-70 --view 65536 --quality low",
	)
	wantNoHoles(t, "2",
		"--at -11200,95,2660 --look 90,-40",                 // over a waterfall
		"--at 9000,1500,11000 --look -60,-45 --quality low", // over a range
		"--at 5008,130,-8304 --look 200,-38 --quality low",  // over a lake above the sea
	)
}

func wantNoHoles(t *testing.T, version string, views ...string) {
	_, address := serve(t, t.TempDir(), "--seed", "42", "--generator-version", version)
	for _, view := range views {
		path := filepath.Join(t.TempDir(), "holes.png")
		const flags = "--view 16384 --detail 8 --size 800x500 --no-hud --debug-view holes "
		args := append(strings.Fields(flags+view), "--screenshot", path, address)
		report := parse[desktop.Report](t, start(t, "terrace", append([]string{"join"}, args...)...).finish())
		img, holes, colours := picture(t, path), 0, map[[3]uint32]bool{}
		for i := range 800 * 500 {
			r, g, b, _ := img.At(i%800, i/800).RGBA()
			colours[[3]uint32{r, g, b}] = true
			if r > 0x6000 && b > 0x6000 && 2*g < min(r, b) {
				holes++
			}
		}
		badReport := report.Quads == 0 || report.BytesIn == 0 || report.Complete < report.FirstTerrain
		if holes > 0 || len(colours) < 20 || badReport {
			t.Errorf("%s: %d pixels of the background show among %d colours; %+v", view, holes, len(colours), report)
		}
	}
}

func TestNoDisplayIsExplained(t *testing.T) {
	t.Setenv("DISPLAY", "")
	start(t, "terrace", "play", "--world", t.TempDir()).fails("terraced serve")
	t.Setenv("DISPLAY", ":9876")
	start(t, "terrace", "play", "--world", t.TempDir()).fails("cannot open a window")
}
