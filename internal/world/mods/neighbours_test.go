package mods

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"terrace.example/terrace/terrain"
)

// readFolder returns the mods in a world that has some files, by their path in its folder of mods.
func readFolder(t *testing.T, files map[string]string) []Source {
	t.Helper()
	world, folder := t.TempDir(), fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(filepath.Join(world, Folder), folder); err != nil {
		t.Fatal(err)
	}
	sources, err := Read(world)
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

const bank = `
	local function add(n) terrace.set("sum", (terrace.get("sum") or 0) + n) return terrace.get("sum") end
	terrace.export{
		add = add,
		echo = function(...) return ... end,
		spoil = function(t) t.x = 1 add(1) terrace.after(0, function() add(1000) end) error("spoilt") end,
		spin = function() while true do end end,
	}
	terrace.add_command{name = "sum", run = function() return add(0) end}`

// startWithBank starts a mod whose command go has some body, and that can use the mod zbank.
func startWithBank(t *testing.T, body string) *rig {
	return startAll(t, readFolder(t, map[string]string{
		"zbank/init.lua": bank,
		"shop/mod.toml":  "depends = ['zbank']\noptional_depends = ['absent']",
		"shop/init.lua": `local bank = terrace.use("zbank")
			terrace.add_command{name = "go", run = function() ` + body + ` end}`,
	}))
}

func TestACallToAnotherModIsSavedWithTheCallers(t *testing.T) {
	r := startWithBank(t, `terrace.set("sold", true) bank.add(2) return bank.add(3)`)
	r.has(r.command("", "go"), "5")
	var keys []string
	for _, datum := range r.done[len(r.done)-1].Data {
		keys = append(keys, datum.Key)
	}
	r.has(strings.Join(keys, " "), "mod/shop/sold mod/zbank/sum")
	r.done[len(r.done)-1].Undo()
	r.has(r.command("", "sum"), "0")
}

func TestAFailureInEitherModUndoesBoth(t *testing.T) {
	for body, want := range map[string]string{
		`bank.add(2) error("late")`:                  "late",
		`bank.add(2) pcall(bank.spoil, {}) return 1`: "the mod zbank failed: mods/zbank/init.lua:6: spoilt",
		`bank.add(2) bank.spin()`:                    "one call ran more than",
		`bank.add(2) bank.echo(print)`:               "a function cannot be saved or passed on",
		`while true do bank.add(0) end`:              "one call ran more than",
		`terrace.use("other")`:                       `list it in mod.toml, as in depends = ["other"]`,
	} {
		r := startWithBank(t, body)
		r.has(r.command("ada", "go"), want)
		r.pass(2)
		if sum := r.command("", "sum"); sum != "0" {
			t.Errorf("%s: the sum is %s", body, sum)
		}
	}
}

func TestValuesAreCopiedBetweenMods(t *testing.T) {
	r := startWithBank(t, `local t = {1, {x = "y"}}
		local a, b, c = bank.echo(t, nil, false)
		local absent = terrace.use("absent")
		return table.concat({tostring(a == t), a[2].x, tostring(b), tostring(c), tostring(absent)}, " ")`)
	r.has(r.command("", "go"), "false y nil false nil")
}

// stubborn is a world in which one cell is slow to arrive.
type stubborn struct {
	*rig
	arrived bool
}

func (s *stubborn) Block(terrain.BlockPos) (terrain.Block, bool) { return terrain.Air, s.arrived }

func TestAModsOwnChangesNeverOvertakeThoseMadeForAnother(t *testing.T) {
	r := startWithBank(t, `terrace.set_block(0, 0, 0, "stone") bank.add(2)`)
	world := &stubborn{rig: r}
	r.world = world
	r.has(r.command("", "go"), "no answer")
	r.has(r.command("", "sum"), "no answer")
	world.arrived = true
	r.pass(1)
	if len(r.done) != 2 || len(r.done[0].Blocks) != 1 {
		t.Errorf("the effects are %+v", r.done)
	}
}

func TestAModWhoseDependencyFailsKeepsGuarding(t *testing.T) {
	r := startAll(t, readFolder(t, map[string]string{
		"base/init.lua":   "error('broken')",
		"claims/mod.toml": "depends = ['base']",
		"claims/init.lua": `terrace.before("dig", function() end)`,
	}))
	r.has(r.Statuses()[1].Fault, "it needs the mod base, which did not load")
	r.has(r.Before(Happening{Kind: Dig, Name: "ada"}), "the mod claims has stopped")
}

func TestSettingsComeFromTheHostOrTheManifest(t *testing.T) {
	r := startAll(t, readFolder(t, map[string]string{
		"settings.toml": "\ufeff[m]\r\nn = 2\r\n",
		"m/mod.toml":    "[settings]\nn = 1\nlist = ['a']\nflag = false",
		"m/init.lua": `local s = terrace.setting
			terrace.add_command{name = "go", run = function() return s("n") .. s("list")[1] .. tostring(s("flag")) end}
			terrace.add_command{name = "wrong", run = function() return s("lost") end}`,
	}))
	r.has(r.command("", "go"), "2afalse")
	r.has(r.command("", "wrong"), `unknown setting "lost"; did you mean "list"?`)
}

func TestALargeFileThatIsNeverNamedIsNoFault(t *testing.T) {
	r := startAll(t, readFolder(t, map[string]string{"m/init.lua": "", "m/old.wav": strings.Repeat("x", maxMedia+1)}))
	r.has(r.Statuses()[0].Fault, "")
}

func TestFlawsIncludeThoseThatLoadingPassesOver(t *testing.T) {
	r := startAll(t, readFolder(t, map[string]string{
		"m/init.lua": `terrace.add_command{name = "stop", run = print}`, "m/later.lua": "\nif",
	}))
	flaws := strings.Join(r.Flaws(), "\n")
	r.has(flaws, "mods/m/later.lua:2:")
	r.has(flaws, "the server has a command called stop")
}

// startWithHelper starts a mod with a script, in which help calls another mod's function that has some body.
func startWithHelper(t *testing.T, body, script string) *rig {
	return startAll(t, readFolder(t, map[string]string{
		"helper/init.lua": "terrace.export{help = function(arg) " + body + " end}\n" +
			`terrace.add_command{name = "ping", run = function() return "pong" end}`,
		"user/mod.toml": "depends = ['helper']",
		"user/init.lua": `local help = terrace.use("helper").help ` + script,
	}))
}

func TestAModThatIsCalledWhileAnotherLoadsHasNoWorldEither(t *testing.T) {
	for body, want := range map[string]string{
		`assert(terrace.block_data(0, 0, 0) == nil)`:           "",
		`terrace.set_block_timer(0, 0, 0, 1)`:                  "",
		`assert(not terrace.find_blocks(0,0,0,1,1,1,"stone"))`: "",
		`terrace.now()`:                  "does not work while the mod loads",
		`terrace.areas_at(0, 0, 0)`:      "does not work while the mod loads",
		`terrace.add_item{name = "rod"}`: "only while the mod loads",
	} {
		r := startWithHelper(t, body, "help()")
		r.has(r.Statuses()[1].Fault, want)
	}
}

func TestTheCallerPaysForWhatAnotherModLeavesToTheServer(t *testing.T) {
	r := startWithHelper(t, `for i = 1, 50 do print(("x"):rep(500)) end`, "terrace.every(0, help)")
	const seconds = 10
	r.pass(seconds * second)
	log := rates[loggingBytes]
	if lines, most := len(r.reported(Printed)), (log.burst+seconds*log.amount)/500; lines > most {
		t.Errorf("%d lines were logged, and the rate allows %d", lines, most)
	}
	r.has(r.command("", "ping"), "pong")
}

func TestAJobPausesBeforeAnotherModPassesTheLimitsOfItsCall(t *testing.T) {
	r := startWithHelper(t, `terrace.tell("ada", "")`, "terrace.job(function() for i = 1, 200 do help() end end)")
	r.pass(second)
	if failures := r.reported(Failed); len(failures) > 0 {
		t.Error(failures)
	}
}

func TestACallThatCannotBePassedOnLeavesTheOtherModOutOfIt(t *testing.T) {
	r := startWithHelper(t, "", `terrace.add_command{name = "go", run = function() help(print) end}`)
	r.has(r.command("", "go"), "a function cannot be saved or passed on")
	if r.mods[0].effects != nil {
		t.Error("the other mod still takes part in the call")
	}
}

func TestEachModInACallHasItsOwnMarks(t *testing.T) {
	const marks = `for i = 1, 64 do terrace.show_mark("*", arg .. i, 0, 0, 0) end`
	r := startWithHelper(t, marks, `terrace.add_command{name = "go", run = function()
		terrace.show_mark("*", "own", 0, 0, 0)
		help("other")
		return "shown"
	end}`)
	r.has(r.command("", "go"), "shown")
}
