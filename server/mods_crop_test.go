package server_test

import (
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
)

func TestTomatoesAreSownRipenAcrossARestartAndGiveSeveralDrops(t *testing.T) {
	config := modded(t, nil, "crop")
	config.Mode = game.Survival
	simulate(t, config, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		sow := func(x, y, z int32) error { return wait(func(done func(error)) { a.UseItem(at(x, y, z), done) }) }
		r.run("give a tomato_seeds 1", "setblock 1 -1 0 tilled_soil")
		r.refused(sow(0, -1, 1), "on empty soil that you have tilled")
		r.refused(wait(a.UseInAir), "on empty soil that you have tilled")
		r.check(sow(1, -1, 0))
		r.sees(a, at(1, 0, 0), "tomato_plant")
		r.refused(sow(1, -1, 0), "there is nothing in your hand")

		r.run("reload", "tickrate 200")
		r.pass(6500 * time.Millisecond)
		r.sees(a, at(1, 0, 0), "tomato_plant:leafy")
		r.replay()

		// The timer runs out while nobody is near, and two stages are then made up at once.
		r.restart()
		r.run("tickrate 200")
		r.pass(12 * time.Second)
		r.run("tickrate 20")
		a = r.join(client.Config{Name: "a"})
		r.pass(200 * time.Millisecond)
		r.sees(a, at(1, 0, 0), "tomato_plant:ripe")

		r.check(edit(a, at(1, 0, 0), "air"))
		r.pass(time.Second)
		has := a.Game().Inventory
		if game.Count(has[:], "tomato") < 2 || game.Count(has[:], "tomato_seeds") < 1 {
			t.Errorf("the harvest is %v", has[:3])
		}
		r.replay()
	})
}
