package sim

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func (r *rig) armWithBow(e *Entity, arrows int) {
	r.armWith(e, "bow")
	r.do(Give{e.ID, ItemID("arrow"), arrows})
}

// shootAt points the bow straight at a place.
func (r *rig) shootAt(e *Entity, place protocol.Vec, draw uint16) string {
	eye := vectors.Displaced(e.Body.Pos, protocol.Vec{1: move.EyeHeight})
	look := vectors.LookAlong(vectors.Between(eye, place))
	return r.deed(e, protocol.Act{Deed: protocol.Shoot, Look: look, Number: draw})
}

// arrowsAnywhere counts those that a player has, that fly and that lie about.
func (r *rig) arrowsAnywhere(e *Entity) int {
	return carried(e, ItemID("arrow")) + r.missiles + r.lyingAbout("arrow")
}

func TestBowNeedsAnArrowAndADrawThatCountsFromTheLastShot(t *testing.T) {
	r := newRig(t, Config{Mode: game.Survival, Options: Options{Difficulty: game.Peaceful}})
	p, target := r.join(at(0, 0, 0)), r.summonNamed("guardian", at(8, 0, 0))
	r.want(r.shootAt(p, target.at(2), 20), "no bow")
	r.armWithBow(p, 0)
	r.want(r.shootAt(p, target.at(2), 20), "no arrows")
	r.do(Give{p.ID, ItemID("arrow"), 5})
	r.want(r.shootAt(p, target.at(2), 1), "for longer")
	r.want(r.shootAt(p, target.at(2), 60000), "")
	r.want(r.shootAt(p, target.at(2), 60000), "for longer")
	r.ticks(game.DrawTicks / 2)
	r.want(r.shootAt(p, target.at(2), 60000), "")
	r.ticks(game.DrawTicks)
	wounds, bow := target.mind.wounds, p.Player.kit.Inventory[0]
	if wounds != 9+4 || r.arrowsAnywhere(p) != 3 || bow.Wear != 2 {
		t.Errorf("a full draw and half a one took %d, and left %d arrows and %+v", wounds, r.arrowsAnywhere(p), bow)
	}
}

func TestArrowArcsPointsAlongItsFlightAndCanBeFetched(t *testing.T) {
	r := newRig(t, survival)
	r.delay = 3
	p := r.join(at(0, 0, 0))
	r.armWithBow(p, 1)
	look := protocol.Look{Yaw: protocol.AngleOf(90), Pitch: protocol.AngleOf(45)}
	r.want(r.deed(p, protocol.Act{Deed: protocol.Shoot, Look: look, Number: game.DrawTicks}), "")
	arrow := r.entity(r.NewestID())
	r.ticks(missileTicks)
	x, pitch := arrow.Body.Pos[0].Metres(), arrow.Look.Pitch.Degrees()
	if x < 130 || x > 137 || pitch > -44 || pitch < -48 {
		t.Fatalf("it came down at %.1f m, with a pitch of %.1f", x, pitch)
	}
	r.do(Teleport{p.ID, arrow.Body.Pos})
	r.ticks(20)
	if carried(p, ItemID("arrow")) != 1 || r.arrowsAnywhere(p) != 1 {
		t.Errorf("the player has %d arrows, of %d", carried(p, ItemID("arrow")), r.arrowsAnywhere(p))
	}
}

func TestNoArrowLeavesARoomOrHitsWhatLeansOnItsDoor(t *testing.T) {
	r := newRig(t, pvpWorld)
	a, b := r.joinAs("a", at(0, 0, 0)), r.joinAs("b", at(4, 0, 0))
	r.buildBox(at(-3, 0, -3), at(3, 3, 3), "glass")
	r.buildBox(at(-2, 0, -2), at(2, 2, 2), "air")
	r.set(3, 0, 0, "door:east")
	for range 20 {
		r.playFacing(b, a.Body.Pos, walkingTo(b, a.Body.Pos))
	}
	const shots = 40
	r.armWithBow(a, shots)
	r.want(r.shootAt(a, b.at(3), game.DrawTicks), "")
	for i := range shots - 1 {
		r.ticks(game.DrawTicks)
		look := protocol.Look{Yaw: protocol.Angle(i << 13), Pitch: protocol.Angle(i*500 - 6000)}
		r.want(r.deed(a, protocol.Act{Deed: protocol.Shoot, Look: look, Number: game.DrawTicks}), "")
	}
	r.ticks(game.DrawTicks)
	room := terrain.BoxOf(at(-2, 0, -2), at(3, 2, 2))
	for _, e := range r.entities {
		if e.Player == nil && !room.Contains(e.Body.Pos.Block()) {
			t.Errorf("an arrow is at %v", e.Body.Pos.Metres())
		}
	}
	if all := r.arrowsAnywhere(a) + carried(b, ItemID("arrow")); b.hurt != 0 || all != shots {
		t.Errorf("the other was hurt at tick %d, and %d arrows are left", b.hurt, all)
	}
}

func TestArrowsFollowTheRulesOfFightsBetweenPlayers(t *testing.T) {
	for name, c := range map[string]struct {
		config         Config
		area           terrain.BlockPos
		shielded, hurt bool
	}{
		"allowed":        {pvpWorld, at(50, 0, 0), false, true},
		"without pvp":    {survival, at(50, 0, 0), false, false},
		"into an area":   {pvpWorld, at(10, 0, 0), false, false},
		"out of an area": {pvpWorld, at(0, 0, 0), false, false},
		"at a shield":    {pvpWorld, at(50, 0, 0), true, false},
	} {
		r := newRig(t, c.config)
		a, b := r.joinAs("a", at(0, 0, 0)), r.joinAs("b", at(10, 0, 0))
		r.do(protect("c", terrain.BoxOf(c.area, c.area)))
		r.armWithBow(a, 1)
		if c.shielded {
			r.dressIn(b, "shield")
		}
		r.want(r.shootAt(a, b.at(3), game.DrawTicks), "")
		r.do(Teleport{a.ID, protocol.Standing(at(0, 0, 3))})
		for range 10 {
			r.playFacing(b, a.Body.Pos, crouching)
		}
		if healthLost(b) == arrowDamage != c.hurt || r.missiles != 0 {
			t.Errorf("%s: the arrow took %d", name, healthLost(b))
		}
	}
}

func TestArrowIsNeitherLostNorDoubledByAFailedWriteOrACrash(t *testing.T) {
	for saved := range 4 { // of the shot, the landing and its coming to rest
		r := newRig(t, survival)
		p := r.join(at(0, 0, 0))
		r.armWithBow(p, 1)
		r.ticks(1)
		r.slow = true
		r.want(r.shootAt(p, protocol.Standing(at(8, 0, 0)), game.DrawTicks), "")
		for r.missiles > 0 {
			r.ticks(1)
		}
		if len(r.unsaved) != 3 {
			t.Fatalf("there are %d records", len(r.unsaved))
		}
		r.save(saved)
		crashed := r.restart(at(20, 0, 20))
		r.failToSave()
		after, again := r.arrowsAnywhere(p), crashed.arrowsAnywhere(crashed.accounts["p"])
		if after != 1 || again != 1 {
			t.Errorf("with %d records saved there are %d arrows, and %d after a crash", saved, after, again)
		}
	}

	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.armWithBow(p, 1)
	r.ticks(1)
	r.want(r.shootAt(p, protocol.Standing(at(8, 9, 0)), game.DrawTicks), "")
	r.failToSave()
	if len(r.entities) != 1 || r.arrowsAnywhere(p) != 1 {
		t.Errorf("after a shot that was not saved there are %d entities", len(r.entities))
	}
}

func TestMissilesAreBoundedInNumberAndLife(t *testing.T) {
	r := newRig(t, Config{})
	p, guardian := r.join(at(0, 0, 0)), r.summonNamed("guardian", at(9, 0, 0))
	for range maxMissiles {
		Creature{w: r.World, e: guardian}.Shoot(Shot{Missile: "shard", Speed: perSecond}, p)
	}
	r.armWith(p, "bow")
	r.want(r.shootAt(p, protocol.Standing(at(0, 0, 9)), game.DrawTicks), "")
	if r.missiles != maxMissiles/2+1 {
		t.Errorf("%d are in flight", r.missiles)
	}
	r.ticks(missileTicks + 1)
	if len(r.entities) != 2 {
		t.Errorf("in creative mode, %d entities are left", len(r.entities))
	}
}

func TestArrowThatTagsAMobCanBePickedUp(t *testing.T) {
	r, p, mob := faceOff(t, "mob", 3)
	r.armWithBow(p, 1)
	r.want(r.shootAt(p, mob.at(2), game.DrawTicks), "")
	r.ticks(10)
	if r.arrowsAnywhere(p) != 1 || r.Appearance(mob)&protocol.It == 0 {
		t.Errorf("there are %d arrows, or the mob was missed", r.arrowsAnywhere(p))
	}
}
