package sim

import (
	"math/rand/v2"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

var everyEnemy = []string{"prowler", "archer", "scorpion", "puffer", "tusker", "spider", "bat", "guardian"}

func TestNoEnemyHurtsAPlayerWhoPressesAgainstTheWallsOfAShutHouse(t *testing.T) {
	r := newRig(t, survival)
	r.layBox(at(-2, 0, -1), at(2, 2, 1), "glass") // the walls meet only at their edges
	r.layBox(at(-1, 0, -2), at(1, 2, 2), "planks")
	r.layBox(at(-1, 0, -1), at(1, 1, 1), "air")
	r.layBox(at(0, 0, 2), at(0, 1, 2), "air")
	p := r.join(at(0, 0, 0))
	r.set(0, 0, 2, "door")
	for i, name := range everyEnemy {
		enemy := r.summonNamed(name, at(int32(i)-4, 0, 4))
		enemy.fighter.bout.Foe, enemy.fighter.bout.Seen = p.ID, protocol.DayTicks // it never forgets
	}
	for way := heading(0); way < headings; way += 2 {
		r.steerFor(p, 40, way.controls(FullPace))
	}
	if p.hurt != 0 {
		t.Errorf("the player was hurt at tick %d", p.hurt)
	}
}

func TestCountsHoldThroughRandomDeedsAndFailedWrites(t *testing.T) {
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 0))
		config := survival
		config.PvP = true
		r := newRig(t, config)
		r.layBox(at(3, -1, 3), at(5, -1, 5), "water")
		r.layBox(at(-4, -1, -4), at(-3, -1, -3), "lava")
		players := []*Entity{r.joinAs("amy", at(0, 0, 0)), r.joinAs("bob", at(1, 0, 0))}
		r.slow = true
		for range 400 {
			r.playAtRandom(random, players[random.IntN(len(players))])
			r.wantTrueCounts(seed)
		}
	}
}

// playAtRandom has a player, a creature or the disk do one thing, which may make no sense.
func (r *rig) playAtRandom(random *rand.Rand, p *Entity) {
	pick := func(names ...string) string { return names[random.IntN(len(names))] }
	place := at(random.Int32N(9)-4, 0, random.Int32N(9)-4)
	switch random.IntN(12) {
	case 0:
		r.addWild(pick("sheep", "cow", "hen", "puffer", "archer"), place)
	case 1:
		r.do(Summon{pick("sheep", "boat", "puffer", "guardian", "fish", "mob"), protocol.Standing(place)})
	case 2:
		r.do(Act{p.ID, protocol.Act{Deed: protocol.Respawn}})
		item := ItemID(pick("grain", "shears", "bucket", "bow", "bow", "diamond_sword"))
		p.Player.kit.Inventory[0] = game.Stack{Item: item, Count: 1}
		p.Player.kit.Inventory[1] = game.Stack{Item: ItemID("arrow"), Count: 9}
	case 3:
		r.save(random.IntN(len(r.unsaved) + 1))
		if random.IntN(4) == 0 {
			r.failToSave()
		}
	case 4:
		r.do(Teleport{p.ID, protocol.Standing(place.Offset(random.Int32N(4)/3*500, 0, 0))})
	case 5, 6, 7:
		r.steerFor(p, random.IntN(12), protocol.Controls{
			X: int8(random.Int()), Z: int8(random.Int()), Buttons: protocol.Buttons(random.Int()) &^ protocol.Wait,
		})
	default:
		deeds := []protocol.Deed{protocol.Strike, protocol.Tend, protocol.Shoot}
		r.do(Act{p.ID, protocol.Act{
			Deed:   deeds[random.IntN(len(deeds))],
			Target: protocol.EntityID(random.IntN(int(r.NewestID()) + 2)),
			Look:   protocol.Look{Yaw: protocol.Angle(random.Int()), Pitch: protocol.Angle(random.Int())},
			Number: uint16(random.Int()),
		}})
	}
}

// wantTrueCounts fails unless the world's counts agree with its entities.
func (r *rig) wantTrueCounts(seed uint64) {
	type counts struct{ wild, kept, drops, missiles, bodies int }
	found := counts{kept: r.dormant.Len(), bodies: len(r.entities)}
	for _, e := range r.entities {
		switch {
		case e.removed:
			r.t.Fatalf("with seed %d, a %s has been removed and is still there", seed, e.species.Name)
		case e.mind.wild:
			found.wild++
		case e.kept != nil:
			found.kept++
		case e.drop != nil:
			found.drops++
		case e.missile != nil:
			found.missiles++
		}
	}
	if counted := (counts{r.wild, r.keptCount, r.drops, r.missiles, r.bodies.Len()}); counted != found {
		r.t.Fatalf("with seed %d, the world has counted %+v, and has %+v", seed, counted, found)
	}
}
