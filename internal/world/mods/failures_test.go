package mods

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"terrace.example/terrace/protocol"
)

func TestFailedCallIsUndoneWholeAndAlone(t *testing.T) {
	for name, ending := range map[string]string{"error": `error("oops")`, "budget": "while true do end"} {
		t.Run(name, func(t *testing.T) {
			r := start(t, `
				local fired = ""
				local old = terrace.after(1, function() fired = fired .. "old" end)
				terrace.add_command{name = "bad", run = function()
					terrace.set_block(0, 0, 0, "brick")
					terrace.set("key", 1)
					terrace.give("ada", "stone")
					terrace.teleport("ada", 1, 2, 3)
					terrace.announce("hello")
					terrace.cancel(old)
					terrace.cancel(terrace.after(0, function() fired = fired .. "cancelled" end))
					terrace.every(0, function() fired = fired .. "new" end)
					terrace.load(0, 0, 0, 0, 0, 0, function() fired = fired .. "load" end)
					`+ending+`
				end}
				terrace.add_command{name = "look", run = function()
					return "<" .. fired .. " " .. tostring(terrace.get("key")) .. ">"
				end}`)
			r.has(r.command("ada", "bad"), "the mod m failed: mods/m/init.lua:14: ")
			r.pass(2 * second)
			if failed := r.reported(Failed); len(r.done)+r.loads > 0 || len(failed) != 1 || failed[0].Traceback == "" {
				t.Errorf("%d effects, %d loads and the reports %+v", len(r.done), r.loads, r.reports)
			}
			r.has(r.command("ada", "look"), "<old nil>")
		})
	}
}

func TestFailedVetoRefusesThatEventAlone(t *testing.T) {
	r := start(t, `terrace.before("chat", function(name, text) assert(text ~= "boom") end)`)
	for range 3 * maxFailures {
		r.has(r.Before(Happening{Kind: Chat, Text: "boom"}), "the mod m failed")
		r.has(r.Before(Happening{Kind: Chat, Text: "hello"}), "")
		r.pass(1)
	}
}

func TestFailuresAreLoggedAtABoundedRateAndCounted(t *testing.T) {
	r := start(t, `terrace.add_command{name = "bad", run = function() error("oops") end}`)
	const calls = 20 * second
	for range calls {
		r.has(r.command("ada", "bad"), "oops")
	}
	r.pass(5 * second)
	r.command("ada", "bad")
	failed, counted := r.reported(Failed), 0
	for _, report := range failed {
		counted += 1 + report.LeftOut
	}
	if len(failed) > 16 || counted != calls+1 {
		t.Errorf("%d reports count %d failures", len(failed), counted)
	}
}

func TestOnlyATimerThatKeepsFailingByItselfStopsItsMod(t *testing.T) {
	const command = `terrace.add_command{name = "go", run = function() `
	const viaLoad = `terrace.load(0, 0, 0, 0, 0, 0, function() terrace.every(0, error) end) end}`
	const saved = `terrace.set("k", 1) `
	const poisoned = `terrace.every(0, function() assert(not broken) end) ` + command + `broken = true end}`
	for name, c := range map[string]struct {
		script, by string
		stops      bool
	}{
		"always":                  {`terrace.every(0, error)`, "", true},
		"beside one that works":   {`terrace.every(0, error) terrace.every(0, function() end)`, "", true},
		"after the console's go":  {poisoned, "", true},
		"started by the console":  {command + `terrace.every(0, error) end}`, "", true},
		"now and then":            {`n = 0 terrace.every(0, function() n = n + 1 assert(n % 10 == 0) end)`, "", false},
		"after a player's go":     {poisoned, "ada", false},
		"started by a player":     {command + `terrace.every(0, error) end}`, "ada", false},
		"on looking at players":   {`terrace.every(0, function() assert(#terrace.players() == 0) end)`, "", false},
		"on looking at its data":  {saved + `terrace.every(0, function() error(terrace.get("k")) end)`, "", false},
		"through a player's load": {command + viaLoad, "ada", false},
	} {
		r := start(t, c.script)
		r.pass(2)
		r.command(c.by, "go")
		r.pass(5 * maxFailures)
		if stopped := len(r.reported(Stopped)) == 1; stopped != c.stops || len(r.reported(Failed)) == 0 {
			t.Errorf("%s: the reports are %+v", name, r.reports)
		}
	}
}

func TestStoppedModRefusesWhatItGuardedToAllButAdmins(t *testing.T) {
	for _, cause := range []string{
		`terrace.every(0, error)`,
		`hoard = {} terrace.every(0, function() hoard[#hoard + 1] = ("x"):rep(900000) end)`,
		`error("while loading")`,
		`not even Lua`,
	} {
		r := start(t, cause+` terrace.before("dig", function() end)`)
		r.pass(10 * second)
		r.has(r.Before(Happening{Kind: Dig}), "the mod m has stopped; until it is mended, only an admin may dig")
		r.has(r.Before(Happening{Kind: Dig, Admin: true}), "")
		r.has(r.Before(Happening{Kind: Place}), "")
		r.has(r.Before(Happening{Kind: Join}), "")
	}
}

func TestScriptsShowWhatTheyMeantToGuard(t *testing.T) {
	for script, want := range map[string]string{
		`terrace.on("dig", f) -- just before dawn`:                    "",
		`terrace.before( 'join', f) terrace.on("dig", f)`:             "join",
		`for _, e in ipairs{"dig", "place"} do t.before(e, f) end`:    "dig, place",
		`local veto = terrace["before"] veto(("DIG"):lower(), guard)`: allVetoes.String(),
	} {
		if got := meantToGuard([]string{script}).String(); got != want {
			t.Errorf("%s guards %q, want %q", script, got, want)
		}
	}
}

func TestModThatCannotBeReadStillGuards(t *testing.T) {
	world := t.TempDir()
	err := os.CopyFS(filepath.Join(world, Folder), fstest.MapFS{
		"latin/init.lua":   {Data: []byte("-- caf\xe9\nterrace.before('dig', f)")},
		"misnamed/a.lua":   {Data: []byte("terrace.before('chat', f)")},
		"notes/readme.txt": {},
		"stray.lua":        {Data: []byte("terrace.before('place', f)")},
	})
	if err != nil {
		t.Fatal(err)
	}
	sources, err := Read(world)
	if err != nil {
		t.Fatal(err)
	}
	reports := Start(sources, nil).Reports()
	for i, want := range []string{"dig", "chat", "", "place"} {
		if r := reports[i]; r.Kind != Stopped || r.Guarded.String() != want {
			t.Errorf("%s: %+v, want it to guard %q", sources[i].Name, r, want)
		}
	}
}

func TestATimerThatFailsForACrowdOrAQueueDoesNotStopItsMod(t *testing.T) {
	for _, body := range []string{
		`for i = 1, 10 do terrace.announce("news") end`,
		`terrace.fill(0, 0, 0, 1, 1, 1, "stone")`, // none is made here, as if players' own had the turn
	} {
		r := start(t, "terrace.every(0, function() "+body+" end)")
		for id := range protocol.EntityID(1000) {
			r.Joined(id+2, fmt.Sprint("p", id))
		}
		r.pass(2 * second)
		if len(r.reported(Failed)) == 0 || len(r.reported(Stopped)) > 0 {
			t.Errorf("%s: %+v", body, r.Statuses())
		}
	}
}
