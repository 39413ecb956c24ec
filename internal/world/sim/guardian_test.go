package sim

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/hills2"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func TestGuardianFallsNarrowlyToIronButNotToBareSkin(t *testing.T) {
	const apples = 8
	for _, armour := range [][]string{ironSuit, nil} {
		r, p, guardian := faceOff(t, "guardian", 6)
		r.dressIn(p, armour...)
		r.armWith(p, "diamond_sword")
		r.do(Give{p.ID, ItemID("golden_apple"), apples})
		seconds := r.brawl(p, "diamond_sword", strikeTicks) / protocol.TicksPerSecond
		left := carried(p, ItemID("golden_apple"))
		t.Logf("in %v: %d s, %d apples and %d health left; guardian at %d%%",
			armour, seconds, left, p.Player.kit.Health, guardian.healthPercent())
		if armour == nil {
			if !p.Player.dead() {
				t.Error("a player in no armour has won")
			}
			continue
		}
		if r.isPresent(guardian) || seconds < 20 || seconds > 60 || left > apples-2 {
			t.Errorf("after %d s it has %d%%, and the player %d apples", seconds, guardian.healthPercent(), left)
		}
		if gliders := r.lyingAbout("glider") + carried(p, ItemID("glider")); gliders != 1 {
			t.Errorf("it left %d gliders", gliders)
		}
	}
}

func TestPeacefulGuardianDoesNoHarmAndCanBeDefeated(t *testing.T) {
	r, p, guardian := faceOff(t, "guardian", 2)
	r.do(SetOptions{Options{Difficulty: game.Peaceful}})
	r.armWith(p, "diamond_sword")
	r.brawl(p, "diamond_sword", strikeTicks)
	if r.isPresent(guardian) || p.hurt != 0 || r.lyingAbout("star_ingot")+carried(p, ItemID("star_ingot")) == 0 {
		t.Errorf("it has %d%%, and hurt the player at tick %d", guardian.healthPercent(), p.hurt)
	}
}

func TestShieldStopsAGuardiansSwipesButNotItsSlam(t *testing.T) {
	r, p, guardian := faceOff(t, "guardian", 2)
	r.dressIn(p, "shield")
	r.watchUntil(p, guardian, crouching, func() bool { return p.hurt != 0 })
	if worn := p.Player.kit.Outfit.In(game.ArmSlot).Wear; worn != 2 || healthLost(p) != 15 {
		t.Errorf("the shield stopped %d blows, and the next took %d", worn, healthLost(p))
	}
}

func TestGuardianShootsAPlayerOffAPillarAndMoreWhenWounded(t *testing.T) {
	for wounds, want := range map[int]int{0: 3, 250: 5} {
		r, p, guardian := faceOff(t, "guardian", 4)
		r.buildBox(at(0, 0, 0), at(0, 6, 0), "stone")
		r.do(Teleport{p.ID, protocol.Standing(at(0, 7, 0))})
		guardian.mind.wounds = wounds
		first := r.NewestID()
		r.watchUntil(p, guardian, protocol.Controls{}, func() bool { return guardian.fighter.bout.Made > 0 })
		if shards := int(r.NewestID() - first); shards != want || p.hurt == 0 {
			t.Errorf("with %d wounds it shot %d shards, and hurt the player at tick %d", wounds, shards, p.hurt)
		}
	}
}

func TestLowRoofIsNoShelterFromAGuardian(t *testing.T) {
	r, p, guardian := faceOff(t, "guardian", 6)
	r.buildBox(at(-3, 2, -3), at(3, 2, 3), "stone")
	r.watchUntil(p, guardian, protocol.Controls{}, func() bool { return p.hurt != 0 })
	if healthLost(p) != 6 {
		t.Errorf("its first hit took %d, and is no shard", healthLost(p))
	}
}

func TestGuardianKeepsNearHomeAndMendsWhenLeftAlone(t *testing.T) {
	r, p, guardian := faceOff(t, "guardian", 5)
	home := guardian.Body.Pos
	r.dressIn(p, "star_breastplate", "star_leggings")
	guardian.mind.wounds = guardian.species.Health / 5
	var furthest protocol.Length
	for range 25 * protocol.TicksPerSecond {
		p.Player.kit.Health = game.MaxHealth
		r.playFacing(p, home, protocol.Controls{X: -FullPace / 2})
		furthest = max(furthest, vectors.Distance(home, guardian.Body.Pos))
		if p.Body.Pos[0] > -20*protocol.Metre && r.Appearance(guardian).Item() != 80 {
			t.Fatalf("in the fight it shows %d%%", r.Appearance(guardian).Item())
		}
	}
	r.ticks(10 * protocol.TicksPerSecond)
	isBack := vectors.Distance(home, guardian.Body.Pos) <= 2*protocol.Metre
	if furthest < 4*protocol.Metre || furthest > 18*protocol.Metre || !isBack {
		t.Errorf("it went %.1f m from home, and is at %v", furthest.Metres(), guardian.Body.Pos.Metres())
	}
	if shown := r.Appearance(guardian).Item(); shown != 100 {
		t.Errorf("left alone it shows %d%%", shown)
	}
}

func TestGuardianWakesAndCanBeFoughtInEachKindOfHall(t *testing.T) {
	gen, err := terrain.NewGenerator(terrain.Recipe{Seed: "42", Version: 2})
	if err != nil {
		t.Fatal(err)
	}
	landmarks := gen.(interface{ Hills2() *hills2.Generator }).Hills2().Landmarks()
	for _, kind := range []string{"castle", "temple", "dungeon"} {
		mark, _ := landmarks.Nearest(kind, 0, 0, 20000)
		r := newRig(t, survival)
		r.gen = gen
		p := r.join(terrain.BlockPos(mark.Hall))
		r.dressIn(p, "diamond_helmet", "diamond_breastplate", "diamond_leggings", "diamond_boots")
		r.armWith(p, "diamond_sword")
		r.do(Give{p.ID, ItemID("golden_apple"), 4})
		r.ticks(approachTicks)
		guardian := r.entity(r.NewestID())
		seconds := r.brawl(p, "diamond_sword", strikeTicks) / protocol.TicksPerSecond
		gliders, attacks := r.lyingAbout("glider")+carried(p, ItemID("glider")), guardian.fighter.bout.Made
		if gliders != 1 || attacks < 6 {
			t.Errorf("in a %s, %d attacks in %d s left the player with %+v", kind, attacks, seconds, p.Player.Vitals())
		}
	}
}

func TestGuardianThatHasFallenComesBack(t *testing.T) {
	for depth, seconds := range map[int32]int{6: 32, 60: 3} {
		r := newRig(t, survival)
		r.layBox(at(8, -depth, -2), at(12, -1, 2), "air")
		r.join(at(-40, 0, 0))
		guardian := r.summonNamed("guardian", at(0, 0, 0))
		home := guardian.Body.Pos
		guardian.Body.Pos = protocol.Standing(at(10, -2, 0))
		r.ticks(seconds * protocol.TicksPerSecond)
		if vectors.Distance(home, guardian.Body.Pos) > 2*protocol.Metre {
			t.Errorf("after a fall of %d m it is at %.1f", depth, guardian.Body.Pos.Metres())
		}
	}
}

func TestGuardianLeavesOneRewardThoughItsFirstDeathIsNotSaved(t *testing.T) {
	r, p, guardian := faceOff(t, "guardian", 4)
	r.do(SetOptions{Options{Difficulty: game.Peaceful}})
	r.ticks(1)
	guardian.mind.wounds = guardian.species.Health - 1
	r.want(r.strikeAt(p, guardian), "")
	r.failToSave()
	r.ticks(retryTicks)
	guardian = r.entity(guardian.ID)
	if guardian == nil || r.lyingAbout("glider") != 0 {
		t.Fatal("it has not come back, or has left its glider")
	}
	guardian.mind.wounds = guardian.species.Health - 1
	r.want(r.strikeAt(p, guardian), "")
	r.ticks(1)
	r = r.restart(at(40, 0, 0))
	if r.lyingAbout("glider") != 1 || r.keptCount != 0 {
		t.Errorf("there are %d gliders and %d guardians", r.lyingAbout("glider"), r.keptCount)
	}
}
