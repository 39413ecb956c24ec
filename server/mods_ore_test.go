package server_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/repair"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// foundOffline returns the places of a block in a level-0 cell, as the tools see the world with its present mods.
func (r *rig) foundOffline(dir, name string, pos terrain.CellPos) (found []terrain.BlockPos) {
	sources, err := mods.Read(dir)
	r.check(err)
	stored, err := store.Location{Dir: dir}.Read(r.Context())
	r.check(err)
	defer func() { r.check(stored.Close()) }()
	simulation, rt := world.New(sim.Config{Mods: sources}), runtime.New(runtime.Config{})
	defer func() { r.check(rt.Close()) }()
	stored.UseBlocks(simulation.Catalogue().AddedBlocks())
	collect := func(_ terrain.CellPos, cell *terrain.Cell) {
		for i := range 32 * 32 * 32 {
			if x, y, z := i%32, i/32%32, i/1024; cell.At(x, y, z).String() == name {
				found = append(found, pos.Origin().Offset(int32(x), int32(y), int32(z)))
			}
		}
	}
	r.check(cells.Preview(rt, stored, "", simulation.Features(), func(cache *cells.Cache) error {
		return cache.Visit(r.Context(), "find", terrain.BoxOf(pos.Origin(), pos.Origin()).Cells(), collect)
	}))
	return found
}

func spaced(p terrain.BlockPos) string { return fmt.Sprint(p.X, p.Y, p.Z) }

func TestAModsOreIsMinedAndCraftedAndItsShrineIsLocated(t *testing.T) {
	config := modded(t, nil, "ore")
	config.Recipe = terrain.Recipe{Generator: "flat", Seed: "1"}
	config.Mode = game.Survival
	simulate(t, config, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.run("give a stone_pickaxe")
		for x := range int32(2) {
			vein := r.foundOffline(config.World, "moonstone_ore", terrain.CellPos{X: x, Y: -1})[0]
			r.expect("getblock "+spaced(vein), "moonstone_ore")
			feet := vein.Offset(0, 1, 0)
			r.run("fill "+spaced(feet)+" "+spaced(feet.Offset(0, 1, 0))+" air",
				fmt.Sprintf("tp a %v %d %v", float64(feet.X)+0.5, feet.Y, float64(feet.Z)+0.5))
			r.pass(time.Second)
			r.sees(a, vein, "moonstone_ore")
			r.check(edit(a, vein, "air"))
			r.pass(time.Second)
		}
		g := a.Game()
		recipe, err := g.Catalogue.RecipeFor("moon_lamp", &g.Inventory, nil)
		r.check(err)
		r.check(wait(func(done func(error)) { a.Craft(recipe, done) }))

		var door terrain.BlockPos
		_, err = fmt.Sscan(r.run("locate shrine 0 0"), &door.X, &door.Y, &door.Z)
		r.check(err)
		r.expect("getblock "+spaced(door.Offset(0, 1, -4)), "moon_lamp")
		r.replay()
	})
}

func TestEditedLandKeepsItsOresAndStructuresAsModsComeAndGo(t *testing.T) {
	const script = `terrace.add_block{name = "tin", colour = "#c0c0c0"}
		terrace.add_ore{block = "tin", per_cell = 40}
		terrace.add_structure{name = "floor", spacing = 32, legend = {b = "brick"}, layers = {{"bb"}}}`
	config := modded(t, nil)
	config.Recipe = terrain.Recipe{Generator: "flat", Seed: "1"}
	walled, mined, untouched := terrain.CellPos{X: 2, Y: -1}, terrain.CellPos{X: 4, Y: -1}, terrain.CellPos{X: 6, Y: -1}
	simulate(t, config, func(r *rig) {
		count := func(name string, pos terrain.CellPos) int { return len(r.foundOffline(config.World, name, pos)) }
		sound := func() {
			if report, err := repair.Check(r.Context(), store.Location{Dir: config.World}); err != nil || !report.OK {
				t.Fatalf("the check gives %+v, %v", report, err)
			}
		}
		// A wall of stone where there was stone is no difference from the generator.
		r.run("fill 64 -30 0 95 -10 31 air", "fill 64 -30 0 95 -10 31 stone")
		folder := filepath.Join(config.World, "mods", "tin")
		r.check(os.MkdirAll(folder, 0o750))
		r.check(os.WriteFile(filepath.Join(folder, "init.lua"), []byte(script), 0o600))
		veins := r.foundOffline(config.World, "tin", mined)
		r.restart()
		intruders := count("tin", walled) + count("brick", walled.Offset(0, 1, 0))
		if intruders > 0 || count("brick", mined.Offset(0, 1, 0)) != 2 {
			t.Error("the mod has changed the land that was built on, or has left the rest bare")
		}
		dug, replaced := spaced(veins[0]), spaced(veins[1])
		r.expect("getblock "+dug, "tin")
		r.run("setblock "+dug+" stone", "setblock "+replaced+" air", "setblock "+replaced+" tin")
		sound()

		aside := filepath.Join(config.World, "tin")
		r.check(os.Rename(folder, aside))
		r.restart()
		if count("tin", mined) != len(veins)-1 || count("tin", untouched) > 0 {
			t.Errorf("without the mod, %d of %d are left where it was mined", count("tin", mined), len(veins))
		}
		a := r.join(client.Config{Name: "a"})
		r.run("tp a " + spaced(mined.Origin().Offset(16, 32, 16)))
		r.pass(time.Second)
		r.sees(a, veins[1], "tin")
		sound()

		r.check(os.Rename(aside, folder))
		r.restart()
		r.expect("getblock "+dug, "stone")
		r.expect("getblock "+replaced, "tin")
		if count("tin", walled) > 0 || count("tin", untouched) == 0 {
			t.Error("with the mod back, it is in the wall or not in new land")
		}
		sound()
	})
}

func TestAReloadRedrawsAnOreAndLeavesItsVeinsUntilARestart(t *testing.T) {
	const script = `terrace.add_block{name = "tin", light = %d} terrace.add_ore{block = "tin", per_cell = %d}`
	config := modded(t, map[string]string{"tin": fmt.Sprintf(script, 0, 9)})
	config.Recipe = terrain.Recipe{Generator: "flat", Seed: "1"}
	simulate(t, config, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		vein := r.foundOffline(config.World, "tin", terrain.CellPos{Y: -1})[0]
		r.sees(a, vein, "tin")
		r.check(os.WriteFile(filepath.Join(config.World, "mods/tin/init.lua"), fmt.Appendf(nil, script, 7, 0), 0o600))
		r.contains(r.run("reload"), "ores", "restart")
		r.pass(2 * time.Second)
		if block, _, _ := a.Peek(vein); block.String() != "tin" || block.Info().Light != 7 {
			t.Errorf("after the reload it is %+v", block.Info())
		}
		r.replay()
		r.restart()
		r.expect("getblock "+spaced(vein), "stone")
	})
}
