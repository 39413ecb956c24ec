package server_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server"
)

// modded returns a world with some of the example mods, and others from their scripts.
func modded(t *testing.T, scripts map[string]string, examples ...string) server.Config {
	config := recorded(t, server.Config{World: t.TempDir()})
	var err error
	for _, name := range examples {
		err = errors.Join(err, os.CopyFS(filepath.Join(config.World, "mods", name), os.DirFS("../examples/mods/"+name)))
	}
	for name, script := range scripts {
		files := fstest.MapFS{"init.lua": {Data: []byte(script)}}
		err = errors.Join(err, os.CopyFS(filepath.Join(config.World, "mods", name), files))
	}
	if err != nil {
		t.Fatal(err)
	}
	return config
}

func TestHomesAndWarpsOutlastTheServer(t *testing.T) {
	simulate(t, modded(t, nil, "homes"), func(r *rig) {
		a := r.join(client.Config{Name: "Ada"})
		r.refused(say(a, "/home"), "you have no home")
		r.refused(say(a, "/setwarp x"), "moderate privilege")
		r.run("tp ada 500.25 0 -7", "grant ada moderate")
		r.check(say(a, "/sethome"))
		r.run("tp ada 1 0 1")
		r.check(say(a, "/setwarp Plaza"))
		r.restart()
		a = r.join(client.Config{Name: "ADA", Key: keyOf("Ada")})
		r.check(say(a, "/home"))
		r.expect("where ada", "500.25 0 -7")
		r.check(say(a, "/warp plaza"))
		r.expect("where ada", "1 0 1")
		r.expect("warp", "plaza")
		r.fails("setwarp", "usage: setwarp NAME")
		r.replay()
	})
}

func TestModsBlockIsCraftedSentAndKeptWhileTheModIsAway(t *testing.T) {
	config := modded(t, nil, "ruby")
	config.Mode = game.Survival
	simulate(t, config, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.run("setblock -2 0 0 workbench", "give a iron_pickaxe")
		for tries := 0; tries < 100 && game.Count(new(a.Game().Inventory)[:], "ruby") < 4; tries++ {
			r.run("setblock 2 0 0 copper_ore")
			r.check(edit(a, at(2, 0, 0), "air"))
			r.pass(time.Second)
		}
		g := a.Game()
		recipe, err := g.Catalogue.RecipeFor("ruby_block", &g.Inventory, a.Stations())
		r.check(err)
		r.check(wait(func(done func(error)) { a.Craft(recipe, done) }))
		r.check(edit(a, at(2, 0, 0), "ruby_block"))
		r.sees(a, at(2, 0, 0), "ruby_block")
		if len(g.Catalogue.Additions().Blocks[0].Texture(0)) == 0 {
			t.Error("the client has no texture")
		}
		r.replay()

		mod := filepath.Join(config.World, "mods", "ruby")
		r.check(os.Rename(mod, config.World+"/ruby"))
		r.restart()
		a = r.join(client.Config{Name: "a"})
		if block, _, _ := a.Peek(at(2, 0, 0)); !block.Info().Unknown || !block.Solid() {
			t.Errorf("without the mod it is %+v", block.Info())
		}
		r.run("fill 2 1 0 3 1 0 brick") // so that its cell is written again
		r.check(os.Rename(config.World+"/ruby", mod))
		r.restart()
		a = r.join(client.Config{Name: "a"})
		if block, _, _ := a.Peek(at(2, 0, 0)); block.String() != "ruby_block" || block.Info().Light != 9 {
			t.Errorf("with the mod back it is %+v", block.Info())
		}
	})
}

func TestSpleefIsPlayedAndWon(t *testing.T) {
	simulate(t, modded(t, nil, "spleef"), func(r *rig) {
		var last atomic.Pointer[string]
		a := r.join(client.Config{Name: "a", OnChat: func(line protocol.Chat) { last.Store(&line.Text) }})
		b := r.join(client.Config{Name: "b"})
		r.check(errors.Join(say(a, "/spleef"), say(b, "/spleef")))
		r.pass(7 * time.Second)
		under := b.Self().Confirmed.Pos.Block().Offset(0, -1, 0)
		r.refused(edit(a, at(1, 301, 0), "brick"), "nothing may be built in the arena")
		r.check(edit(a, under, "air"))
		r.pass(2 * time.Second)
		r.expect("where b", "0.5 0 0.5")
		if *last.Load() != "a wins at spleef; wins so far: 1" {
			t.Errorf("the last line is %q", *last.Load())
		}
		r.replay()
	})
}

func TestBadModsFailWithTheirLineAndTheServerGoesOn(t *testing.T) {
	scripts := map[string]string{
		"loop":    "\nterrace.on('join', function()\n  while true do end\nend)",
		"huge":    "terrace.after(0, function()\n  local s = ('x'):rep(1e10)\nend)",
		"doubles": "terrace.on('chat', function()\n  local s = 'x'\n  while true do s = s .. s end\nend)",
		"files":   "\n\n\nio.open('/etc/passwd')",
		"half": "terrace.add_command{name = 'half', run = function()\n" +
			"  terrace.set_block(1, 5, 1, 'brick')\n  error('oops')\nend}",
		"typo": "terrace.add_block{name = 'x', colur = '#102030'}",
		"slow": "terrace.every(0.05, function() for i = 1, 60000 do end end)",
		"guard": `terrace.before("join", function(name) return name ~= "mallory", "not you" end)
			terrace.before("chat", function(name, text) return text ~= "rude" end)
			terrace.every(1, function() terrace.set_block(math.random(50), 9, 0, "glass") end)`,
	}
	simulate(t, modded(t, scripts), func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		_, err := r.try(client.Config{Name: "mallory"})
		r.refused(err, "not you")
		r.check(say(a, "hello"))
		r.refused(say(a, "rude"), "the mod guard does not allow that")
		r.fails("half", "mods/half/init.lua:3: oops")
		r.expect("getblock 1 5 1", "air")
		if r.logged(`traceback="in builtin 'error'; mods/half/init.lua:3: in the function at line 1"`) != 1 {
			t.Error("the log has no traceback")
		}
		r.pass(5 * time.Second)
		r.unharmed(a)
		status := r.run("mods")
		for _, want := range []string{"mods/loop/init.lua:3:", "mods/huge/init.lua:2:", "mods/doubles/init.lua:3:"} {
			if r.logged(`error="`+want) != 1 {
				t.Errorf("%q is not in the log once", want)
			}
		}
		for _, want := range []string{
			"mods/files/init.lua:4:", `did you mean "colour"?`, "doubles; ", "guard; half; huge; loop; slow; ",
		} {
			if !strings.Contains(status, want) {
				t.Errorf("%q is not in %s", want, status)
			}
		}
		rolledBack := r.run("rollback mod:guard 1h")
		if r.logged("event=mod_stopped") != 2 || r.logged(`task="mod slow"`) != 1 || rolledBack == "0" {
			t.Errorf("the log has:\n%s", &r.log)
		}
		r.replay()
	})
}

func TestModsDataIsUndoneWithItsBlocks(t *testing.T) {
	script := `terrace.add_command{name = "stack", run = function()
		local height = terrace.get("height") or 0
		terrace.set_block(900, height, 900, "brick")
		terrace.set("height", height + 1)
		return height
	end}`
	simulate(t, modded(t, map[string]string{"tower": script}), func(r *rig) {
		r.expect("stack", "0")
		r.disk.full.Store(true)
		r.fails("stack", "the disk is full")
		r.disk.full.Store(false)
		r.expect("stack", "1")
		r.expect("surface 900 900", "1")
		r.replay()
	})
}
