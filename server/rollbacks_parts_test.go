package server_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

// halves counts in halves the items that are saved, and those that the blocks in a box are made of.
func (r *rig) halves(box terrain.Box) map[string]int {
	halves, content := r.saved().items, world.New(sim.Config{})
	for item := range halves {
		halves[item] *= 2
	}
	for place := range clip.SizeOf(box).Places() {
		block := r.state(box.Min.Offset(place.X, place.Y, place.Z))
		halves[block.Item()] += 2 * poses.Amount(block) / len(content.Parts(place, block))
	}
	maps.DeleteFunc(halves, func(item string, count int) bool { return item == "air" || count == 0 })
	return halves
}

func (r *rig) state(place terrain.BlockPos) terrain.Block {
	block, _ := terrain.BlockNamed(r.run(fmt.Sprint("getstate ", place.X, place.Y, place.Z)))
	return block
}

func TestOverlappingRollbacksOfStacksAndThingsInPartsMakeAndLoseNoItem(t *testing.T) {
	for seed := range uint64(*tangledGames) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			simulate(t, server.Config{Mode: game.Survival}, func(r *rig) { tangleThings(r, seed) })
		})
	}
}

// tangleThings has two players build in one small box, and rolls them back and forth at random.
func tangleThings(r *rig, seed uint64) {
	names, things := []string{"a", "b"}, []string{"wool", "candle", "red_bed", "door", "sign", "lever", "sunflower"}
	var players []*client.Client
	for _, name := range names {
		players = append(players, r.join(client.Config{Name: name}))
		for _, thing := range things {
			r.run("give " + name + " " + thing + " 30")
		}
	}
	box := terrain.BoxOf(at(2, 0, -2), at(2, 2, 0)) // in two cells
	want, pick := r.halves(box), rand.New(rand.NewPCG(seed, 4)).IntN
	for range 50 {
		who, place := pick(len(names)), at(2, int32(pick(2)), int32(-pick(2)))
		switch there := r.state(place); {
		case pick(4) == 0:
			verb, span := []string{"rollback", "rollback", "unrollback"}[pick(3)], []string{"1h", "4s"}[pick(2)]
			r.Log(verb, names[who], span, r.run(verb+" "+names[who]+" "+span))
		case there == terrain.Air:
			thing := things[pick(len(things))]
			if thing != "red_bed" && thing != "door" && thing != "sunflower" || r.hasRoom(place) {
				r.Log(names[who], "sets", place, thing, edit(players[who], place, thing))
			}
		case there.Has(terrain.Stackable) && pick(3) > 0:
			r.Log(names[who], "adds to", place, edit(players[who], place, there.Info().Name))
		case there.Has(terrain.Usable) && pick(2) > 0:
			r.Log(names[who], "uses", place, operate(players[who], place))
		default:
			r.Log(names[who], "digs", place, there, edit(players[who], place, "air"))
		}
		r.pass(300 * time.Millisecond)
		if got := r.halves(box); !maps.Equal(got, want) {
			r.Fatalf("there are %v halves; want %v", got, want)
		}
	}
}

// hasRoom reports whether a thing of two parts at a place would crush no plant.
func (r *rig) hasRoom(place terrain.BlockPos) bool {
	return r.state(place.Offset(0, 1, 0)) == terrain.Air && r.state(place.Offset(0, 0, -1)) == terrain.Air
}
