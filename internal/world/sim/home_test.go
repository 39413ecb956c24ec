package sim

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const midnight = 0

// injury is a command that harms a player.
type injury struct {
	player *Entity
	damage int
}

func (c injury) apply(w *World) { w.harm(c.player, c.damage, "test", "was tested") }

func (r *rig) grant(p *Entity, item string, count int) { r.do(Give{p.ID, ItemID(item), count}) }

func (r *rig) operateAt(p *Entity, place terrain.BlockPos) string {
	return r.deed(p, protocol.Act{Deed: protocol.Operate, At: place})
}

func (r *rig) dieAndRespawn(p *Entity) {
	r.do(injury{p, game.MaxHealth})
	r.want(r.deed(p, protocol.Act{Deed: protocol.Respawn}), "")
	r.ticks(int(r.delay) + 20)
}

func (r *rig) wasTold(words string) bool {
	return slices.ContainsFunc(r.log, func(e Event) bool { return e.Kind == Told && strings.Contains(e.Text, words) })
}

func TestPlayerComesBackAtTheirBedUntilItHasGone(t *testing.T) {
	r := newRig(t, survival)
	r.delay = 3
	p := r.join(at(500, 0, 0))
	r.set(502, 0, 0, "red_bed")
	r.want(r.operateAt(p, at(502, 0, -1)), "")
	r.ticks(1)
	if j := r.Journal(p); !j.HasBed || j.Bed != at(502, 0, 0) || p.Player.sleep.on {
		t.Fatalf("by day, using a bed's head leaves the journal %+v, and the sleep %+v", j, p.Player.sleep)
	}

	r = open(t, survival, r.disk)
	r.delay = 3
	p = r.join(at(0, 0, 0))
	r.dieAndRespawn(p)
	if feet := p.Body.Pos.Block(); feet != at(500, 0, 0) {
		t.Errorf("after a restart they come back at %v", feet)
	}
	r.set(500, 0, 0, "lava")
	r.dieAndRespawn(p)
	if feet := p.Body.Pos.Block(); feet == at(500, 0, 0) || feet.X < 490 {
		t.Errorf("with lava beside the bed they come back at %v", feet)
	}
	r.set(502, 0, 0, "air")
	r.dieAndRespawn(p)
	feet := p.Body.Pos.Block()
	if feet != r.Spawnpoint().At.Block() || r.Journal(p).HasBed || !r.wasTold("bed has gone") {
		t.Errorf("with no bed they come back at %v; they still have one: %v", feet, r.Journal(p).HasBed)
	}
}

func TestNightIsSkippedOnceMostPlayersSleep(t *testing.T) {
	r := newRig(t, survival)
	var players []*Entity
	for i := range int32(4) {
		players = append(players, r.joinAs(fmt.Sprint("p", i), at(2*i, 0, 1)))
		r.set(2*i, 0, 0, "red_bed")
	}
	r.do(SetTime{midnight})
	r.want(r.operateAt(players[0], at(0, 0, 0)), "")
	r.want(r.operateAt(players[1], at(0, 0, 0)), "someone is asleep")
	r.want(r.operateAt(players[1], at(2, 0, 0)), "")
	r.ticks(2 * dozeTicks)
	if vitals := players[0].Player.Vitals(); r.dayTick >= morning || !vitals.Asleep || vitals.Awaited != 1 {
		t.Fatalf("with half asleep it is tick %d of the day, and a sleeper has %+v", r.dayTick, vitals)
	}
	if !r.wasTold("with p0, 2 more players must sleep") || r.wasTold("with p1") {
		t.Error("those who are awake were not told just once")
	}
	if shown, _ := players[0].Shown(); shown.Pos.Block() != at(0, 0, 0) || r.Guise(players[0]) != protocol.Sleeping {
		t.Errorf("a sleeper is shown at %v", shown.Pos.Block())
	}
	r.want(r.operateAt(players[2], at(4, 0, 0)), "")
	r.ticks(dozeTicks - 1)
	if r.dayTick >= morning {
		t.Error("the night passed before the last had dozed off")
	}
	r.ticks(protocol.TicksPerSecond)
	if r.dayTick < morning || r.dayTick > morning+protocol.TicksPerSecond || len(r.sleepers) > 0 {
		t.Errorf("with most asleep it is tick %d of the day, and %d still sleep", r.dayTick, len(r.sleepers))
	}
}

func TestSleepEndsWith(t *testing.T) {
	for name, disturb := range map[string]func(*rig, *Entity){
		"a step":       func(r *rig, p *Entity) { r.walk(p, 1, protocol.Toward(1, 0, 0)) },
		"a blow":       func(r *rig, p *Entity) { r.do(injury{p, 1}) },
		"a wish":       func(r *rig, p *Entity) { r.deed(p, protocol.Act{Deed: protocol.Wake}) },
		"a teleport":   func(r *rig, p *Entity) { r.do(Teleport{p.ID, protocol.Standing(at(1, 0, 1))}) },
		"leaving":      func(r *rig, p *Entity) { r.do(Remove{p.ID}) },
		"the bed gone": func(r *rig, _ *Entity) { r.set(2, 0, 0, "air") },
	} {
		r := newRig(t, survival)
		p := r.join(at(0, 0, 0))
		r.set(2, 0, 0, "red_bed")
		r.do(SetTime{midnight})
		r.want(r.operateAt(p, at(2, 0, 0)), "")
		disturb(r, p)
		r.ticks(2 * dozeTicks)
		if p.Player.sleep.on || r.dayTick >= morning {
			t.Errorf("%s did not end it", name)
		}
	}
}

func TestGraveIsMarkedUntilItsThingsAreFetched(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(300, 0, 0))
	r.grant(p, "iron_helmet", 1)
	r.grant(p, "stone", 200)
	r.want(r.deed(p, protocol.Act{Deed: protocol.MoveStack, To: game.HeadSlot, Number: 1}), "")
	r.do(injury{p, game.MaxHealth})
	r.ticks(dropTicks + 100) // longer than litter lasts
	r.want(r.deed(p, protocol.Act{Deed: protocol.Respawn}), "")
	r.ticks(1)

	r = open(t, survival, r.disk)
	p = r.join(at(0, 0, 0))
	graves := r.Journal(p).Graves
	if len(graves) != 1 || graves[0].X < 298 || graves[0].X > 302 || len(p.Player.Possessions()) > 0 {
		t.Fatalf("after a restart the graves are %v, and they have %v", graves, p.Player.Possessions())
	}
	told := r.count(JournalChanged)
	r.do(Teleport{p.ID, protocol.Standing(at(300, 0, 0))})
	r.ticks(20)
	whole := carried(p, "stone") == 200 && carried(p, ItemID("iron_helmet")) == 1
	if !whole || len(r.Journal(p).Graves) > 0 || r.count(JournalChanged) == told || len(r.graves) > 0 {
		t.Errorf("they have fetched %v, and the graves are %v", p.Player.Possessions(), r.Journal(p).Graves)
	}
}

func TestWhoeverDiesInLavaLeavesTheirThingsOnTheBank(t *testing.T) {
	r := newRig(t, survival)
	lava, _ := terrain.BlockNamed("lava")
	for i := range int32(12 * 12 * 4) {
		r.disk.blocks[at(2+i%12, -1-i/144, i/12%12-6)] = lava
	}
	p := r.join(at(0, 0, 0))
	r.grant(p, "diamond", 3)
	for range 200 {
		r.walk(p, protocol.StepsPerTick, protocol.Toward(1, 0, 0))
		r.ticks(1)
	}
	if graves := r.Journal(p).Graves; !p.Player.dead() || len(graves) != 1 || graves[0].Y != 0 {
		t.Errorf("they lie at %v, and their things at %v", p.Body.Pos.Block(), graves)
	}
}

func TestPinsAreKeptAndBounded(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(0, 0, 0))
	pin := func(name string, x int32) string {
		return r.deed(p, protocol.Act{Deed: protocol.Pin, Item: name, At: at(x, 0, 0)})
	}
	r.want(pin(" ", 0), "needs a name")
	r.want(pin(strings.Repeat("é", protocol.MaxPinName+1), 0), "needs a name")
	r.want(pin("far", terrain.Edge+1), "outside the world")
	for i := range int32(protocol.MaxPins) {
		r.want(pin(fmt.Sprint("pin ", i), i), "")
	}
	r.want(pin("one more", 0), "takes 64 pins")
	r.want(pin("PIN 0", 99), "")
	r.want(r.deed(p, protocol.Act{Deed: protocol.Unpin, Item: "pin 1"}), "")
	r.want(r.deed(p, protocol.Act{Deed: protocol.Unpin, Item: "pin 1"}), "no pin called")
	r.ticks(1)
	r.want(pin("unsaved", 0), "")
	r.failToSave()

	again := open(t, Config{}, r.disk)
	for _, pins := range [][]protocol.Place{r.Journal(p).Pins, again.Journal(again.join(at(0, 0, 0))).Pins} {
		if last := pins[len(pins)-1]; len(pins) != protocol.MaxPins-1 || last.Name != "PIN 0" || last.At.X != 99 {
			t.Errorf("there are %d pins, and the last is %v", len(pins), last)
		}
	}
}
