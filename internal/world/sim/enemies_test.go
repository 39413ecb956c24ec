package sim

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// commonEnemies gives what the first attack of each takes, and how a player dies of it.
var commonEnemies = map[string]struct {
	damage int
	death  string
}{
	"prowler":  {3, "was caught by a prowler"},
	"archer":   {3, "was shot by an archer"},
	"scorpion": {4, "was stung by a scorpion"},
	"puffer":   {10, "was blown away by a puffer"},
	"tusker":   {6, "was gored by a tusker"},
	"spider":   {3, "was bitten by a spider"},
	"bat":      {2, "was bitten by a bat"},
}

// faceOff returns a world in which an enemy stands some metres east of a player.
func faceOff(t *testing.T, name string, metres int32) (r *rig, player, enemy *Entity) {
	r = newRig(t, survival)
	player = r.join(at(0, 0, 0))
	return r, player, r.summonNamed(name, at(metres, 0, 0))
}

func (r *rig) isWinding(e *Entity) bool { return r.Guise(e)&protocol.Winding != 0 }

// watchUntil has a player stand and face an enemy until something holds, and returns how many ticks that took.
func (r *rig) watchUntil(p, enemy *Entity, controls protocol.Controls, holds func() bool) (ticks int) {
	r.t.Helper()
	for ; !holds(); ticks++ {
		if ticks > 15*protocol.TicksPerSecond {
			r.t.Fatalf("nothing came of the %s at %v", enemy.species.Name, enemy.Body.Pos.Metres())
		}
		r.playFacing(p, enemy.Body.Pos, controls)
	}
	return ticks
}

func (r *rig) awaitWindUp(p, enemy *Entity) {
	r.t.Helper()
	r.watchUntil(p, enemy, protocol.Controls{}, func() bool { return r.isWinding(enemy) })
}

func TestEachEnemyWindsUpBeforeItHurts(t *testing.T) {
	for name, want := range commonEnemies {
		r, p, enemy := faceOff(t, name, 10)
		r.awaitWindUp(p, enemy)
		p.Player.kit.Health, p.Player.kit.Food = uint8(want.damage), wellFed-1
		warning := r.watchUntil(p, enemy, protocol.Controls{}, func() bool { return p.hurt != 0 })
		if warning < 8 || warning > 45 || p.Player.death != want.death {
			t.Errorf("the %s hit after %d ticks, and left %+v", name, warning, p.Player.Vitals())
		}
	}
}

func TestMovingAnswersEachWindUp(t *testing.T) {
	away, aside := protocol.Controls{X: -FullPace}, protocol.Controls{Z: FullPace}
	for name, answer := range map[string]protocol.Controls{
		"prowler": away, "scorpion": away, "puffer": away,
		"archer": aside, "tusker": aside, "spider": aside, "bat": aside,
	} {
		r, p, enemy := faceOff(t, name, 10)
		r.awaitWindUp(p, enemy)
		const reaction = 4
		for tick := 0; tick < reaction || enemy.fighter.bout.Stage != Stalking || r.missiles > 0; tick++ {
			if tick < reaction {
				r.playFacing(p, enemy.Body.Pos, protocol.Controls{})
			} else {
				r.playFacing(p, enemy.Body.Pos, answer)
			}
		}
		if healthLost(p) != 0 || !r.isPresent(enemy) {
			t.Errorf("the %s took %d, and is present: %v", name, healthLost(p), r.isPresent(enemy))
		}
	}
}

func TestNoEnemyReachesIntoAHutThatLacksItsCorners(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	for _, wall := range []terrain.BlockPos{at(-1, 0, 0), at(0, 0, 1), at(0, 0, -1)} {
		r.buildBox(wall, wall.Offset(0, 1, 0), "glass")
	}
	r.set(1, 0, 0, "door:east")
	r.set(0, 2, 0, "glass")
	for _, name := range []string{"prowler", "archer", "scorpion", "puffer", "tusker", "spider", "bat", "guardian"} {
		for _, place := range []terrain.BlockPos{at(3, 0, 0), at(1, 0, 1), at(0, 3, 0)} {
			if name == "guardian" && place == at(1, 0, 1) {
				continue // it does not fit
			}
			enemy := r.summonNamed(name, place)
			// The door has shut just as it attacks.
			enemy.fighter.bout = Bout{Foe: p.ID, Seen: r.tick, Stage: Attacking, Since: r.tick}
		}
	}
	r.ticks(6 * protocol.TicksPerSecond)
	if p.hurt != 0 {
		t.Errorf("the player was hurt at tick %d", p.hurt)
	}
}

func TestArcherKeepsItsDistanceAndNeedsToSee(t *testing.T) {
	r, p, archer := faceOff(t, "archer", 2)
	r.watchUntil(p, archer, protocol.Controls{}, func() bool { return apart(p, archer) > 6*protocol.Metre })

	r, p, archer = faceOff(t, "archer", 10)
	r.awaitWindUp(p, archer)
	r.buildBox(at(1, 0, -1), at(1, 2, 1), "stone")
	r.ticks(2)
	if r.isWinding(archer) || r.missiles != 0 {
		t.Error("it aims at a wall")
	}
}

func TestScorpionAndBatBackOffAfterTheirAttack(t *testing.T) {
	for name, axis := range map[string]int{"scorpion": 0, "bat": 1} {
		r, p, enemy := faceOff(t, name, 10)
		r.watchUntil(p, enemy, protocol.Controls{}, func() bool { return p.hurt != 0 })
		for range protocol.TicksPerSecond {
			r.playFacing(p, enemy.Body.Pos, protocol.Controls{})
		}
		if gap := enemy.Body.Pos[axis] - p.Body.Pos[axis]; gap < 5*protocol.Metre/2 {
			t.Errorf("a second later the %s is only %.1f m off", name, gap.Metres())
		}
	}
}

func TestPufferBurstsWithAGreatPushAndLeavesNothing(t *testing.T) {
	r, p, puffer := faceOff(t, "puffer", 5)
	r.watchUntil(p, puffer, protocol.Controls{}, func() bool { return !r.isPresent(puffer) })
	for range protocol.TicksPerSecond {
		r.playFacing(p, puffer.Body.Pos, protocol.Controls{})
	}
	if x := p.Body.Pos[0].Metres(); x > -3.5 || healthLost(p) != 10 || len(r.entities) != 1 || r.count(Changed) != 0 {
		t.Errorf("the player is at %.1f and lost %d, among %d entities", x, healthLost(p), len(r.entities))
	}
}

func TestWallOrShieldStunsATusker(t *testing.T) {
	for _, shielded := range []bool{false, true} {
		r, p, tusker := faceOff(t, "tusker", 8)
		if shielded {
			r.dressIn(p, "shield")
		}
		r.watchUntil(p, tusker, crouching, func() bool { return tusker.fighter.bout.Stage == Attacking })
		if !shielded {
			r.buildBox(at(2, 0, -1), at(2, 1, 1), "stone")
		}
		r.watchUntil(p, tusker, crouching, func() bool { return r.Appearance(tusker)&protocol.Hurt != 0 })
		r.ticks(5)
		stunnedAt := tusker.Body.Pos
		r.ticks(3 * protocol.TicksPerSecond)
		hasMoved := vectors.Distance(stunnedAt, tusker.Body.Pos) > protocol.Metre/8
		if healthLost(p) != 0 || hasMoved || r.isWinding(tusker) {
			t.Errorf("shielded %v: it took %d, and went on to %v", shielded, healthLost(p), tusker.Body.Pos.Metres())
		}
	}
}

func TestSpiderLeaps(t *testing.T) {
	r, p, spider := faceOff(t, "spider", 10)
	r.watchUntil(p, spider, protocol.Controls{}, func() bool { return spider.Body.Pos[1] > protocol.Metre/2 })
	if healthLost(p) != 0 || apart(p, spider) < 2*protocol.Metre {
		t.Errorf("it left the ground at %v", spider.Body.Pos.Metres())
	}
}

func TestBatsRarelyLeaveADiamondAndOnlyInSurvival(t *testing.T) {
	const bats = 120
	for _, config := range []Config{survival, {}} {
		r := newRig(t, config)
		p := r.join(at(0, 0, 0))
		r.armWith(p, "diamond_sword")
		for range bats {
			r.want(r.strikeAt(p, r.summonNamed("bat", at(4, 0, 0))), "")
			r.ticks(strikeTicks)
		}
		diamonds := r.lyingAbout("diamond") + carried(p, ItemID("diamond"))
		if diamonds > 0 != (config.Mode == game.Survival) || diamonds > bats/5 {
			t.Errorf("in %v, %d bats left %d diamonds", config.Mode, bats, diamonds)
		}
	}
}

// brawl has a player walk up to the nearest enemy and strike it every so many ticks, and eat golden apples when hurt.
// It returns how many ticks passed until either side was dead.
func (r *rig) brawl(p *Entity, sword string, every protocol.Tick) (ticks protocol.Tick) {
	const reach, low = 3 * protocol.Metre, 9
	apple := ItemID("golden_apple")
	for ; !p.Player.dead() && ticks < 180*protocol.TicksPerSecond; ticks++ {
		var nearest *Entity
		for _, e := range r.entities {
			if e.species.Enemy && (nearest == nil || apart(p, e) < apart(p, nearest)) {
				nearest = e
			}
		}
		if nearest == nil {
			break
		}
		var controls protocol.Controls
		if vectors.Distance(p.Body.Pos, nearest.Body.Pos) > reach {
			controls = walkingTo(p, nearest.Body.Pos)
		} else if ticks%every == 0 {
			r.strikeAt(p, nearest)
		}
		if p.Player.kit.Health <= low && carried(p, apple) > 0 {
			r.hold(p, apple)
			r.want(r.deed(p, protocol.Act{Deed: protocol.Eat}), "")
			r.hold(p, ItemID(sword))
		}
		r.playFacing(p, nearest.Body.Pos, controls)
		r.log = r.log[:0]
	}
	return ticks
}

func TestWoodenSwordOutlastsTheWorstOfAFirstNight(t *testing.T) {
	for _, crowd := range [][]string{
		{"prowler", "prowler", "prowler", "archer"},
		{"prowler", "scorpion", "scorpion"},
		{"prowler", "tusker"},
		{"spider", "spider", "puffer"},
		{"bat", "bat"},
	} {
		r := newRig(t, survival)
		p := r.join(at(0, 0, 0))
		r.armWith(p, "wood_sword")
		for i, name := range crowd {
			x, z := heading(3 * i).times(10 * protocol.Metre)
			r.summonNamed(name, at(x.Block(), 0, z.Block()))
		}
		r.brawl(p, "wood_sword", protocol.TicksPerSecond/2)
		if p.Player.dead() || r.keptCount != 0 {
			t.Errorf("against %v the player %s, and %d are left", crowd, p.Player.death, r.keptCount)
		}
	}
}

func TestDifficultyScalesArrowsAsItDoesBites(t *testing.T) {
	for difficulty, want := range map[game.Difficulty]int{game.Easy: 2, game.Hard: 5} {
		r, p, archer := faceOff(t, "archer", 10)
		r.do(SetOptions{Options{Difficulty: difficulty}})
		r.watchUntil(p, archer, protocol.Controls{}, func() bool { return p.hurt != 0 })
		if healthLost(p) != want || r.drops != 0 {
			t.Errorf("on %v an arrow took %d, and left %d piles", difficulty, healthLost(p), r.drops)
		}
	}
}

// BenchmarkSiege is a tick in which 200 enemies of all kinds fight ten players among pillars.
func BenchmarkSiege(b *testing.B) {
	r := newRig(b, survival)
	names := slices.Sorted(maps.Keys(commonEnemies))
	names = slices.DeleteFunc(names, func(name string) bool { return name == "puffer" }) // it would not last
	var players []*Entity
	for i := range int32(10) {
		players = append(players, r.joinAs(fmt.Sprint("p", i), at(20*i, 0, 0)))
		r.buildBox(at(20*i+2, 0, -1), at(20*i+2, 2, 1), "stone")
		for n := range 20 {
			x, z := heading(n % headings).times(9 * protocol.Metre)
			r.summonNamed(names[n%len(names)], at(20*i+x.Block(), 0, z.Block()))
		}
	}
	for b.Loop() {
		for _, p := range players {
			p.Player.kit.Health = game.MaxHealth
		}
		r.ticks(1)
		r.log = r.log[:0]
	}
}
