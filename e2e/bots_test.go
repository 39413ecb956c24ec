package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/internal/world/replay"
)

func python(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed; make test installs it")
	}
}

func TestGauntletIsWalkedFromOutsideAndReplayed(t *testing.T) {
	file := filepath.Join(t.TempDir(), "game.replay")
	srv := start(t, "terraced", "serve", "--test-mode", "--port", "0",
		"--record", file, "--trace", file+".json", "--trace-format", "json")
	a := join(t, srv.address(), "a")
	for _, command := range []string{
		`"cmd":"goto","to":[0,0,-25]`,
		`"cmd":"dig","at":[0,1,-28]`,
		`"cmd":"chat","text":"mine"`,
	} {
		if e := a.do(command); e.Type != "done" {
			t.Fatalf("%s gave %+v", command, e)
		}
	}
	if e := a.do(`"cmd":"goto","to":[27,0,-28]`); e.Type != "rejected" {
		t.Errorf("the sealed chamber gave %+v", e)
	}
	srv.expect("pause", "ok")
	hash := srv.ask("hash")
	srv.expect("stop", "ok")
	srv.finish()
	a.fails("the server is stopping")
	if _, err := os.Stat(strings.Fields(srv.awaitLog("world="))[0]); err == nil {
		t.Error("the throwaway world is still there")
	}
	for _, threads := range []string{"1", "8"} {
		t.Setenv("GOMAXPROCS", threads)
		r := parse[replay.Result](t, run(t, "replay", file, "--json"))
		if "ok "+r.Hash != hash || r.Ticks < 100 || !r.Complete {
			t.Errorf("the hash was %q, and the replay gives %+v", hash, r)
		}
	}
	trace, err := os.ReadFile(file + ".json")
	check(t, err)
	lines, told := run(t, "replay", file, "--events", "--json"), run(t, "replay", file, "--events")
	if lines != string(trace) || !strings.Contains(told, "a dug gold_ore at 0,1,-28\n") {
		t.Errorf("the trace is:\n%sand the replay's:\n%s%s", trace, lines, told)
	}
}

func TestPythonExampleBuildsItsTower(t *testing.T) {
	python(t)
	srv, address := serve(t, t.TempDir(), "--generator", "flat")
	run(t, "bot", address, "--name", "mason", "--brain", "python3 ../examples/bots/tower.py")
	srv.expect("getblock 7 3 0", "ok lamp")
	srv.awaitLog("I have built a tower at 7,0,0")
}

func TestBadBrainsStallNothing(t *testing.T) {
	srv, address := serve(t, t.TempDir(), "--generator", "flat")
	brain := func(name, script string) *process {
		return start(t, "terraced", "bot", address, "--name", name, "--brain", script)
	}
	walk := `echo '[{"cmd":"move","dir":[1,0]}]'; `
	deaf, noisy := brain("deaf", walk+"sleep 170"), brain("noisy", walk+"yes nonsense")
	watcher := join(t, address, "watcher")
	brain("crashes", "exit 3").fails("failed 5 times in a row: exit status 3")
	told := brain("told", `echo 'nonsense'; grep -m1 rejected >&2`)
	told.finish()
	if !strings.Contains(told.logged(), "must be a JSON array") {
		t.Errorf("a brain was told %s", told.logged())
	}
	// By now both pipes are full, and both players still walk.
	watcher.until(func(o *bot.Observation) bool {
		return len(slices.DeleteFunc(o.Entities, func(e bot.Entity) bool { return e.Pos[0] < 45 })) == 2
	})
	srv.expect("stop", "ok")
	deaf.fails("stopping")
	noisy.fails("stopping")
}

func TestSchemaHoldsWhatBotsWriteAndRead(t *testing.T) {
	text := run(t, "bot", "--schema")
	schema, err := parse[*jsonschema.Schema](t, text).Resolve(nil)
	check(t, err)
	_, address := serve(t, t.TempDir(), "--generator", "flat")
	join(t, address, "b")
	a := join(t, address, "a")
	const commands = `[{"id":{"n":1},"cmd":"peek","at":[0,0,0]},` +
		`{"cmd":"goto","to":[0,-9,0]},{"cmd":"transfer","slot":1,"count":2}]`
	a.send(commands)
	for rejected := false; !rejected; {
		line := a.line()
		check(t, schema.Validate(parse[map[string]any](t, line)))
		rejected = strings.Contains(line, "rejected")
	}
	good, bad := parse[[]any](t, commands), parse[[]any](t, `[{"cmd":"dance"}]`)
	if schema.Validate(good) != nil || schema.Validate(bad) == nil {
		t.Errorf("the schema is:\n%s", text)
	}
	docs, err := os.ReadFile("../docs/bots.md")
	check(t, err)
	for _, name := range schema.Schema().Defs["command"].Properties["cmd"].Enum {
		if !strings.Contains(string(docs), fmt.Sprintf("`%s`", name)) {
			t.Errorf("docs/bots.md lacks %s", name)
		}
	}
}
