package server_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/internal/land/gauntlet"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

// keepsSeeing fails unless a client shows some blocks at every moment of the next second.
func (r *rig) keepsSeeing(c *client.Client, want map[terrain.BlockPos]string) {
	r.Helper()
	for range 200 {
		for place, block := range want {
			r.sees(c, place, block)
		}
		if r.Failed() {
			r.FailNow()
		}
		r.pass(5 * time.Millisecond)
	}
}

func TestJoinedShapesShowAtOnceAndNeverFlicker(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a := r.join(client.Config{Name: "a", Lag: 100 * time.Millisecond})
		r.pass(time.Second)
		for x := range int32(3) {
			a.Edit(at(x-1, 0, 2), "fence", nil)
			r.pass(30 * time.Millisecond)
		}
		a.Edit(at(3, 0, 0), "slab", nil)
		a.Edit(at(3, 0, 0), "slab:upper", nil)
		r.keepsSeeing(a, map[terrain.BlockPos]string{
			at(-1, 0, 2): "fence:to_east", at(0, 0, 2): "fence:to_east,to_west", at(1, 0, 2): "fence:to_west",
			at(3, 0, 0): "stone",
		})
		a.Dig(at(0, 0, 2), nil)
		r.keepsSeeing(a, map[terrain.BlockPos]string{at(-1, 0, 2): "fence", at(0, 0, 2): "air", at(1, 0, 2): "fence"})

		r.run("protect b 0 0 2 0 0 2")
		r.refused(edit(a, at(0, 0, 2), "fence"), "protected")
		r.keepsSeeing(a, map[terrain.BlockPos]string{at(-1, 0, 2): "fence", at(0, 0, 2): "air", at(1, 0, 2): "fence"})
	})
}

func TestRightClickStacksHangsDoubleDoorsAndStandsThingsInGrass(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		click := func(item string, on terrain.BlockPos, x, y int32) {
			r.Helper()
			r.check(wait(func(done func(error)) { a.Conjure(0, item, done) }))
			r.check(wait(func(done func(error)) { a.Use(&game.Aim{At: on, Before: on.Offset(x, y, 0)}, done) }))
		}
		click("slab", at(2, -1, 0), 0, 1)
		click("slab", at(2, 0, 0), 1, 0)
		click("slab", at(2, 0, 0), 0, 1)
		r.expect("getstate 2 0 0", "stone")
		r.expect("getstate 3 0 0", "slab")

		click("candle", at(2, -1, 2), 0, 1)
		click("candle", at(2, 0, 2), 1, 0)
		r.expect("getstate 2 0 2", "candle:2")

		click("door", at(0, -1, -2), 0, 1)
		click("door", at(1, -1, -2), 0, 1)
		r.expect("getstate 1 1 -2", "door:upper,right")

		r.run("setblock -2 0 0 tuft")
		r.pass(time.Second)
		click("torch", at(-2, 0, 0), 1, 0)
		r.expect("getstate -2 0 0", "torch")
	})
}

func TestSetblockJoinsAcrossTheEdgeOfACellWithNobodyNear(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("setblock 1023 5 5 fence", "setblock 1022 5 5 fence")
		r.pass(10 * time.Second)
		r.run("setblock 1024 5 5 stone")
		r.expect("getstate 1023 5 5", "fence:to_east,to_west")
	})
}

func TestRollbackTakesAFenceThatOthersHaveJoinedAndChargesThemNothing(t *testing.T) {
	simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
		ada, vandal := r.join(client.Config{Name: "ada"}), r.join(client.Config{Name: "vandal"})
		r.run("give ada fence 2", "give vandal fence 1", "setblock 0 0 3 fence:to_south")
		r.check(edit(vandal, at(0, 0, 2), "fence"))
		r.check(edit(ada, at(-1, 0, 2), "fence")) // in another cell
		r.check(edit(ada, at(1, 0, 2), "fence"))
		if blamed := r.run("who 0 0 2"); strings.Contains(blamed, "ada") || !strings.Contains(blamed, "vandal") {
			t.Errorf("the blame is %s", blamed)
		}
		if deeds := r.run("audit ada"); strings.Contains(deeds, "[0,0,2]") {
			t.Errorf("the audit is %s", deeds)
		}
		built := r.saved()
		r.run("rollback vandal 1h")
		r.pass(time.Second)
		for place, want := range map[string]string{
			"0 0 2": "air", "-1 0 2": "fence", "1 0 2": "fence", "0 0 3": "fence:to_south",
		} {
			r.expect("getstate "+place, want)
		}
		if carried(vandal, "terrace:fence") != 1 || carried(ada, "terrace:fence") != 0 || r.saved().debts != 0 {
			t.Errorf("there are %v", r.saved().items)
		}
		r.run("unrollback vandal 1h")
		r.same("after the unrollback", r.saved(), built)
	})
}

func TestRollbackTakesADoorAndAPlateThatOthersHaveUsed(t *testing.T) {
	simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
		ada, vandal := r.join(client.Config{Name: "ada"}), r.join(client.Config{Name: "vandal"})
		r.run("give vandal door 1", "give vandal plate 1")
		before := r.saved()
		r.check(edit(vandal, at(2, 0, 2), "door"))
		r.check(edit(vandal, at(-2, 0, 0), "plate"))
		r.check(operate(ada, at(2, 0, 2)))
		r.run("tp ada -1.5 0 0.5")
		r.pass(time.Second)
		r.expect("getstate -2 0 0", "plate:on")
		r.run("rollback vandal 1h")
		r.same("after the rollback", r.saved(), before)
	})
}

func TestRollbackRefundsNoVineThatHasDroppedWithItsWall(t *testing.T) {
	simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.run("give a vine 1", "setblock 3 0 0 wool", "setblock 3 1 0 sand")
		r.check(edit(a, at(2, 1, 0), "vine:to_east"))
		r.run("setblock 3 0 0 air")
		r.pass(time.Second)
		r.expect("getblock 2 1 0", "air")
		r.run("rollback a 1h")
		if items := r.saved().items; items["terrace:vine"] != 1 {
			t.Errorf("there are %v", items)
		}
	})
}

func TestRollbacksOfTangledShapesLeaveEachFittingAndThenNothingAndReplay(t *testing.T) {
	names := []string{"air", "air", "air", "brick", "fence", "wall", "pane", "stairs", "stairs:east", "slab", "gate"}
	for seed := range uint64(*tangledGames) {
		simulate(t, recorded(t, server.Config{}), func(r *rig) {
			players := []*client.Client{r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})}
			r.run("tp a 0.5 0 3.5", "tp b 0.5 0 3.5")
			r.pass(time.Second)
			before, pick := r.saved(), rand.New(rand.NewPCG(seed, 3)).IntN
			for range 40 { // each builds on every other square, so that all they share is joins
				x, z := int32(pick(4)-2), int32(pick(4)-2)
				_ = edit(players[(x+z)&1], at(x, 0, z), names[pick(len(names))])
				r.pass(100 * time.Millisecond)
			}
			r.run("rollback a 1h")
			r.pass(time.Second)
			for i := range int32(16) {
				place := at(i%4-2, 0, i/4-2)
				around := func(x, y, z int32) terrain.Block { return players[1].BlockAt(place.Offset(x, y, z)) }
				block := around(0, 0, 0)
				if poses.Joined(block, around) != block || (place.X+place.Z)&1 == 0 && block != terrain.Air {
					t.Errorf("seed %d: %v is left at %v", seed, block, place)
				}
			}
			r.run("rollback b 1h")
			r.same(fmt.Sprint("with seed ", seed), r.saved(), before)
			r.replay()
		})
	}
}

func TestBotWalksRoundAFenceThroughItsGateAndAlongItsTop(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("fill 3 0 -4 9 0 4 fence", "fill 4 0 -3 8 0 3 air", "setblock 9 0 0 gate:east,open",
			"fill 4 0 -3 8 0 0 red_carpet", "fill 10 0 -6 11 0 6 snow_layer:3", "setblock 5 0 3 stone",
			"fill -3 -1 5 8 -1 6 lava")
		r.puppet(client.Config{Name: "a", Lag: 50 * time.Millisecond}, func(do func(bot.Command) func() error) {
			for _, stop := range []struct {
				place  gauntlet.Place
				height protocol.Length
			}{{gauntlet.Place{5, 0, -1}, 1}, {gauntlet.Place{3, 1, 0}, 24}, {gauntlet.Place{0, 0, 0}, 0}} {
				err := do(walkTo(stop.place))()
				feet := r.clients[0].Self().Confirmed.Pos
				there := feet.Block() == at(stop.place[0], stop.place[1], stop.place[2])
				if err != nil || !there || feet[1] != stop.height*protocol.Metre/16 {
					t.Errorf("on the way to %v it stopped at %v: %v", stop.place, feet.Metres(), err)
				}
			}
			if mismatches := r.clients[0].Stats().Mismatches; mismatches != 0 {
				t.Errorf("there were %d mismatches", mismatches)
			}
		})
	})
}

func TestReturningPlayerIsWhereTheyStoodAmongShapes(t *testing.T) {
	for block, height := range map[string]string{"red_carpet": "0.0625", "door:open": "0", "snow_layer:5": "0.5"} {
		simulate(t, server.Config{}, func(r *rig) {
			r.run("setblock 5 0 5 "+block, "setblock 5 3 5 stone")
			r.join(client.Config{Name: "a"})
			r.run("tp a 5.5 " + height + " 5.5")
			r.pass(time.Second)
			stood := r.run("where a")
			r.restart()
			r.join(client.Config{Name: "a"})
			r.expect("where a", stood)
		})
	}
}
