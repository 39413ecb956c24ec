package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

func TestBrowserFetchesAModsSoundAndPlaysItAtItsPitch(t *testing.T) {
	const script = `terrace.add_sound{name = "fanfare", file = "fanfare.wav"}
		terrace.add_command{name = "play", run = function() terrace.play_sound("*", "fanfare", {pitch = 1.5}) end}`
	const noteClips = `const start = AudioBufferSourceNode.prototype.start;
		AudioBufferSourceNode.prototype.start = function () {
			const loudest = this.buffer.getChannelData(0).reduce((most, sample) => Math.max(most, sample), 0);
			if (this.buffer.numberOfChannels == 1 && loudest > 0.3 && loudest < 1) {
				window.clip = this.buffer.duration.toFixed(2) + " s at " + this.playbackRate.value;
			}
			start.call(this);
		}`
	b, world := openTab(t), t.TempDir()
	mod := filepath.Join(world, "mods", "m")
	if err := os.CopyFS(mod, os.DirFS("../examples/mods/hill")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(mod, "init.lua"), []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	srv, _, link := serveWeb(t, world, "--generator", "flat")
	b.prepare(noteClips)
	b.play(link + "?name=pat&view=64")
	b.press("Digit2") // a page is silent until a key is pressed
	srv.expect("play", "ok")
	b.await(`window.clip == "1.25 s at 1.5"`)
	b.wantNoComplaints()
}
