package server_test

import (
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/bots/bot"
)

// namesakes is a mod that takes the names of two built-in blocks.
const namesakes = `
	terrace.add_block{name = "fence", colour = "#ff0000", dig_seconds = 0.05, material = "wood", gives = "lantern"}
	terrace.add_item{name = "lantern", food = 3}
	local function look(_, x) return terrace.get_block(tonumber(x), 0, 2) end
	terrace.add_command{name = "look", arguments = "X", run = look}`

func TestNamesakesStayApartAsTheirModGoesAndComes(t *testing.T) {
	simulate(t, modded(t, map[string]string{"own": namesakes}), func(r *rig) {
		folder, aside := filepath.Join(r.config.World, "mods"), filepath.Join(t.TempDir(), "mods")
		holds := func(own, builtIn int) {
			t.Helper()
			a := r.join(client.Config{Name: "a"})
			r.pass(time.Second)
			if carried(a, "lantern") != own || carried(a, "terrace:lantern") != builtIn {
				t.Errorf("the player has %v", a.Game().Inventory)
			}
		}
		r.join(client.Config{Name: "a"})
		r.run("mode a survival", "give a lantern 2", "give a terrace:lantern 5")
		r.run("setblock 0 0 2 fence")
		r.run("setblock 2 0 2 terrace:fence")
		r.expect("getblock 0 0 2", "fence")
		r.expect("getblock 2 0 2", "terrace:fence")
		r.check(r.stop())

		r.check(os.Rename(folder, aside))
		r.start()
		r.join(client.Config{Name: "a"})
		r.run("setblock 4 0 2 fence", "give a lantern 1")
		r.restart()
		holds(2, 6)
		r.check(r.stop())

		r.check(os.Rename(aside, folder))
		r.start()
		holds(2, 6)
		for x, want := range map[string]string{"0": "fence", "2": "terrace:fence", "4": "terrace:fence"} {
			r.expect("getblock "+x+" 0 2", want)
			r.expect("look "+x, want)
		}
	})
}

func TestSurvivalSpendsAndGivesTheRightNamesake(t *testing.T) {
	config := modded(t, map[string]string{"own": namesakes})
	config.Mode = game.Survival
	simulate(t, config, func(r *rig) {
		r.converse("a", func(ask func(string) (bot.Event, bot.Observation)) {
			do := func(command, refusal string) bot.Event {
				t.Helper()
				event, _ := ask(command)
				if event.Reason != refusal {
					t.Errorf("%s: %q, want %q", command, event.Reason, refusal)
				}
				return event
			}
			r.run("give a fence 1", "give a gate 2")
			do(`{"cmd":"place","at":[2,0,0],"block":"terrace:fence"}`, "you have no fences")
			do(`{"cmd":"place","at":[2,0,0],"block":"fence"}`, "")
			do(`{"cmd":"place","at":[0,0,-2],"block":"gate"}`, "")
			r.run("give a terrace:fence 2")
			do(`{"cmd":"place","at":[0,0,2],"block":"fence"}`, "you have no fences")
			do(`{"cmd":"place","at":[0,0,2],"block":"terrace:fence"}`, "")
			found := do(`{"cmd":"find","block":"fence"}`, "").Found
			if len(found) != 1 || found[0] != [3]int32{2, 0, 0} {
				t.Errorf("the mod's fences are at %v", found)
			}
			event, o := ask(`{"cmd":"peek","at":[0,0,2]}`)
			counts := map[string]uint8{}
			for _, stack := range o.Self.Inventory {
				counts[stack.Item] = stack.Count
			}
			if event.Block != "terrace:fence" || !maps.Equal(counts, map[string]uint8{"gate": 1, "terrace:fence": 1}) {
				t.Errorf("it sees %s, and has %v", event.Block, counts)
			}
		})
		r.replay()
	})
}

func TestToolsKeepNamesakesApartAndLeaveAModItsCommands(t *testing.T) {
	script := namesakes + `
		terrace.add_item{name = "wand"}
		for _, name in ipairs{"replace", "clone", "undo", "wand", "getstate"} do
			terrace.add_command{name = name, run = function() return "the mod's" end}
		end`
	simulate(t, modded(t, map[string]string{"own": script}), func(r *rig) {
		ada := r.filler()
		holds := func(z string, first, second string) {
			t.Helper()
			r.expect("terrace:getstate 0 0 "+z, first)
			r.expect("terrace:getstate 2 0 "+z, second)
		}
		for _, name := range []string{"replace", "clone", "undo", "wand", "getstate"} {
			r.expect(name, "the mod's")
		}
		r.run("fill 0 0 5 0 0 5 fence", "fill 2 0 5 2 0 5 terrace:fence:to_north")
		r.check(paste(ada, r.copies(ada, at(0, 0, 5), at(2, 0, 5)), at(0, 0, 7), false))
		holds("7", "fence", "terrace:fence:to_north")
		r.run("terrace:clone 0 0 5 2 0 5 0 0 9 180")
		holds("9", "terrace:fence:to_south", "fence")

		r.says(ada, "terrace:replace 0 0 5 2 0 5 fence brick")
		holds("5", "brick", "terrace:fence:to_north")
		r.says(ada, "terrace:replace 0 0 5 2 0 5 terrace:fence glass")
		holds("5", "brick", "glass")
		r.check(wait(ada.Undo))
		r.says(ada, "terrace:undo")
		holds("5", "fence", "terrace:fence:to_north")

		r.says(ada, "terrace:wand")
		if carried(ada, "terrace:wand") != 1 || carried(ada, "wand") != 0 {
			t.Errorf("she has %v", ada.Game().Inventory)
		}
		r.replay()
	})
}

func TestModsKnowATurnedChestOrLogAndACornerByTheirPlainNames(t *testing.T) {
	const guard = `
		terrace.before("dig", function(_, _, _, _, block) return block ~= "chest", "locked" end)
		local function look() return terrace.get_block(2, 0, 0) .. " " .. terrace.get_state(2, 0, 0) end
		terrace.add_command{name = "look", run = look}`
	simulate(t, modded(t, map[string]string{"guard": guard}), func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		for state, plain := range map[string]string{
			"log:x": "log", "furnace:west": "furnace", "stairs:east,outer_left": "stairs:east",
			"torch:east": "torch:east", "slab:upper": "slab:upper",
		} {
			r.run("setblock 2 0 0 " + state)
			r.expect("look", plain+" "+state)
		}
		r.run("setblock 2 0 0 chest:east")
		r.refused(edit(a, at(2, 0, 0), "air"), "locked")
	})
}
