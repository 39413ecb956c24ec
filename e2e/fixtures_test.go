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
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/format-1")))
	t.Chdir(dir)
	run(t, "world", "check", "world")
	if _, problems := prefs.Load("settings.toml"); len(problems) > 0 {
		t.Error(problems)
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

	events, err := os.ReadFile("events.jsonl")
	check(t, err)
	result := parse[replay.Result](t, run(t, "replay", "game.replay", "--json"))
	replayed := run(t, "replay", "game.replay", "--events", "--json")
	if replayed != string(events) || result.Verified != (result.Rules == sim.RulesVersion) || !result.Complete {
		t.Errorf("the replay gives %+v", result)
	}
}
