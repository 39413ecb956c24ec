package sim

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

var survival = Config{Mode: game.Survival, Spawn: protocol.Standing(at(9, 0, 9))}

// mine puts a block beside a player, and returns how many ticks it took to dig.
func (r *rig) mine(p *Entity, block string) (ticks int) {
	r.set(1, 0, 0, block)
	r.want(r.edit(p, 1, 0, 0, "air"), "")
	for ; p.Player.dig != nil; ticks++ {
		r.ticks(1)
	}
	r.has(1, 0, 0, "air")
	r.ticks(20)
	return ticks
}

func (r *rig) make(p *Entity, item string, times int) {
	r.t.Helper()
	for range times {
		recipe, err := r.catalogue.RecipeFor(item, &p.Player.kit.Inventory, []string{"workbench", "furnace"})
		if err != nil {
			r.t.Fatalf("%v", err)
		}
		r.want(r.deed(p, protocol.Act{Deed: protocol.Craft, Number: uint16(recipe)}), "")
		for len(p.Player.waiting) > 0 {
			r.ticks(1)
		}
	}
}

func TestBareHandsLeadToWoodStoneAndIron(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.want(r.edit(p, 2, 0, 0, "brick"), "you have no brick")
	r.want(r.deed(p, protocol.Act{Deed: protocol.Conjure, Item: "brick"}), "only in creative")
	byHand := r.mine(p, "stone")
	if carried(p, "cobblestone") != 0 {
		t.Error("stone gave something to bare hands")
	}
	mine := func(block string, times int) (ticks int) {
		for range times {
			ticks = r.mine(p, block)
		}
		return ticks
	}
	mine("log", 4)
	r.make(p, "planks", 4)
	r.make(p, "stick", 2)
	r.make(p, "workbench", 1)
	pickaxe, _ := r.catalogue.RecipeFor("wood_pickaxe", &p.Player.kit.Inventory, []string{"workbench"})
	r.want(r.deed(p, protocol.Act{Deed: protocol.Craft, Number: uint16(pickaxe)}), "stand near a workbench")
	r.want(r.edit(p, -2, 0, 0, "workbench"), "")
	r.make(p, "wood_pickaxe", 1)
	r.hold(p, "wood_pickaxe")
	byWood := mine("stone", 11)
	mine("coal_ore", 3)
	mine("iron_ore", 1)
	if carried(p, "iron_ore") != 0 {
		t.Error("iron ore gave something to a wooden pickaxe")
	}
	r.make(p, "stone_pickaxe", 1)
	r.make(p, "furnace", 1)
	r.want(r.edit(p, -2, 0, 1, "furnace"), "")
	r.hold(p, "stone_pickaxe")
	mine("iron_ore", 3)
	r.make(p, "iron_ingot", 3)
	r.make(p, "iron_pickaxe", 1)
	r.hold(p, "iron_pickaxe")
	byIron := mine("stone", 1)
	if byHand != 80 || byWood != 26 || byIron != 10 || p.Player.kit.Inventory[p.Player.held].Wear != 1 {
		t.Errorf("stone took %d, %d and %d ticks, leaving %+v", byHand, byWood, byIron, p.Player.kit.Inventory)
	}
}

func TestOnlyOneOfTwoDiggersGetsTheBlock(t *testing.T) {
	r := newRig(t, survival)
	a, b := r.joinAs("a", at(0, 0, 0)), r.joinAs("b", at(2, 0, 0))
	r.set(1, 0, 0, "log")
	r.want(r.edit(a, 1, 0, 0, "air")+r.edit(b, 1, 0, 0, "air"), "")
	r.ticks(80)
	if carried(a, "log")+carried(b, "log") != 1 || r.count(Refused) != 1 {
		t.Errorf("they have %d and %d logs, after %d refusals", carried(a, "log"), carried(b, "log"), r.count(Refused))
	}
}

func TestFallsHurtByHeightUnlessIntoWater(t *testing.T) {
	for height, health := range map[int32]uint8{3: 20, 4: 19, 13: 10, 40: 0} {
		r := newRig(t, survival)
		p := r.join(at(0, height, 0))
		for p.Body.Stance&protocol.OnGround == 0 {
			r.ticks(1)
		}
		if p.Player.kit.Health != health {
			t.Errorf("a fall of %d m left %d health; want %d", height, p.Player.kit.Health, health)
		}
	}
	r := newRig(t, survival)
	for y := range int32(4) {
		r.disk.blocks[at(0, -1-y, 0)] = water
	}
	p := r.join(at(0, 40, 0))
	r.ticks(90)
	if p.Body.Pos[1] >= 0 || p.Player.kit.Health != game.MaxHealth {
		t.Errorf("a dive ended at %v with %+v", p.Body, p.Player.Vitals())
	}
}

func TestDrowningLeavesThingsBehindAndRespawningStartsAfresh(t *testing.T) {
	r := newRig(t, survival)
	for y := range int32(3) {
		r.disk.blocks[at(0, -1-y, 0)] = water
	}
	p := r.join(at(0, -3, 0))
	r.do(Give{p.ID, "coal", 70})
	r.ticks(game.MaxAir * protocol.TicksPerSecond)
	if p.Player.air != 0 || p.Player.kit.Health != game.MaxHealth {
		t.Fatalf("as the air ends, it has %+v", p.Player.Vitals())
	}
	r.ticks(15 * protocol.TicksPerSecond)
	if v := p.Player.Vitals(); v.Health != 0 || v.Death != "drowned" || carried(p, "coal") != 0 || r.drops != 1 {
		t.Fatalf("it has %+v, and there are %d drops", v, r.drops)
	}
	r.want(r.edit(p, 1, -3, 0, "air"), deadReason)
	r.want(r.deed(p, protocol.Act{Deed: protocol.Respawn}), "")
	if p.Body.Pos != survival.Spawn || p.Player.Vitals() != (protocol.Vitals{Health: 20, Food: 20, Air: 15}) {
		t.Errorf("it came back at %v with %+v", p.Body.Pos, p.Player.Vitals())
	}
	r.do(Teleport{p.ID, protocol.Standing(at(0, -3, 0))})
	r.ticks(10)
	if carried(p, "coal") != 70 {
		t.Errorf("it got %d coal back", carried(p, "coal"))
	}
}

func TestHungerWeakensAndFoodHeals(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.do(Give{p.ID, "cooked_pork", 3})
	eat := protocol.Act{Deed: protocol.Eat}
	r.want(r.deed(p, eat), "not hungry")
	r.ticks(protocol.DayTicks + 100*protocol.TicksPerSecond)
	if p.Player.kit.Food != 0 || p.Player.kit.Health != 1 {
		t.Fatalf("after a day without food, it has %+v", p.Player.Vitals())
	}
	r.want(r.deed(p, eat)+r.deed(p, eat), "")
	r.ticks(20 * protocol.TicksPerSecond)
	r.do(Remove{p.ID})
	p = open(t, survival, r.disk).join(at(0, 0, 0))
	if p.Player.kit.Health != 6 || carried(p, "cooked_pork") != 1 {
		t.Errorf("it comes back with %+v", p.Player.kit)
	}
}

func TestPitAtTheSpawnHurtsNobody(t *testing.T) {
	for _, reach := range []int32{1, safeReach + 3} {
		r := newRig(t, survival)
		for x := 9 - reach; x <= 9+reach; x++ {
			for i := range (2*reach + 1) * 30 {
				r.disk.blocks[at(x, -1-i%30, 9-reach+i/30)] = terrain.Air
			}
		}
		p := r.join(at(9, 0, 9))
		for life := range 2 {
			r.ticks(100)
			onGround := p.Body.Pos[1] == 0 || reach > safeReach && p.Body.Pos[1] == -30*protocol.Metre
			if p.Player.kit.Health != game.MaxHealth || !onGround {
				t.Fatalf("reach %d, life %d: at %v with %+v", reach, life, p.Body.Pos.Metres(), p.Player.Vitals())
			}
			r.harm(p, game.MaxHealth, "test", "was tested")
			r.want(r.deed(p, protocol.Act{Deed: protocol.Respawn}), "")
		}
	}
}

func TestHungerKillsOnlyOnHardAndPassesInPeace(t *testing.T) {
	left := map[game.Difficulty]uint8{game.Peaceful: game.MaxHealth, game.Normal: 1, game.Hard: 0}
	for difficulty, want := range left {
		r := newRig(t, Config{Mode: game.Survival, Options: Options{Difficulty: difficulty}})
		p := r.join(at(0, 0, 0)).Player
		p.kit.Food = 0
		r.ticks(100 * protocol.TicksPerSecond)
		if p.kit.Health != want {
			t.Errorf("on %v, an empty stomach leaves a health of %d; want %d", difficulty, p.kit.Health, want)
		}
	}
}
