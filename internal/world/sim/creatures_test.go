package sim

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func (r *rig) spawn(kind protocol.EntityKind, at terrain.BlockPos) *Entity {
	return r.do(Summon{kind.String(), protocol.Standing(at)})[0].Entity
}

func TestTagPassesBetweenAPlayerAndTheMob(t *testing.T) {
	r := newRig(t, Config{})
	p, mob := r.join(at(0, 0, 0)), r.spawn(protocol.Mob, at(2, 0, 0))
	r.want(r.deed(p, protocol.Act{Deed: protocol.Strike, Target: mob.ID}), "")
	if r.Appearance(mob)&protocol.It == 0 {
		t.Fatal("the mob is not it")
	}
	r.ticks(2*protocol.TicksPerSecond - 1)
	if p.Player.it {
		t.Fatal("the player got no head start")
	}
	r.ticks(60)
	if !p.Player.it || r.Appearance(mob)&protocol.It != 0 || apart(p, mob) < 6*protocol.Metre {
		t.Errorf("the player is it: %v; the mob is at %v", p.Player.it, mob.Body.Pos.Metres())
	}
}

func TestProwlerHuntsButNotThroughADoorAndAnimalsGiveFood(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	for _, wall := range []terrain.BlockPos{at(-1, 0, 0), at(0, 0, 1), at(0, 0, -1)} {
		r.set(wall.X, 0, wall.Z, "brick")
		r.set(wall.X, 1, wall.Z, "brick")
	}
	r.set(1, 0, 0, "door:east")
	r.set(1, 1, 0, "door:east,upper")
	prowler := r.spawn(protocol.Prowler, at(8, 0, 0))
	r.ticks(200)
	if p.Player.kit.Health != game.MaxHealth || apart(p, prowler) > touchDistance {
		t.Fatalf("behind a door the player has %d health, with the prowler at %v",
			p.Player.kit.Health, prowler.Body.Pos.Metres())
	}
	r.want(r.deed(p, protocol.Act{Deed: protocol.Operate, At: at(1, 0, 0)}), "")
	r.ticks(400)
	if p.Player.death != "was caught by a prowler" {
		t.Errorf("with it open the player has %+v", p.Player.Vitals())
	}

	r = newRig(t, survival)
	p, pig := r.join(at(0, 0, 0)), r.spawn(protocol.Pig, at(1, 0, 0))
	r.do(Give{p.ID, "iron_sword", 1})
	strike := protocol.Act{Deed: protocol.Strike, Target: pig.ID}
	r.want(r.deed(p, strike), "")
	r.want(r.deed(p, strike), "too fast")
	r.ticks(strikeTicks)
	r.want(r.deed(p, strike), "")
	r.do(Teleport{p.ID, pig.Body.Pos})
	r.ticks(20)
	if carried(p, "raw_pork") != 3 {
		t.Errorf("the player has %+v", p.Player.kit.Inventory)
	}
}

func TestProwlersComeByNightAndGoByDay(t *testing.T) {
	r := newRig(t, Config{Options: Options{MaxMobs: 50}})
	r.join(at(0, 0, 0))
	for _, time := range []struct {
		dayTick  protocol.Tick
		prowlers int
	}{{protocol.DayTicks / 2, 0}, {0, 3}, {dawn, 0}} {
		r.do(SetTime{time.dayTick})
		r.ticks(700)
		count := map[string]int{}
		for _, e := range r.shownWild() {
			count[e.species.Name]++
		}
		fewest := min(count["mob"], count["sheep"], count["pig"], count["cow"], count["hen"], count["bird"])
		if count["prowler"] != time.prowlers || fewest == 0 {
			t.Errorf("from %d there are %v", time.dayTick, count)
		}
	}
}

// only returns the one entity of a kind.
func (r *rig) only(kind protocol.EntityKind) *Entity {
	r.t.Helper()
	found := slices.DeleteFunc(slices.Clone(r.entities), func(e *Entity) bool { return e.Kind != kind })
	if len(found) != 1 {
		r.t.Fatalf("there are %d of kind %d; want one", len(found), kind)
	}
	return found[0]
}

func TestSummonedCreatureWaitsWhereItWasLeftAndOutlastsARestart(t *testing.T) {
	r := newRig(t, survival)
	p, pig := r.join(at(0, 0, 0)), r.spawn(protocol.Pig, at(1, 0, 0))
	r.want(r.deed(p, protocol.Act{Deed: protocol.Strike, Target: pig.ID}), "")
	r.ticks(100)
	r.do(Teleport{p.ID, protocol.Standing(at(5000, 0, 0))})
	r.ticks(100)
	if len(r.entities) != 1 || r.cell(pig.Body.Pos.Block().Cell(0)) != nil {
		t.Fatalf("with nobody near it, there are %d entities, or its cell is held", len(r.entities))
	}
	r.do(Teleport{p.ID, protocol.Standing(at(0, 0, 0))})
	r.ticks(spawnTicks)
	if woken := r.only(protocol.Pig); woken.ID != pig.ID {
		t.Errorf("it was %d, and woke as %d", pig.ID, woken.ID)
	}

	pig = r.only(protocol.Pig)
	r.do(Remove{p.ID})
	r.ticks(100)
	again := open(t, survival, r.disk)
	if again.Hash() != r.Hash() || r.Hash() == newRig(t, survival).Hash() {
		t.Errorf("the hash was %v, and is %v after a restart", r.Hash(), again.Hash())
	}
	again.join(at(0, 0, 0))
	for len(again.entities) == 1 {
		again.ticks(1)
	}
	if back := again.only(protocol.Pig); apart(back, pig) > protocol.Metre/2 || back.mind.wounds != 1 {
		t.Errorf("it was at %v, and is back at %v with %d wounds", pig.Body.Pos, back.Body.Pos, back.mind.wounds)
	}
}

func TestCrashCostsACreatureOnlyItsLastSteps(t *testing.T) {
	r := newRig(t, Config{})
	r.join(at(0, 0, 0))
	sheep := r.spawn(protocol.Sheep, at(3, 0, 0))
	r.ticks(6*saveTicks + 1)
	left := sheep.Body.Pos
	again := open(t, Config{}, r.disk)
	saved := again.dormant.AppendInBox(nil, boxAround(left, protocol.Metre))
	if len(saved) != 1 || left == protocol.Standing(at(3, 0, 0)) {
		t.Errorf("it walked to %v, and %d are saved there", left.Metres(), len(saved))
	}
}

func TestKilledCreatureIsGoneForGoodUnlessThatCannotBeSaved(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.do(Give{p.ID, "iron_sword", 1})
	pig := r.spawn(protocol.Pig, at(1, 0, 0))
	strike := protocol.Act{Deed: protocol.Strike, Target: pig.ID}
	r.want(r.deed(p, strike), "")
	r.ticks(strikeTicks)
	r.want(r.deed(p, strike), "")
	r.failToSave()
	r.ticks(spawnTicks)
	if r.drops != 0 || r.keptCount != 1 {
		t.Fatalf("after the failure there are %d drops and %d creatures", r.drops, r.keptCount)
	}
	r.do(Teleport{p.ID, r.only(protocol.Pig).Body.Pos})
	r.want(r.deed(p, strike), "")
	r.ticks(1)
	if again := open(t, survival, r.disk); again.drops != 1 || again.keptCount != 0 {
		t.Errorf("after a restart there are %d drops and %d creatures", again.drops, again.keptCount)
	}
}

func TestSummonRefusesWhatIsNoCreatureAndIsUndoneIfUnsaved(t *testing.T) {
	r := newRig(t, Config{})
	r.join(at(0, 0, 0))
	r.want(r.refusal(Summon{Kind: "drop"}), "unknown creature")
	r.want(r.refusal(Summon{Kind: "PIG"}), "")
	r.failToSave()
	if len(r.entities) != 1 || r.keptCount != 0 {
		t.Errorf("there are %d entities, and %d are kept", len(r.entities), r.keptCount)
	}
	r.keptCount = maxKept
	r.want(r.refusal(Summon{Kind: "pig"}), "at most 65536 creatures")
}

func TestAnyNumberOfKindsWorkAndAnUnknownOneStaysOnDisk(t *testing.T) {
	content := BuiltIn
	content.Species = slices.Clone(content.Species)
	decided := false
	for i := range 1000 {
		content.Species = append(content.Species, Species{
			Creature: game.Creature{Name: fmt.Sprint("beast", i), HalfWidth: 1 << 14, Height: 1 << 16},
			Goals:    []Goal{{Decide: func(Creature) { decided = i == 999 }}},
		})
	}
	last := protocol.EntityKind(len(content.Species) - 1)
	r := open(t, Config{}, newDisk(content))
	r.want(r.refusal(Summon{Kind: "shep"}), `did you mean "sheep"?`)
	r.want(r.refusal(Summon{Kind: "beast999"}), "")
	r.ticks(1)

	r.disk.content = BuiltIn
	r = open(t, Config{}, r.disk)
	r.join(at(0, 0, 0))
	r.ticks(2 * spawnTicks)
	if len(r.entities) != 1 {
		t.Fatalf("without its kind there are %d entities", len(r.entities))
	}

	r.disk.content = content
	r = open(t, Config{}, r.disk)
	r.join(at(0, 0, 0))
	r.ticks(2 * spawnTicks)
	r.only(last)
	if !decided {
		t.Error("its own goal did not run")
	}
}

func TestWildCreaturesKeepToTheirGround(t *testing.T) {
	r := newRig(t, Config{Options: Options{MaxMobs: 50}})
	sand, _ := terrain.BlockNamed("sand")
	r.turf = sand
	r.join(at(0, 0, 0))
	r.do(SetTime{0})
	r.ticks(1200)
	shown := map[string]int{}
	for _, e := range r.entities {
		if !e.Hidden {
			shown[e.species.Name]++
		}
	}
	if want := map[string]int{"player": 1, "prowler": 3, "scorpion": 2}; !maps.Equal(shown, want) {
		t.Errorf("on sand by night there are %v; want %v", shown, want)
	}
}

func TestNoBlowPassesAWallOrTheSeamBetweenTwo(t *testing.T) {
	for _, corner := range []terrain.BlockPos{at(1, 0, 1), at(-1, 0, 1), at(1, 0, -1), at(-1, 0, -1)} {
		r := newRig(t, survival)
		p := r.join(at(0, 0, 0))
		for _, wall := range []terrain.BlockPos{at(1, 0, 0), at(-1, 0, 0), at(0, 0, 1), at(0, 0, -1)} {
			r.set(wall.X, 0, wall.Z, "stone")
			r.set(wall.X, 1, wall.Z, "stone")
		}
		for i := range int32(9) {
			r.set(i%3-1, 2, i/3-1, "stone")
		}
		prowler := r.spawn(protocol.Prowler, corner)
		straight := r.spawn(protocol.Prowler, at(5*corner.X, 0, 0)) // it meets a wall's face, and goes round
		r.ticks(100)
		if gap := straight.Body.Pos[0] - p.Body.Pos[0]; max(gap, -gap) > touchDistance {
			t.Errorf("a prowler is stuck at %v", straight.Body.Pos.Metres())
		}
		if p.Player.kit.Health != game.MaxHealth || apart(p, prowler) > touchDistance {
			t.Errorf("with the prowler at %v, the player has %+v", prowler.Body.Pos.Metres(), p.Player.Vitals())
		}
		strike := protocol.Act{Deed: protocol.Strike, Target: prowler.ID}
		r.want(r.deed(p, strike), "a wall in the way")
		r.set(corner.X, 1, 0, "air")
		r.want(r.deed(p, strike), "")
	}
}

func TestProwlerGoesRoundAPillar(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	for y := range int32(3) {
		r.set(3, y, 0, "stone")
	}
	prowler := r.spawn(protocol.Prowler, at(8, 0, 0))
	r.ticks(6 * protocol.TicksPerSecond)
	if p.Player.kit.Health == game.MaxHealth {
		t.Errorf("it is still at %v", prowler.Body.Pos.Metres())
	}
}
