package server_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// writeMod gives a mod of the rig's world another script, or removes it if that is empty.
func (r *rig) writeMod(name, script string) {
	r.Helper()
	folder := filepath.Join(r.config.World, "mods", name)
	if script == "" {
		r.check(os.RemoveAll(folder))
		return
	}
	r.check(os.MkdirAll(folder, 0o700))
	r.check(os.WriteFile(filepath.Join(folder, "init.lua"), []byte(script), 0o600))
}

// reloadMod is writeMod, and then a reload whose news has time to reach the clients.
func (r *rig) reloadMod(name, script string) {
	r.Helper()
	r.writeMod(name, script)
	r.run("reload")
	r.pass(500 * time.Millisecond)
}

// answering returns a script with a command that gives the value of some Lua.
func answering(command, value string) string {
	return fmt.Sprintf("terrace.add_command{name = %q, run = function(player) return %s end}\n", command, value)
}

// slowShutdown makes a mod's end last as long as the disk takes to read some land.
const slowShutdown = `terrace.on("shutdown", function()
	terrace.set("far", (terrace.get("far") or 0) + 100000)
	terrace.set_block(terrace.get("far"), 5, 0, "brick")
end)
`

func TestReloadChangesCommandsAndKeepsTheOldModsIfOneFails(t *testing.T) {
	const counting = "local n = 0\nlocal function count() n = n + 1; return n end\n"
	scripts := map[string]string{"a": counting + answering("count", "count()"), "broken": "\nerror('from the start')"}
	simulate(t, modded(t, scripts), func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		catalogue := a.Game().Catalogue
		r.expect("count", "1")

		r.writeMod("a", "\n\nerror('oops')")
		r.fails("reload", "mods/a/init.lua:3: oops; the mods and the settings stay as they were")
		r.writeMod("a", scripts["a"])
		r.writeMod("new", "if")
		r.fails("reload", "mods/new/init.lua:1:")
		r.expect("count", "2")

		r.writeMod("new", answering("clock", "terrace.time() > 0.5 and 'on' or 'reset'"))
		const want = "; restarted 2 mods (changed: new), and 1 still cannot load"
		if answer := r.run("reload"); !strings.HasSuffix(answer, want) {
			t.Errorf("the answer is %q", answer)
		}
		r.expect("count", "1")
		r.expect("clock", "on")
		r.pass(0)
		if commands := a.Commands(); !slices.Contains(commands, "clock") || !strings.Contains(r.run("help"), "clock") {
			t.Errorf("the player's commands are %q", commands)
		}
		r.tasks("mod new")

		r.writeMod("broken", "")
		r.reloadMod("new", "")
		r.fails("clock", "unknown command")
		r.expect("count", "1")
		r.run("reload")
		r.expect("count", "2")
		r.expect("mods", "a")
		if a.Game().Catalogue != catalogue || len(r.Mods()) != 1 || r.logged("event=left") > 0 {
			t.Errorf("the player has new tables or has left, or the mods are %v", r.Mods())
		}
		r.replay()
	})
}

func TestModsGoOnThroughAReloadThatWouldChangeNothingForThem(t *testing.T) {
	counting := "n = 0 function count() n = n + 1; return n end\n" + answering("count", "count()")
	simulate(t, modded(t, map[string]string{"a": counting, "broken": "oops"}), func(r *rig) {
		r.expect("count", "1")
		if answer := r.run("reload"); !strings.HasSuffix(answer, "; no mod has changed, and 1 still cannot load") {
			t.Errorf("the answer is %q", answer)
		}
		r.writeMod("a", "half written")
		r.run("reload settings")
		r.fails("reload a", "type reload, or reload settings")
		r.expect("count", "2")
	})
}

func TestReloadRestartsAModThatHasStoppedSinceItLoaded(t *testing.T) {
	script := `if not terrace.get("ran") then terrace.set("ran", true) terrace.every(0, error) end
	` + answering("ping", "'pong'")
	simulate(t, modded(t, map[string]string{"m": script}), func(r *rig) {
		r.pass(time.Second)
		r.fails("ping", "has stopped")
		r.run("reload")
		r.expect("ping", "pong")
	})
}

func TestReloadTakesUpAModsVersionAndSettings(t *testing.T) {
	config := modded(t, map[string]string{"m": answering("price", `terrace.setting("price")`)})
	simulate(t, config, func(r *rig) {
		manifest := filepath.Join(config.World, "mods", "m", "mod.toml")
		for _, price := range []string{"3", "4"} {
			r.check(os.WriteFile(manifest, []byte("version = \"1.2.0\"\n[settings]\nprice = "+price), 0o600))
			r.run("reload")
			r.expect("price", price)
		}
		r.expect("mods", "m 1.2.0")
		r.replay()
	})
}

func TestReloadLiftsTheRefusalsOfAModThatIsMended(t *testing.T) {
	const guard = `terrace.before("place", function(player, x) return x ~= 2, "not there" end)`
	simulate(t, modded(t, map[string]string{"guard": guard + " oops"}), func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.refused(edit(a, at(3, 0, 0), "brick"), "has stopped")
		r.reloadMod("guard", guard)
		r.check(edit(a, at(3, 0, 0), "brick"))
		r.refused(edit(a, at(2, 0, 0), "brick"), "not there")
		r.replay()
	})
}

func TestReloadedModsHearOfThoseOnlineAndAnnounceNothing(t *testing.T) {
	const script = `local lines, total = {}, terrace.get("total") or 0
		terrace.on("join", function(player, reloading)
			lines[player] = reloading and 100 or 0
			terrace.set("visits", (terrace.get("visits") or 0) + 1)
			terrace.give(player, "stick", reloading and 1 or 10)
			terrace.announce("news")
		end)
		terrace.on("chat", function(player) lines[player], total = lines[player] + 1, total + 1 end)
		terrace.on("leave", function(player) terrace.set("lines", lines[player]); terrace.announce("news") end)
		terrace.on("shutdown", function() terrace.set("total", total) end)
	`
	const report = `table.concat({terrace.get("visits"), terrace.get("lines") or "-", lines.a, total}, " ")`
	config := modded(t, map[string]string{"m": script + answering("report", report)})
	config.Mode = game.Survival
	simulate(t, config, func(r *rig) {
		heard := make(chan string, 64)
		a := r.join(client.Config{Name: "a", OnChat: func(line protocol.Chat) {
			if line.Text == "news" {
				heard <- line.Text
			}
		}})
		r.check(errors.Join(say(a, "one"), say(a, "two")))
		r.writeMod("m", "oops")
		r.fails("reload", "mods/m/init.lua:1:")
		r.expect("report", "1 - 2 2")
		r.reloadMod("m", script+answering("report", report)+"-- changed")
		r.expect("report", "2 2 100 2")
		if sticks := game.Count(new(a.Game().Inventory)[:], "stick"); sticks != 11 || len(heard) != 1 {
			t.Errorf("the player has %d sticks, and has had the news %d times", sticks, len(heard))
		}
		r.replay()
	})
}

func TestReloadedModHasTheLastDataThoughItsScriptReadNone(t *testing.T) {
	script := `local luck = math.random(1000)
		terrace.on("shutdown", function()
			terrace.load(900, 0, 0, 900, 0, 0, function() terrace.set("ended", "yes") end)
		end)
		terrace.after(0, function() terrace.set_block(luck, terrace.get("ended") and 6 or 5, 0, "brick") end)
	` + answering("ended", `terrace.get("ended")`)
	simulate(t, modded(t, map[string]string{"m": script}), func(r *rig) {
		r.reloadMod("m", script+"-- changed")
		r.expect("ended", "yes")
		r.replay()
	})
}

func TestOldModsGoOnIfTheirLastDataCannotBeSaved(t *testing.T) {
	script := `local n = 0
		local function count() n = n + 1; return n end
		terrace.on("shutdown", function() terrace.set("n", n) end)
	` + answering("count", "count()") + answering("saved", `terrace.get("n")`)
	simulate(t, modded(t, map[string]string{"m": script}), func(r *rig) {
		r.expect("count", "1")
		r.writeMod("m", script+"-- changed")
		r.disk.full.Store(true)
		r.fails("reload", "the mods stay as they were")
		r.disk.full.Store(false)
		r.expect("count", "2")
		r.run("reload")
		r.expect("saved", "2")
		r.replay()
	})
}

func TestOldModsGoOnIfTheirLastDataKeepsTheNewFromLoading(t *testing.T) {
	const old = `terrace.on("shutdown", function() terrace.set("ended", true) end)
		terrace.before("place", function(player, x) return x ~= 2, "not there" end)
	`
	simulate(t, modded(t, map[string]string{"m": old + answering("online", "#terrace.players()")}), func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.writeMod("m", `assert(not terrace.get("ended"), "too late")`)
		r.fails("reload", "too late; the mods stay as they were")
		r.expect("online", "1")
		r.check(edit(a, at(3, 0, 0), "brick"))
		r.refused(edit(a, at(2, 0, 0), "brick"), "not there")
		r.replay()
	})
}

func TestDeedsAndNewcomersWaitThroughAReloadAndEachIsHeardOnce(t *testing.T) {
	const script = `local asked, jailed = terrace.get("asked") or 0, {}
		terrace.on("join", function(player) jailed[player] = player == "b" end)
		terrace.before("place", function(player)
			asked = asked + 1
			return not jailed[player], "you are in jail"
		end)
		terrace.on("shutdown", function() terrace.set("asked", asked) end)
	` + slowShutdown
	simulate(t, modded(t, map[string]string{"m": script + answering("asked", "asked")}), func(r *rig) {
		a, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
		r.disk.readDelay.Store(int64(100 * time.Millisecond))
		r.writeMod("m", script+answering("asked", "asked")+"-- changed")
		var all sync.WaitGroup
		for range 2 {
			all.Go(func() { r.run("reload") })
		}
		const tries = 6
		for i := range int32(tries) {
			all.Go(func() { r.check(edit(a, at(2, i%3, i/3), "brick")) })
			all.Go(func() { r.refused(edit(b, at(-2, 0, 0), "brick"), "you are in jail") })
			all.Go(func() { r.run("asked") })
			if i == 1 {
				all.Go(func() { r.join(client.Config{Name: "c"}) })
			}
			r.pass(30 * time.Millisecond)
		}
		all.Wait()
		r.expect("asked", fmt.Sprint(2*tries))
		r.replay()
	})
}

func TestModThatIsNeverDoneCanStillBeReplaced(t *testing.T) {
	const endless = `local function roam(x)
			terrace.load(x, 0, 0, x, 0, 0, function() roam(x + 100000) end)
		end
		terrace.add_command{name = "roam", run = function() roam(100000) end}`
	simulate(t, modded(t, map[string]string{"m": endless}), func(r *rig) {
		r.disk.readDelay.Store(int64(300 * time.Millisecond))
		var roaming sync.WaitGroup
		roaming.Go(func() { r.fails("roam", "the mods are being reloaded") })
		r.pass(0)
		r.reloadMod("m", answering("roam", "'mended'"))
		roaming.Wait()
		r.expect("roam", "mended")
	})
}

func TestReloadEndsCleanlyInAPauseAndInAStop(t *testing.T) {
	const script = `local runs = terrace.get("runs") or 0
		terrace.on("shutdown", function() terrace.set("runs", runs + 1) end)
	` + slowShutdown
	simulate(t, modded(t, map[string]string{"m": script}), func(r *rig) {
		r.join(client.Config{Name: "a"})
		r.run("pause")
		r.reloadMod("m", script+answering("runs", "runs"))
		r.run("resume")
		r.expect("runs", "1")

		r.disk.readDelay.Store(int64(200 * time.Millisecond))
		r.writeMod("m", script+answering("runs", "runs")+"-- changed")
		var reloading sync.WaitGroup
		reloading.Go(func() { r.fails("reload", "the server is stopping") })
		r.pass(100 * time.Millisecond)
		r.check(r.Close())
		reloading.Wait()
		r.restart()
		r.expect("runs", "2")
	})
}

func TestReloadGivesStandingBlocksTheirNewDefinitions(t *testing.T) {
	const block = `terrace.add_block{name = "shifty", colour = "#102030", states = {"off", "on"}`
	const cube, slab = block + `}`, block + `, shape = "slab", light = 7}`
	config := modded(t, map[string]string{"m": cube})
	config.AlwaysWatchable = true
	simulate(t, config, func(r *rig) {
		a, watcher := r.join(client.Config{Name: "a"}), r.join(client.Config{Spectate: true})
		r.run("fill 4 0 4 5 0 5 shifty:on", "tp a 4.5 1 4.5", "grant a admin")
		r.pass(time.Second)
		r.check(edit(a, at(6, 0, 6), "shifty"))
		allSee := func(want func(terrain.BlockInfo) bool, clients ...*client.Client) {
			t.Helper()
			for i, c := range clients {
				for _, place := range []terrain.BlockPos{at(4, 0, 4), at(6, 0, 6)} {
					if info := c.BlockAt(place).Info(); info.Name != "shifty" || !want(info) {
						t.Errorf("client %d has %+v at %v", i, info, place)
					}
				}
			}
		}
		isSlab := func(info terrain.BlockInfo) bool { return info.Shape == terrain.ShapeSlab && info.Light == 7 }

		r.reloadMod("m", slab)
		allSee(isSlab, a, watcher)
		r.sees(a, at(4, 0, 4), "shifty:on")
		r.expect("where a", "4.5 0.5 4.5")
		if self := a.Self(); self.Predicted.Pos != self.Confirmed.Pos {
			t.Errorf("the player expects to be at %v, and is at %v", self.Predicted.Pos, self.Confirmed.Pos)
		}
		r.check(wait(a.Undo))
		r.expect("getblock 6 0 6", "air")
		r.check(wait(a.Redo))

		r.reloadMod("m", "")
		allSee(func(info terrain.BlockInfo) bool { return info.Unknown }, a, watcher, r.join(client.Config{Name: "b"}))
		r.run("fill 7 0 7 8 0 8 brick")
		r.reloadMod("m", cube)
		r.run("fill 4 0 7 5 0 8 shifty")
		isCube := func(info terrain.BlockInfo) bool { return !info.Unknown && info.Shape == terrain.ShapeCube }
		allSee(isCube, r.clients...)
		r.pass(time.Second)
		r.replay()
		r.restart()
		allSee(isCube, r.join(client.Config{Name: "a"}))
	})
}

func TestReloadRenumbersItemsAndRefusesARecipeThatHasMoved(t *testing.T) {
	making := func(item string) string {
		return fmt.Sprintf("terrace.add_item{name = %q}\nterrace.add_recipe{makes = %[1]q, from = {stick = 1}}\n", item)
	}
	config := modded(t, map[string]string{"m": making("wand")})
	config.Mode = game.Survival
	simulate(t, config, func(r *rig) {
		a, b := r.join(client.Config{Name: "a", Lag: 100 * time.Millisecond}), r.join(client.Config{Name: "b"})
		r.run("give a wand", "give a stick 2")
		r.pass(time.Second)
		craftWand := func() error {
			g := a.Game()
			recipe, err := g.Catalogue.RecipeFor("wand", &g.Inventory, nil)
			r.check(err)
			return wait(func(done func(error)) { a.Craft(recipe, done) })
		}
		r.writeMod("m", making("rod")+making("wand"))
		r.run("reload")
		r.refused(craftWand(), "the recipes have just changed")
		r.pass(500 * time.Millisecond)
		r.check(craftWand())
		if others := b.Entities(nil); len(others) != 1 || others[0].Item != "wand" {
			t.Errorf("the other player sees %+v", others)
		}
		r.replay()
	})
}
