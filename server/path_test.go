//go:build !race

package server_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/internal/land/hills2"
	"terrace.example/terrace/internal/land/landmark"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

var pathSeed = flag.String("path-seed", "42", "the seed of the worlds that a bot plays from bare hands to the glider")

// The bot is given nothing and is never moved. It is only told what a player sees on the horizon: where the nearest
// guardian lives, and how high the land is. The race detector would make this take minutes, so make test runs it apart.
func TestBotGoesFromBareHandsToTheGlider(t *testing.T) {
	for _, version := range []int{1, 2} {
		recipe := terrain.Recipe{Seed: *pathSeed, Version: version}
		config := recorded(t, server.Config{Recipe: recipe, Mode: game.Survival, MaxMobs: -1})
		t.Run(fmt.Sprint("hills ", version), func(t *testing.T) {
			simulate(t, config, func(r *rig) {
				r.run("tickrate 100")
				p, leave := r.pilgrim()
				defer leave()
				stages := []func(){p.cutWood, p.sowAndBake, p.smeltIron, p.raiseAltar, p.fightGuardian, p.glide}
				if version == 2 {
					stages[3] = p.seekHall
				}
				for i, stage := range stages {
					stage()
					t.Logf("stage %d ended at tick %d, at %v", i, p.now.Tick, p.feet())
				}
				r.replay()
			})
		})
	}
}

// pilgrim returns one who has just joined, and the function that has them leave.
func (r *rig) pilgrim() (p *pilgrim, leave func()) {
	bodies, played := make(chan bot.Body), make(chan error)
	ctx, stop := context.WithCancel(r.Context())
	go func() {
		played <- r.play(ctx, client.Config{Name: "pilgrim"}, func(ctx context.Context, body bot.Body) error {
			bodies <- body
			<-ctx.Done()
			return nil
		})
	}()
	p = &pilgrim{rig: r, ctx: ctx, body: <-bodies}
	r.pass(time.Second)
	p.observe()
	return p, func() {
		stop()
		if err := <-played; err != nil {
			r.Logf("the bot ended with %v", err) // as it does once the server has stopped
		}
	}
}

func blocksEndingIn(ending string) []string {
	return slices.DeleteFunc(terrain.BlockNames(), func(name string) bool { return !strings.HasSuffix(name, ending) })
}

// goldenApples is how many it takes to the guardian.
const goldenApples = 8

func (p *pilgrim) cutWood() {
	logs := blocksEndingIn("log")
	p.forage(func() bool { return p.has(logs...) >= 14 }, logs...)
	p.forage(func() bool { return p.has("apple") >= goldenApples }, blocksEndingIn("leaves")...)
	p.craft("planks", 14)
	p.craft("stick", 6)
	p.craft("workbench", 1)
	p.makeAtBench("wood_pickaxe", "wood_hoe")
	p.learnt("wood", "workbench", "wood_pickaxe")
}

func (p *pilgrim) sowAndBake() {
	p.forage(func() bool { return p.has("grain") >= 37 }, blocksEndingIn("tuft")...)
	p.hold("wood_hoe")
	around := p.find(64, "grass", "dry_grass")
	soil := around[slices.IndexFunc(around, func(place terrain.BlockPos) bool {
		_, err := p.try(bot.Command{Cmd: "apply", At: coordinates(place)})
		return err == nil
	})]
	p.hold("grain")
	p.do(bot.Command{Cmd: "apply", At: coordinates(soil)})
	p.do(bot.Command{Cmd: "pin", At: coordinates(soil), Text: "field"})
	p.craft("bread", 12)
	p.learnt("sow", "pin")
}

func (p *pilgrim) smeltIron() {
	for p.has("cobblestone") < 14 {
		p.step(0, -1, 0)
	}
	p.makeAtBench("stone_pickaxe", "furnace")
	p.mine("coal_ore", "coal", 10)
	p.mine("iron_ore", "iron_ore", 22)
	p.smelt("iron_ore")
	suit := []string{"iron_helmet", "iron_breastplate", "iron_leggings", "iron_boots"}
	p.makeAtBench(append(suit, "iron_pickaxe", "iron_pickaxe")...)
	for _, piece := range suit {
		p.transfer(piece)
	}
	p.learnt("stone_pickaxe", "iron", "iron_pickaxe", "armour")
}

// arm makes a diamond sword and golden apples, and has some gold left.
func (p *pilgrim) arm() {
	p.mine("gold_ore", "gold_ore", 2*goldenApples+4)
	p.mine("coal_ore", "coal", 8)
	p.smelt("gold_ore")
	p.craft("stick", 1)
	p.makeAtBench(append(slices.Repeat([]string{"golden_apple"}, goldenApples), "diamond_sword")...)
	p.learnt("diamond", "diamond_gear")
}

// raiseAltar is the way for a world that has no diamond ore and no landmarks.
func (p *pilgrim) raiseAltar() {
	surface := p.do(bot.Command{Cmd: "journal"}).Journal.Pins[0].At
	p.tunnel(at(p.feet().X, -150, p.feet().Z), 0)
	p.mine("gold_ore", "diamond", 5)
	p.arm()
	p.smelt("cobblestone")
	p.makeAtBench("stone_brick", "guardian_altar")
	p.tunnel(at(surface[0], surface[1]+1, surface[2]), 0)
	p.trek(p.feet().Offset(40, 0, 0)) // away from its pit
	place := p.feet().Offset(3, 0, 0)
	for i := range int32(3 * 3 * 5) {
		p.clear(place.Offset(i%3-1, i/9, i/3%3-1))
	}
	p.do(bot.Command{Cmd: "place", At: coordinates(place), Block: "guardian_altar"})
	p.hold("diamond")
	p.do(bot.Command{Cmd: "use", At: coordinates(place)})
}

func (p *pilgrim) seekHall() {
	surface := p.do(bot.Command{Cmd: "journal"}).Journal.Pins[0].At
	p.mine("diamond_ore", "diamond", 2)
	p.arm()
	p.tunnel(at(surface[0], surface[1]+1, surface[2]), 1)
	hall := p.nearestHall()
	p.trek(hall)
	p.tunnel(hall, 4)
}

func (p *pilgrim) nearestHall() terrain.BlockPos {
	gen, err := terrain.NewGenerator(p.config.Recipe)
	p.check(err)
	all := gen.(interface{ Hills2() *hills2.Generator }).Hills2().Landmarks().Within(p.feet().X, p.feet().Z, 8192)
	all = slices.DeleteFunc(all, func(l landmark.Landmark) bool { return !l.HasHall })
	return terrain.BlockPos(slices.MinFunc(all, func(a, b landmark.Landmark) int {
		return cmp.Compare(p.stepsTo(terrain.BlockPos(a.Hall)), p.stepsTo(terrain.BlockPos(b.Hall)))
	}).Hall)
}

// spar strikes at an enemy from the edge of its reach, and backs off while it winds up. It reports whether it hit.
func (p *pilgrim) spar(enemy *bot.Entity) bool {
	x, z := enemy.Pos[0]-p.now.Self.Pos[0], enemy.Pos[2]-p.now.Self.Pos[2]
	way := []float64{0, 0}
	switch metres := p.metresTo(enemy); {
	case metres > 5:
		way = []float64{x, z}
	case slices.Contains(enemy.Is, "winding"):
		way = []float64{-x, -z}
	}
	p.check(p.body.Do(p.ctx, bot.Command{Cmd: "move", Dir: way, Jump: way[0] != 0, Sprint: true}))
	_, err := p.try(bot.Command{Cmd: "strike", Target: enemy.ID})
	return err == nil
}

func (p *pilgrim) fightGuardian() {
	p.wait(40)
	p.run("tickrate 40") // it observes twenty times a second, whatever the rate
	if p.nearest("guardian") == nil {
		p.failf("there is no guardian")
	}
	lastHit := p.now.Tick
	for end := p.now.Tick + 12000; p.nearest("guardian") != nil && p.now.Tick < end; p.wait(1) {
		guardian := *p.nearest("guardian")
		if p.now.Self.Health <= 10 && p.has("golden_apple") > 0 {
			p.hold("golden_apple")
			p.do(bot.Command{Cmd: "eat"})
		}
		p.hold("diamond_sword")
		if hit := p.spar(&guardian); hit {
			lastHit = p.now.Tick
		} else if p.now.Tick > lastHit+60 {
			p.do(bot.Command{Cmd: "move"})
			p.reach(guardian.Pos, 2)
			lastHit = p.now.Tick
		}
	}
	p.do(bot.Command{Cmd: "move"})
	p.wait(20)
	p.fetch("glider")
	p.fetch("star_ingot")
	if p.has("glider") != 1 || p.has("star_ingot") == 0 {
		p.failf("it has no reward")
	}
	p.learnt("guardian")
}

// skyline returns the height of the highest land within 100 m of it, some way.
func (p *pilgrim) skyline(way terrain.Facing) (highest int32) {
	x, z := way.Step()
	for metres := int32(0); metres <= 100; metres += 4 {
		var y int32
		_, err := fmt.Sscan(p.run(fmt.Sprint("surface ", p.feet().X+x*metres, " ", p.feet().Z+z*metres)), &y)
		p.check(err)
		highest = max(highest, y)
	}
	return highest
}

// glide builds a stair well above the land, and leaps from it the way that is most open.
func (p *pilgrim) glide() {
	p.transfer("glider")
	ways := []terrain.Facing{terrain.North, terrain.East, terrain.South, terrain.West}
	way := slices.MinFunc(ways, func(a, b terrain.Facing) int { return cmp.Compare(p.skyline(a), p.skyline(b)) })
	p.tunnel(at(p.feet().X, p.skyline(way)+40, p.feet().Z), 1)
	from, mismatches := p.feet(), p.now.Mismatches
	x, z := way.Step()
	p.do(bot.Command{Cmd: "move", Dir: []float64{float64(x), float64(z)}, Sprint: true, Jump: true})
	for end := p.now.Tick + 200; p.now.Tick < end && !slices.Contains(p.now.Self.Is, "gliding"); {
		p.observe()
	}
	p.do(bot.Command{Cmd: "move"})
	for slices.Contains(p.now.Self.Is, "gliding") {
		p.observe()
	}
	flown := abs(p.feet().X-from.X) + abs(p.feet().Z-from.Z)
	if flown < 60 || p.now.Mismatches > mismatches {
		p.failf("it has flown %d m, with %d mismatches", flown, p.now.Mismatches-mismatches)
	}
	p.learnt("glide")
}
