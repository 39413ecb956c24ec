package e2e

import (
	"os"
	"strings"
	"testing"

	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/internal/world/replay"
	"terrace.example/terrace/internal/world/sim"
)

// What a release stored must open in every later one. Nothing in testdata/format-1 ever changes; a new
// format gets a folder and a test of its own.
func TestFormat1FixturesOpen(t *testing.T) {
	enterCopy(t, "testdata/format-1")
	run(t, "world", "check", "world")
	want := prefs.Default()
	want.Name, want.View, want.Detail, want.FieldOfView, want.Relay = "ada", 1024, 8, 80, "relay.example:7879"
	want.MouseSpeed, want.InvertMouse, want.VSync, want.Scale, want.Volume = 120, true, false, 110, 40
	want.Keys[prefs.Forward], want.Keys[prefs.Slot1] = "Up", "Keypad 1"
	if got, problems := prefs.Load("settings.toml"); got != want || len(problems) > 0 {
		t.Errorf("the settings are %+v, with %v", got, problems)
	}
	srv, address := serve(t, "world")
	for _, step := range [][2]string{
		{"getblock -4230 80 376", "ok chest"},
		{"getblock -4230 80 378", "ok ruby_block"},
		{"getblock 35 200 35", "ok brick"},
		{"surface 0 1000", "ok 91"},
		{"bans", "ok mallory"},
		{"privileges ada", "ok build moderate"},
		{"areas", "ok ada 0,190,0 to 40,210,40"},
		{"warp", "ok camp"},
	} {
		srv.expect(step[0], step[1])
	}
	if who := srv.ask("who -4230 80 376"); !strings.HasPrefix(who, "ok ada changed air to chest") {
		t.Error(who)
	}
	start(t, "terraced", "bot", address, "--name", "ada", "--stdio").fails("belongs to another key")
	ada := join(t, address, "ada", "--identity", "identity.key")
	ada.do(`"cmd":"use","at":[-4230,80,376]`)
	ada.until(func(o *bot.Observation) bool {
		pickedUpApple := count(o, "apple") == 1 // it was saved lying at her feet
		return o.Mode == "survival" && count(o, "coal") == 50 && count(o, "iron_pickaxe") == 1 && pickedUpApple
	})
	wantReplay(t, 1)
}

// Two players made this world with the first release and its three example mods. They played one round of spleef.
func TestFormat1WorldKeepsItsStatesAndRunsTheReleasedMods(t *testing.T) {
	enterCopy(t, "testdata/format-1-played")
	wantDigest(t, "-4272,36,336", "-4192,116,416", "33556776ec001d76f6cd13cf9f2dba0a") // as that release gives it
	srv, address := serve(t, "world")
	srv.expectAll(map[string]string{
		"mods":                  "ok homes; ruby; spleef",
		"allowed":               "ok cy",
		"privileges bea":        "ok build fly",
		"getstate -4232 77 379": "ok door:open,upper",
		"getstate -4237 76 372": "ok water:7",
		"getblock 0 300 0":      "ok snow",
	})
	ada := join(t, address, "ada", "--identity", "ada.key", "--view", "32")
	bea := join(t, address, "Bea", "--identity", "bea.key", "--view", "32")
	if e := bea.do(`"cmd":"dig","at":[-4231,75,380]`); !strings.Contains(e.Reason, "protected") {
		t.Errorf("Bea's dig in ada's area gave %+v", e)
	}
	ada.must(`"cmd":"use","at":[-4230,76,376]`)
	ada.until(func(o *bot.Observation) bool { return count(o, "ruby") == 2+3 })

	// The server has a /home of its own by now, which knows nothing of the mod's.
	srv.expect("tp ada -4236 76 380", "ok")
	ada.say("/home")
	srv.awaitAnswer("where ada", "ok -4231.5 76 376.5")

	ada.say("/spleef")
	bea.say("/spleef")
	srv.expect("tickrate 200", "ok")
	bea.event(func(e bot.Event) bool { return e.Text == "spleef has begun" })
	bea.kill()
	ada.event(func(e bot.Event) bool { return e.Text == "ada wins at spleef; wins so far: 2" })
}

// wantDigest checks every block in a box of the world in the working directory.
func wantDigest(t *testing.T, from, to, digest string) {
	t.Helper()
	stats := run(t, "world", "stats", "world", "--from", from, "--to", to, "--json")
	if parse[struct{ Hash string }](t, stats).Hash != digest {
		t.Errorf("from %s to %s, the world now has %s", from, to, stats)
	}
}

// enterCopy makes a copy of some fixtures the test's working directory.
func enterCopy(t *testing.T, fixtures string) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(fixtures)))
	t.Chdir(dir)
}

// wantReplay checks the recording in the working directory. It gives its events for ever, and is verified for as long
// as its rules are the current ones.
func wantReplay(t *testing.T, rules int) {
	events, err := os.ReadFile("events.jsonl")
	check(t, err)
	if replayed := run(t, "replay", "game.replay", "--events", "--json"); replayed != string(events) {
		t.Errorf("the events are now:\n%s", replayed)
	}
	result := parse[replay.Result](t, run(t, "replay", "game.replay", "--json"))
	current := rules == sim.RulesVersion
	excused := strings.Contains(result.Note, "cannot")
	if result.Rules != rules || !result.Complete || result.Verified != current || excused == current {
		t.Errorf("the replay gives %+v", result)
	}
}
