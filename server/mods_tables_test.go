package server_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
)

const furnishings = `
	terrace.add_block{name = "stove", facing = true, material = "plant", states = {
		"cold", {name = "hot", light = 9, drops = {{item = "coal", count = 3}, "stove"}},
	}}
	terrace.add_block{name = "hatch", shape = "door"}
	terrace.add_block{name = "railing", shape = "fence", states = {"new", "old"}}
	terrace.add_recipe{makes = "stove", from = {["group:planks"] = 2}}
	terrace.add_command{name = "kindle", help = "light it", run = function() terrace.set_state(2, 0, 0, "hot") end}`

func TestModsStatesArePlacedTurnedRolledBackAndKeptWhileTheModIsAway(t *testing.T) {
	config := modded(t, map[string]string{"home": furnishings})
	simulate(t, config, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.check(edit(a, at(2, 0, 0), "stove:east"))
		r.run("kindle", "setblock 3 0 0 railing:old", "setblock 4 0 0 railing")
		r.sees(a, at(2, 0, 0), "stove:east,hot")
		r.sees(a, at(3, 0, 0), "railing:to_east,to_west,old")

		r.check(edit(a, at(0, 0, 3), "hatch"))
		r.check(wait(func(done func(error)) { a.Operate(at(0, 0, 3), done) }))
		r.sees(a, at(0, 1, 3), "hatch:open,upper")

		r.run("clone 2 0 0 2 0 0 2 0 6 90", "clone 2 0 0 2 0 0 2 0 8 mirror")
		r.pass(time.Second)
		r.sees(a, at(2, 0, 6), "stove:south,hot")
		r.sees(a, at(2, 0, 8), "stove:west,hot")
		r.run("rollback a 1h")
		r.pass(time.Second)
		r.sees(a, at(2, 0, 0), "air")
		r.replay()

		mod := filepath.Join(config.World, "mods", "home")
		r.check(os.Rename(mod, config.World+"/home"))
		r.restart()
		r.run("setblock 2 1 6 brick") // so that its cell is written again
		r.check(os.Rename(config.World+"/home", mod))
		r.restart()
		a = r.join(client.Config{Name: "a"})
		if block, _, _ := a.Peek(at(2, 0, 6)); block.String() != "stove:south,hot" || block.Info().Light != 9 {
			t.Errorf("with the mod back it is %+v", block.Info())
		}
	})
}

func TestModsBlockIsCraftedFromAGroupAndGivesTheDropsOfItsState(t *testing.T) {
	config := modded(t, map[string]string{"home": furnishings})
	config.Mode = game.Survival
	simulate(t, config, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.run("give a planks", "give a birch_planks")
		r.pass(time.Second)
		g := a.Game()
		recipe, err := g.Catalogue.RecipeFor("stove", &g.Inventory, nil)
		r.check(err)
		r.check(wait(func(done func(error)) { a.Craft(recipe, done) }))
		r.refused(edit(a, at(2, 0, 0), "stove:hot"), "only in its first state")
		r.check(edit(a, at(2, 0, 0), "stove"))
		r.run("kindle")
		r.sees(a, at(2, 0, 0), "stove:hot")
		r.check(edit(a, at(2, 0, 0), "air"))
		r.run("tp a 2.5 0 0.5")
		r.pass(2 * time.Second)
		bag := a.Game().Inventory
		if game.Count(bag[:], "coal") != 3 || game.Count(bag[:], "stove") != 1 || game.Count(bag[:], "planks") != 0 {
			t.Errorf("the player has %v", bag)
		}
		r.replay()
	})
}

func TestItemPastTheFirstFourThousandIsSeenInAHand(t *testing.T) {
	config := modded(t, map[string]string{"many": `for i = 1, 3000 do terrace.add_item{name = "i" .. i} end`})
	config.Mode = game.Survival
	simulate(t, config, func(r *rig) {
		r.join(client.Config{Name: "a"})
		b := r.join(client.Config{Name: "b"})
		r.run("give a i3000")
		r.pass(time.Second)
		holds := func(e client.Entity) bool { return e.Item == "i3000" && e.Guise == 0 }
		seen := b.Entities(nil)
		if b.Game().Catalogue.ItemNumber("i3000") < 1<<12 || !slices.ContainsFunc(seen, holds) {
			t.Errorf("the other player sees %+v", seen)
		}
	})
}
