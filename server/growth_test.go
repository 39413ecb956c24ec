package server_test

import (
	"fmt"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

// shortTree returns the foot of a short tree of a generator, and a leaf at the top of it.
func shortTree(r *rig, gen terrain.Generator) (foot, top terrain.BlockPos) {
	var cell terrain.Cell
	spawn, _ := gen.Spawn()
	for pos := range terrain.BoxOf(spawn.Offset(-256, -32, -256), spawn.Offset(256, 32, 256)).Cells() {
		gen.Generate(&cell, pos)
		for i := range 16 * 16 * 16 {
			x, y, z := 8+i%16, i/256, 8+i/16%16
			if cell.At(x, y, z).Info().Material != terrain.MaterialSoil || cell.At(x, y+1, z).String() != "log" {
				continue
			}
			foot = pos.Origin().Offset(int32(x), int32(y+1), int32(z))
			for top = foot; cell.At(top.Local(0)).String() == "log"; {
				top.Y++
			}
			if top.Y-foot.Y == 5 && cell.At(top.Local(0)) != terrain.Air {
				return foot, top
			}
		}
	}
	r.Fatal("there is no tree near the spawn")
	return foot, top
}

func TestFelledCrownWithersAroundAHedgeAndARollbackBringsItBack(t *testing.T) {
	recipe := terrain.Recipe{Generator: "hills", Seed: "1", Version: 1}
	simulate(t, recorded(t, server.Config{Recipe: recipe, MaxMobs: -1}), func(r *rig) {
		gen, err := terrain.NewGenerator(recipe)
		r.check(err)
		foot, top := shortTree(r, gen)
		place := func(p terrain.BlockPos) string { return fmt.Sprintf("%d %d %d", p.X, p.Y, p.Z) }
		crown, hedge := r.run("getblock "+place(top)), foot.Offset(1, 0, 0)
		r.run(fmt.Sprintf("fill %s %s %s", place(hedge), place(hedge), crown))
		feller := r.join(client.Config{Name: "feller"})
		r.run("tp feller "+place(foot.Offset(-1, 1, 0)), "tickrate 200")
		r.pass(time.Second)
		for log := foot; log != top; log.Y++ {
			r.check(edit(feller, log, "air"))
		}
		r.pass(time.Second)
		r.expect("getblock "+place(top), "air")
		r.expect("getblock "+place(hedge), crown)
		r.run("rollback feller 1h")
		r.pass(time.Second)
		r.expect("getblock "+place(top), crown)
		r.expect("getblock "+place(foot), "log")
		r.replay()
	})
}

func TestRollbackBringsBackACropThatGrowsOnAndHurriesNoOther(t *testing.T) {
	simulate(t, server.Config{MaxMobs: -1}, func(r *rig) {
		vandal := r.join(client.Config{Name: "vandal"})
		r.run("setblock 5 -1 0 water", "setblock 2 -1 0 tilled_soil", "setblock 2 0 0 wheat:3",
			"setblock 3 -1 0 tilled_soil", "setblock 3 0 0 beets:1")
		r.check(edit(vandal, at(2, 0, 0), "air"))
		r.run("tickrate 200")
		r.pass(time.Second)
		for vandal.BlockAt(at(3, 0, 0)).String() == "beets:1" {
			r.pass(200 * time.Millisecond)
		}
		r.run("rollback vandal 1h")
		r.pass(time.Second)
		r.sees(vandal, at(3, 0, 0), "beets:2")
		r.sees(vandal, at(2, 0, 0), "wheat:3")
		r.pass(8 * time.Second)
		r.sees(vandal, at(2, 0, 0), "wheat")
	})
}
