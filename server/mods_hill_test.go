package server_test

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/world/audio"
	"terrace.example/terrace/protocol"
)

// displays checks the texts and values that mods show a client, once it has had time to be told.
func (r *rig) displays(c *client.Client, want string) {
	r.Helper()
	r.pass(300 * time.Millisecond)
	var texts []string
	for _, item := range c.Display() {
		texts = append(texts, strings.TrimSpace(item.Text+" "+item.Value))
	}
	if got := strings.Join(texts, "|"); got != want {
		r.Errorf("the screen has %q, and not %q", got, want)
	}
}

func TestKingOfTheHillIsPlayedAndWon(t *testing.T) {
	simulate(t, modded(t, nil, "hill"), func(r *rig) {
		var last atomic.Pointer[string]
		a := r.join(client.Config{Name: "a", OnChat: func(line protocol.Chat) { last.Store(&line.Text) }})
		b := r.join(client.Config{Name: "b"})
		r.check(errors.Join(say(a, "/hill"), say(b, "/hill"), say(b, "hello")))
		r.pass(2 * time.Second)
		r.displays(b, "King of the hill|Red 0|Blue 0|First to 30 wins|You are in the Blue team|The hill")
		if *last.Load() != "[Blue] hello" {
			r.Errorf("the last line is %q", *last.Load())
		}

		r.run("tp b 200 0 0")
		r.pass(10 * time.Second)
		r.displays(r.join(client.Config{Name: "late"}), "King of the hill|Red 11|Blue 0|First to 30 wins|The hill")
		r.pass(20 * time.Second)
		r.displays(b, "Red wins!|30 to 0")
		if cues := b.TakeCues(); len(cues.Sounds)+len(cues.Particles) > 0 {
			r.Errorf("the loser, far away, got %v", cues)
		}
		cues := a.TakeCues()
		fanfare := cues.Sounds[len(cues.Sounds)-1]
		if len(cues.Sounds) != 31 || fanfare.Name != "fanfare" || len(cues.Particles) != 1 {
			r.Fatalf("the winner got %v", cues)
		}

		file, err := os.ReadFile("../examples/mods/hill/fanfare.wav")
		r.check(err)
		want, err := audio.Decode(file)
		r.check(err)
		for range 5 {
			a.SoundSamples(fanfare.ID)
			r.pass(protocol.TickPeriod)
		}
		if got := a.SoundSamples(fanfare.ID); !bytes.Equal(got, want) || len(want) <= protocol.MaxSoundPiece {
			r.Errorf("fetched %d samples of %d", len(got), len(want))
		}
		r.pass(5 * time.Second)
		r.displays(a, "")
		r.replay()
	})
}

func TestOwnDisplayHidesEveryonesAndAllGoesWithItsMod(t *testing.T) {
	scripts := map[string]string{
		"first": `terrace.show_sidebar("*", {title = "All", lines = {"one", "two"}})
			terrace.show_mark("*", "m", 1, 2, 3)
			terrace.add_command{name = "own", run = function(p)
				terrace.show_sidebar(p, {title = "Mine\n"})
				terrace.show_mark(p, "m", 4, 5, 6, {label = "my m"})
			end}
			terrace.add_command{name = "unown", run = function(p) terrace.hide_sidebar(p) end}
			terrace.add_command{name = "fail", run = function(p) terrace.hide_sidebar("*") error("oops") end}
			terrace.every(0.05, function() assert(terrace.time() < 6) end)`,
		"second": `terrace.show_sidebar("*", {title = "Other"})`,
	}
	simulate(t, modded(t, scripts), func(r *rig) {
		a, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
		r.check(errors.Join(say(a, "/own"), say(b, "/own")))
		r.displays(a, "Mine|my m|Other")
		r.check(say(a, "/unown"))
		r.refused(say(a, "/fail"), "oops")
		r.displays(a, "All|one|two|my m|Other")
		b.Close()
		r.displays(r.join(client.Config{Name: "b"}), "All|one|two|m|Other")
		r.pass(7 * time.Second)
		r.displays(a, "Other")
		r.replay()
	})
}

func TestRequestsForSoundAreAnsweredWithinARate(t *testing.T) {
	simulate(t, modded(t, nil, "hill"), func(r *rig) {
		stream := r.raw("a", &protocol.Hello{Name: "a"})
		next[*protocol.Welcome](r, stream)
		for range 100 {
			stream.Send(protocol.Encode(nil, &protocol.WantSound{ID: 7, From: 1 << 31}))
		}
		if piece := next[*protocol.SoundData](r, stream); piece.Length != 0 || piece.Samples != nil {
			r.Errorf("a sound that there is not gave %v", piece)
		}
		r.pass(time.Second)
		if answered := r.tasks("send a sound").Done; answered != 20 {
			r.Errorf("%d were answered", answered)
		}
	})
}

func TestReloadReplacesWhatModsShow(t *testing.T) {
	config := modded(t, map[string]string{"m": `terrace.show_mark("*", "old", 0, 0, 0)
		terrace.on("join", function(player) terrace.show_text(player, "top", "hello") end)`})
	simulate(t, config, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.displays(a, "hello|old")
		script := config.World + "/mods/m/init.lua"
		r.check(os.WriteFile(script, []byte(`terrace.show_mark("*", "new", 0, 0, 0)`), 0o600))
		r.run("reload")
		r.displays(a, "new")
		r.replay()
	})
}
