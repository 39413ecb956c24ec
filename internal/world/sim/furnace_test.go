package sim

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

const (
	fuelSlot    = game.FirstChestSlot + game.FuelSlot
	productSlot = game.FirstChestSlot + game.ProductSlot
)

func (r *rig) shift(p *Entity, from, to game.Slot) string {
	return r.deed(p, protocol.Act{Deed: protocol.MoveStack, From: from, To: to, Number: game.MaxStack})
}

// loadedFurnace returns a player who has a furnace open, with some ore and coal in it.
func loadedFurnace(t *testing.T, ore, coal int) (*rig, *Entity) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.set(2, 0, 0, "furnace")
	r.grant(p, "coal", coal)
	r.grant(p, "iron_ore", ore)
	r.want(r.operateAt(p, at(2, 0, 0)), "")
	r.want(r.shift(p, 0, game.Across), "")
	r.has(2, 0, 0, "furnace")
	r.want(r.shift(p, 1, game.Across), "")
	return r, p
}

func TestFurnaceTakesFuelAndTime(t *testing.T) {
	r, p := loadedFurnace(t, 20, 2)
	r.has(2, 0, 0, "furnace:on")
	if ends := r.Belongings(p).FiredAt; ends != r.tick+game.FiringTicks {
		t.Errorf("at tick %d, the firing is said to end at %d", r.tick, ends)
	}
	for _, stage := range []struct{ ticks, ingots int }{{game.FiringTicks - 1, 0}, {2, 8}, {5 * game.FiringTicks, 16}} {
		r.ticks(stage.ticks)
		if slots := r.Belongings(p).Chest; int(slots[game.ProductSlot].Count) != stage.ingots {
			t.Fatalf("at tick %d it holds %v; want %d ingots", r.tick, slots, stage.ingots)
		}
	}
	r.has(2, 0, 0, "furnace")
	r.want(r.shift(p, productSlot, game.Across), "")
	r.want(r.shift(p, 0, productSlot), "no place for an iron ingot")
	r.want(r.shift(p, 0, fuelSlot), "no place for an iron ingot")
	if carried(p, "iron_ingot") != 16 || r.Belongings(p).Chest[0].Count != 4 || r.Belongings(p).FiredAt != 0 {
		t.Errorf("they have %+v", r.Belongings(p))
	}
}

func TestFurnaceCatchesUpAfterAJourneyAndARestart(t *testing.T) {
	r, p := loadedFurnace(t, 64, 9)
	r.do(Teleport{p.ID, protocol.Standing(at(5000, 0, 0))})
	r.ticks(20 * game.FiringTicks)
	r.do(Suspend{})
	r.save(len(r.unsaved))
	r = open(t, survival, r.disk)
	p = r.join(at(0, 0, 0))
	r.ticks(3)
	r.want(r.operateAt(p, at(2, 0, 0)), "")
	if slots := r.Belongings(p).Chest; slots[game.ProductSlot].Count != 64 || slots[game.FuelSlot].Count != 1 {
		t.Errorf("it holds %v", slots)
	}
}

func TestRecipeOfAFurnaceIsStillCraftedButTakesAFiring(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.set(2, 0, 0, "furnace")
	r.grant(p, "coal", 1)
	r.grant(p, "iron_ore", 1)
	began := r.tick
	r.make(p, "iron_ingot", 1)
	if took := r.tick - began; carried(p, "iron_ingot") != 1 || carried(p, "coal") != 0 || took < game.FiringTicks {
		t.Errorf("after %d ticks they have %v", took, p.Player.Possessions())
	}
}

func TestOutfitTakesOnlyWhatIsWornThere(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	for _, item := range []string{"copper_helmet", "diamond_helmet", "shield", "stone"} {
		r.grant(p, item, 1)
	}
	r.want(r.shift(p, 0, game.FeetSlot), "no place for a copper helmet")
	r.want(r.shift(p, 3, game.HeadSlot), "no place for stone")
	r.want(r.shift(p, 0, game.BackSlot+1), "no such slot")
	r.want(r.shift(p, 0, game.Across)+r.shift(p, 2, game.Across), "")
	r.want(r.shift(p, game.HeadSlot, 3), "no place for stone")
	r.want(r.shift(p, 1, game.HeadSlot), "")
	r.ticks(1)

	r = open(t, survival, r.disk)
	p = r.join(at(0, 0, 0))
	want := protocol.Armoured(game.Diamond) | protocol.Shielded
	if r.Guise(p) != want || carried(p, ItemID("copper_helmet")) != 1 {
		t.Errorf("after a restart they have %+v", r.Belongings(p))
	}
}

func TestMilkLeavesItsBucketAndAGoldenAppleHealsTheFull(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.grant(p, "golden_apple", 1)
	r.do(injury{p, 15})
	r.want(r.deed(p, protocol.Act{Deed: protocol.Eat}), "")
	r.grant(p, "milk_bucket", 1)
	r.want(r.deed(p, protocol.Act{Deed: protocol.Eat}), "")
	if p.Player.kit.Health != 15 || p.InHand() != ItemID("bucket") || len(p.Player.Possessions()) != 1 {
		t.Errorf("they have %v, and a health of %d", p.Player.Possessions(), p.Player.kit.Health)
	}
}
