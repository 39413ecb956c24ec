package server_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

var tangledGames = flag.Int("tangles", 4, "how many seeded games each test of tangled rollbacks plays")

const columnHeight = 3

// wealth counts the items that are saved, and the blocks of the column at 2 0 0 as the items that they give.
func (r *rig) wealth() map[string]int {
	items := r.saved().items
	for y := range columnHeight {
		items[r.run(fmt.Sprintf("getblock 2 %d 0", y))]++
	}
	items["planks_slab"] += 2 * items["planks"]
	items["terrace:fence"] += items["fence"]
	items["planks"], items["fence"] = 0, 0
	maps.DeleteFunc(items, func(item string, count int) bool { return item == "air" || count == 0 })
	return items
}

func TestOverlappingRollbacksMakeAndLoseNoItem(t *testing.T) {
	for seed := range uint64(*tangledGames) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			simulate(t, server.Config{Mode: game.Survival}, func(r *rig) { tangleRollbacks(r, seed) })
		})
	}
}

// tangleRollbacks has three players share a column and a chest, and rolls them back and forth at random.
func tangleRollbacks(r *rig, seed uint64) {
	names, blocks, chest := []string{"a", "b", "c"}, []string{"wool", "sand", "planks_slab", "fence"}, at(0, 0, 2)
	r.run("setblock 0 0 2 chest", "setblock 2 0 0 wool", "setblock 2 1 0 sand")
	var players []*client.Client
	for _, name := range names {
		players = append(players, r.join(client.Config{Name: name}))
		r.run("give "+name+" wool 20", "give "+name+" sand 20")
		r.run("give "+name+" planks_slab 20", "give "+name+" fence 20")
		r.check(operate(players[len(players)-1], chest))
	}
	want, pick := r.wealth(), rand.New(rand.NewPCG(seed, 2)).IntN
	slot := func() game.Slot { return game.Slot(pick(2)) + game.FirstChestSlot*game.Slot(pick(2)) }
	for range 60 {
		who, deed := pick(len(names)), pick(10)
		switch {
		case deed < 5:
			place, block := at(2, int32(pick(columnHeight)), 0), "air"
			switch there := r.run(fmt.Sprintf("getblock 2 %d 0", place.Y)); {
			case there == "air":
				block = blocks[pick(len(blocks))]
			case there == "planks_slab" && pick(3) > 0:
				block = there
			}
			r.Log(names[who], "sets", place, block, edit(players[who], place, block))
		case deed < 6:
			r.Log(names[who], "moves a stack", moveStack(players[who], slot(), slot(), 1+pick(9)))
		default:
			verb, span := []string{"rollback", "rollback", "unrollback"}[pick(3)], []string{"1h", "4s"}[pick(2)]
			r.Log(verb, names[who], span, r.run(verb+" "+names[who]+" "+span))
			r.pass(time.Second) // for the sand to come to rest
			if got := r.wealth(); !maps.Equal(got, want) {
				r.Fatalf("there are %v; want %v", got, want)
			}
		}
		r.pass(300 * time.Millisecond)
	}
}

func TestRollbackGoesOnPastAnEditThatHasBeenRolledBackSince(t *testing.T) {
	for _, mode := range []game.Mode{game.Creative, game.Survival} {
		simulate(t, server.Config{Mode: mode}, func(r *rig) {
			a, b, place := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"}), at(2, 0, 0)
			r.run("setblock 2 0 0 dirt", "give b wool 1")
			before := r.saved()
			r.check(edit(a, place, "air"))
			r.check(edit(b, place, "wool"))
			r.check(edit(a, place, "air"))
			r.run("rollback a 1h", "rollback b 1h", "rollback a 1h")
			r.expect("getblock 2 0 0", "dirt")
			r.same("after the rollbacks", r.saved(), before)
		})
	}
}

func TestUnrollbackRefundsNothingForABlockThatItCannotTake(t *testing.T) {
	simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
		a, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
		r.run("give a wool 1")
		before := r.saved()
		r.check(edit(a, at(2, 0, 0), "wool"))
		r.check(edit(b, at(2, 0, 0), "air"))
		r.run("rollback b 1h", "rollback a 1h", "unrollback b 1h")
		r.same("after the unrollback", r.saved(), before)
	})
}

func TestLongerRollbackGoesOnFromAShorterOne(t *testing.T) {
	simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.run("setblock 2 0 0 dirt", "give a water 1")
		before := r.saved()
		r.check(edit(a, at(2, 0, 0), "air"))
		r.pass(time.Minute)
		r.check(edit(a, at(3, 0, 0), "water"))
		r.pass(time.Second)
		r.run("rollback a 10s", "rollback a 1h")
		r.same("after both", r.saved(), before)
	})
}

func TestRollbackBringsBackNoHalfOfADoor(t *testing.T) {
	for half := range int32(2) {
		simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
			a, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
			r.run("setblock 2 0 0 door", "give b wool 1")
			before := r.saved()
			r.check(edit(a, at(2, half, 0), "air"))
			r.check(edit(b, at(2, 0, 0), "wool"))
			built := r.saved()
			r.run("rollback a 1h")
			r.same("with the wool in the way", r.saved(), built)
			r.run("rollback b 1h", "rollback a 1h")
			r.same("once it has gone", r.saved(), before)
		})
	}
}

func TestRollbackRefundsNoSandThatHasFallenIntoOtherHands(t *testing.T) {
	for name, dug := range map[string]int32{"dug where it landed": 1, "undermined": 0} {
		simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
			a, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
			r.run("setblock 2 0 0 wool", "give a sand 1")
			want := r.wealth()
			r.check(edit(a, at(2, 2, 0), "sand"))
			r.pass(time.Second)
			r.check(edit(b, at(2, dug, 0), "air"))
			r.pass(time.Second)
			r.run("rollback a 1h")
			if got := r.wealth(); !maps.Equal(got, want) {
				r.Errorf("%s: there are %v; want %v", name, got, want)
			}
		})
	}
}

func TestRollbackLeavesAChestThatOthersHaveStoredThingsIn(t *testing.T) {
	for _, shared := range []bool{false, true} {
		simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
			a, b, chest := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"}), at(2, 0, 0)
			r.run("give a chest", "give a coal 9", "give b wool 5")
			r.check(edit(a, chest, "chest"))
			r.check(operate(a, chest))
			r.check(moveStack(a, 1, game.Across, 9))
			want, wool := "air", 5
			if shared {
				r.check(operate(b, chest))
				r.check(moveStack(b, 0, game.Across, 5))
				want, wool = "chest", 0
			}
			r.run("rollback a 1h", "rollback a 1h")
			r.pass(time.Second)
			r.expect("getblock 2 0 0", want)
			items := r.saved().items
			if items["wool"] != 5 || items["coal"] != 9 || carried(a, "coal") != 9 || carried(b, "wool") != wool {
				t.Errorf("shared %v: there are %v, and a has %v", shared, items, a.Game().Inventory)
			}
			r.run("rollback b 1h", "rollback a 1h")
			r.pass(time.Second)
			r.expect("getblock 2 0 0", "air")
			if carried(a, "chest") != 1 || carried(b, "wool") != 5 {
				t.Errorf("shared %v: in the end there are %v", shared, r.saved().items)
			}
		})
	}
}

func TestSaplingGrowsIfARollbackBringsItBackAndNotInThePlaceOfOneThatItTook(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a, vandal := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "vandal"})
		r.check(edit(a, at(4, 0, 0), "sapling"))
		r.check(edit(vandal, at(4, 0, 0), "air"))
		r.run("tickrate 200")
		r.pass(15 * time.Second) // its own tick has passed
		r.check(edit(vandal, at(-4, 0, 0), "sapling"))
		r.run("rollback vandal 1h", "fill -4 0 0 -4 0 0 sapling")
		r.pass(15 * time.Second)
		r.expect("getblock -4 0 0", "sapling")
		if block := r.run("getblock 4 0 0"); block == "sapling" || block == "air" {
			t.Errorf("there is %s", block)
		}
	})
}

func TestRollbackChargesNothingForAThingThatWasPlacedAtOneEndAndDugAtTheOther(t *testing.T) {
	for thing, end := range map[string]terrain.BlockPos{"door": at(2, 1, 0), "red_bed": at(2, 0, -1)} {
		for _, taken := range []terrain.BlockPos{at(2, 0, 0), end} {
			simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
				a, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
				r.run("give a "+thing+" 2", "give b wool 1")
				r.check(edit(a, at(2, 0, 0), thing))
				r.check(edit(a, end, "air"))
				r.check(edit(b, taken, "wool"))
				built := r.saved()
				r.run("rollback a 1h")
				r.same("after the rollback of a "+thing, r.saved(), built)
			})
		}
	}
}

func TestRollbackOfAFillBringsBackAHalfThatWasOneBefore(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("fill 2 0 0 2 0 0 red_bed")
		r.says(r.filler(), "fill 2 0 -1 2 0 0 brick")
		r.run("rollback ada 1h")
		r.has(at(2, 0, 0), "red_bed")
	})
}
