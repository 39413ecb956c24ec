package sim

import (
	"slices"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

var (
	pvpWorld  = Config{Mode: game.Survival, Options: Options{PvP: true}}
	ironSuit  = []string{"iron_helmet", "iron_breastplate", "iron_leggings", "iron_boots"}
	crouching = protocol.Controls{Buttons: protocol.Sneak}
)

// armWith puts an item in a player's hand.
func (r *rig) armWith(e *Entity, name string) {
	r.do(Give{e.ID, ItemID(name), 1})
	r.hold(e, ItemID(name))
}

// dressIn has a player put some things on.
func (r *rig) dressIn(e *Entity, names ...string) {
	r.t.Helper()
	for _, name := range names {
		r.do(Give{e.ID, ItemID(name), 1})
		from := slices.IndexFunc(e.Player.kit.Inventory[:], func(s game.Stack) bool { return s.Item == ItemID(name) })
		r.want(r.deed(e, protocol.Act{Deed: protocol.MoveStack, From: game.Slot(from), To: game.Across, Number: 1}), "")
	}
}

// playFacing takes a tick of a player's steps, as they look at a place.
func (r *rig) playFacing(e *Entity, place protocol.Vec, controls protocol.Controls) {
	first := controls
	if e.Player.riding.pushes.waiting() {
		first.Buttons |= protocol.Pushed
	}
	r.do(&Steer{e.ID, &protocol.Input{
		Epoch: e.Player.Epoch,
		Step:  e.Player.Step + protocol.StepsPerTick,
		Runs:  []protocol.Run{{Steps: 1, Controls: first}, {Steps: protocol.StepsPerTick - 1, Controls: controls}},
		Look:  vectors.LookAlong(vectors.Between(e.Body.Pos, place)),
	}})
	r.ticks(1)
}

// walkingTo returns the controls that lead from a player towards a place.
func walkingTo(e *Entity, place protocol.Vec) protocol.Controls {
	way := vectors.Resized(vectors.Levelled(vectors.Between(e.Body.Pos, place)), FullPace)
	return protocol.Controls{X: int8(way[0]), Z: int8(way[2])}
}

func (r *rig) strikeAt(e, target *Entity) string {
	return r.deed(e, protocol.Act{Deed: protocol.Strike, Target: target.ID})
}

func healthLost(e *Entity) int { return game.MaxHealth - int(e.Player.kit.Health) }

func (r *rig) isPresent(e *Entity) bool { return r.entity(e.ID) == e }

// lyingAbout counts an item on the ground.
func (r *rig) lyingAbout(name string) (count int) {
	for _, e := range r.entities {
		if e.drop != nil && e.drop.Item == ItemID(name) {
			count += e.drop.Count
		}
	}
	return count
}

// buildBox fills a box with a block.
func (r *rig) buildBox(low, high terrain.BlockPos, block string) {
	r.t.Helper()
	for y := low.Y; y <= high.Y; y++ {
		for z := low.Z; z <= high.Z; z++ {
			for x := low.X; x <= high.X; x++ {
				r.set(x, y, z, block)
			}
		}
	}
}

func TestBlowsPushAllButTheSteady(t *testing.T) {
	for name, pushed := range map[string]bool{"prowler": true, "guardian": false} {
		r := newRig(t, Config{Mode: game.Survival, Options: Options{Difficulty: game.Peaceful}})
		p, target := r.join(at(0, 0, 0)), r.summonNamed(name, at(2, 0, 0))
		r.want(r.strikeAt(p, target), "")
		r.ticks(4)
		if x := target.Body.Pos[0].Metres(); x > 3.2 != pushed {
			t.Errorf("the %s has gone from 2.5 to %.2f", name, x)
		}
	}

	r := newRig(t, pvpWorld)
	a, b := r.joinAs("a", at(0, 0, 0)), r.joinAs("b", at(0, 0, 2))
	r.want(r.strikeAt(a, b), "")
	for range 10 {
		r.playFacing(b, a.Body.Pos, protocol.Controls{})
	}
	if z := b.Body.Pos[2].Metres(); z < 3.3 || healthLost(b) != 1 {
		t.Errorf("the player has gone from 2.5 to %.2f, and has %+v", z, b.Player.Vitals())
	}
}

func TestArmourTakesItsShareOfBlowsOnlyAndWearsOut(t *testing.T) {
	r := newRig(t, pvpWorld)
	a, b := r.joinAs("a", at(0, 0, 0)), r.joinAs("b", at(2, 0, 0))
	r.armWith(a, "stone_sword")
	r.dressIn(b, ironSuit...)
	b.Player.kit.Outfit[0].Wear = 398
	for range 2 {
		r.want(r.strikeAt(a, b), "")
		r.ticks(strikeTicks)
	}
	outfit := &b.Player.kit.Outfit
	if healthLost(b) != 5 || outfit.In(game.HeadSlot).Count != 0 || outfit.In(game.FeetSlot).Wear != 2 {
		t.Fatalf("two blows of 5 took %d, and left %+v", healthLost(b), *outfit)
	}
	r.do(Teleport{b.ID, protocol.Standing(at(9, 9, 0))})
	for range 20 {
		r.playFacing(b, a.Body.Pos, protocol.Controls{})
	}
	if healthLost(b) != 5+6 || outfit.In(game.FeetSlot).Wear != 2 {
		t.Errorf("a fall of 9 m took %d, and left %+v", healthLost(b)-5, *outfit)
	}
}

func TestRaisedShieldStopsBlowsFromTheFront(t *testing.T) {
	front, back := protocol.Standing(at(0, 0, 0)), protocol.Standing(at(9, 0, 0))
	for name, c := range map[string]struct {
		facing        protocol.Vec
		controls      protocol.Controls
		strikes, safe bool
	}{
		"raised":       {front, crouching, false, true},
		"lowered":      {front, protocol.Controls{}, false, false},
		"turned away":  {back, crouching, false, false},
		"striking too": {front, crouching, true, false},
	} {
		r := newRig(t, pvpWorld)
		a, b := r.joinAs("a", at(0, 0, 0)), r.joinAs("b", at(2, 0, 0))
		r.dressIn(b, "shield")
		r.playFacing(b, c.facing, c.controls)
		if c.strikes {
			r.want(r.strikeAt(b, a), "")
		}
		if shown := r.Guise(b)&protocol.Guarding != 0; shown != (c.controls == crouching && !c.strikes) {
			t.Errorf("%s: the shield shows as raised: %v", name, shown)
		}
		r.want(r.strikeAt(a, b), "")
		if worn := b.Player.kit.Outfit.In(game.ArmSlot).Wear; healthLost(b) == 0 != c.safe || worn == 1 != c.safe {
			t.Errorf("%s: the blow took %d, and wore the shield by %d", name, healthLost(b), worn)
		}
	}
}

func TestCrowdLandsOneBlowAtATime(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	for range 8 {
		r.summonNamed("prowler", at(1, 0, 0))
	}
	r.ticks(15)
	if healthLost(p) != 3 {
		t.Errorf("eight bites at once took %d", healthLost(p))
	}
}

func TestAreaSheltersWhatIsKeptButNoEnemy(t *testing.T) {
	r := newRig(t, survival)
	owner, stranger := r.joinAs("ada", at(0, 0, 1)), r.joinAs("bob", at(0, 0, 0))
	r.do(protect("ada", terrain.BoxOf(at(1, -5, -20), at(20, 5, 20))))
	for _, name := range []string{"pig", "boat"} {
		kept := r.summonNamed(name, at(3, 0, 0))
		r.want(r.strikeAt(stranger, kept), "that "+name+" is protected")
		r.armWithBow(stranger, 1)
		r.want(r.shootAt(stranger, kept.at(2), game.DrawTicks), "")
		r.ticks(game.DrawTicks)
		if !r.isPresent(kept) || kept.mind.wounds != 0 {
			t.Errorf("a stranger has hurt the %s", name)
		}
		r.do(Teleport{owner.ID, kept.Body.Pos})
		r.want(r.strikeAt(owner, kept), "")
		r.do(Teleport{owner.ID, protocol.Standing(at(0, 0, 9))})
	}
	r.want(r.strikeAt(stranger, r.summonNamed("prowler", at(2, 0, 0))), "")
}

func TestDeathDropsWearAndTheFeatAreOneRecord(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.armWith(p, "diamond_sword")
	guardian := r.summonNamed("guardian", at(4, 0, 0))
	r.ticks(1)
	guardian.mind.wounds = guardian.species.Health - 1
	r.want(r.strikeAt(p, guardian), "")
	state := func() (int, int, uint16, bool) {
		defeated := slices.Contains(p.Player.journal.Done, "guardian")
		return r.keptCount, r.lyingAbout("glider"), p.Player.kit.Inventory[0].Wear, defeated
	}
	if len(r.unsaved) != 1 {
		t.Fatalf("there are %d records", len(r.unsaved))
	}
	if kept, gliders, wear, defeated := state(); kept != 0 || gliders != 1 || wear != 1 || !defeated {
		t.Fatalf("done: %d kept, %d gliders, wear %d, lesson %v", kept, gliders, wear, defeated)
	}
	r.failToSave()
	if kept, gliders, wear, defeated := state(); kept != 1 || gliders != 0 || wear != 0 || defeated {
		t.Errorf("undone: %d kept, %d gliders, wear %d, lesson %v", kept, gliders, wear, defeated)
	}
}

func TestLavaKillsCreaturesButNoGuardian(t *testing.T) {
	r := newRig(t, survival)
	r.join(at(9, 0, 9))
	r.buildBox(at(-4, -1, -4), at(4, -1, 4), "lava")
	pig, guardian := r.summonNamed("pig", at(0, -1, 0)), r.summonNamed("guardian", at(0, -1, 0))
	r.ticks(5 * burnTicks)
	if r.isPresent(pig) || r.lyingAbout("raw_pork") == 0 || guardian.mind.wounds != 0 {
		t.Errorf("the pig has %d wounds, and the guardian %d", pig.mind.wounds, guardian.mind.wounds)
	}
}

func TestWhoeverLeavesLavaBurnsOnUntilWater(t *testing.T) {
	for refuge, want := range map[string]int{"air": 6, "water": 0} {
		r := newRig(t, survival)
		p := r.join(at(0, 0, 0))
		p.Player.kit.Food = wellFed - 1
		r.set(9, 0, 0, refuge)
		r.set(0, 0, 0, "lava")
		r.ticks(burnTicks)
		r.do(Teleport{p.ID, protocol.Standing(at(9, 0, 0))})
		r.ticks(2 * alightTicks)
		if lost := healthLost(p) - moltenDamage; lost != want || r.wasTold("you are on fire") != (want > 0) {
			t.Errorf("in %s the player lost %d more; want %d", refuge, lost, want)
		}
	}
}
