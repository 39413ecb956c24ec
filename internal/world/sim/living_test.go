package sim

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func (r *rig) wet() (n int) {
	for _, block := range r.disk.blocks {
		if isWater(block) {
			n++
		}
	}
	return n
}

func TestWaterSpreadsFallsSettlesAndDriesUp(t *testing.T) {
	r := newRig(t, Config{})
	r.join(at(12, 0, 12))
	r.set(2, -1, 0, "air")
	r.set(0, 2, 0, "brick")
	r.set(0, 3, 0, "water")
	r.ticks(100)
	r.has(1, 3, 0, "water:7")
	r.has(1, 1, 0, "water:falling")
	r.has(2, -1, 0, "water:falling")
	r.has(-8, 0, 0, "water:1")
	r.has(-9, 0, 0, "air")
	if len(r.nature.listed) != 0 {
		t.Errorf("%d places have not settled", len(r.nature.listed))
	}
	r.set(0, 3, 0, "air")
	r.ticks(200)
	if r.wet() != 0 {
		t.Errorf("%d blocks are still wet", r.wet())
	}
}

func TestDugShoreFillsAndProtectedGroundStaysDry(t *testing.T) {
	r := newRig(t, Config{})
	r.disk.blocks[at(0, -1, 0)], r.disk.blocks[at(1, -1, 1)] = water, water
	p := r.join(at(3, 0, 3))
	r.want(r.edit(p, 1, -1, 0, "air"), "")
	r.do(Protect{"ada", terrain.BoxOf(at(-9, 0, -9), at(-5, 0, 9))})
	r.ticks(10)
	r.has(1, -1, 0, "water")
	r.set(-3, 0, 6, "water")
	r.ticks(60)
	r.has(-4, 0, 6, "water:7")
	r.has(-5, 0, 6, "air")
}

func TestNatureKeepsToItsBudgetAndWaitsAtUnloadedCells(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(8, 0, 8))
	for i := range int32(400) {
		r.set(i%20-25, 5, i/20, "sand")
	}
	var edge int32
	for r.watched(at(edge, 0, 8)) {
		edge += terrain.CellSize
	}
	r.set(edge-3, 0, 8, "water")
	r.log = nil
	r.ticks(150)
	for _, e := range r.log {
		if e.Kind == Recorded && len(e.Record.Changes) > natureChanges+1 {
			t.Fatalf("one tick made %d changes", len(e.Record.Changes))
		}
	}
	for i := range int32(400) {
		r.has(i%20-25, 0, i/20, "sand")
	}
	r.has(edge-1, 0, 8, "water:6")
	if r.cell(at(edge, 0, 8).Cell(0)) != nil {
		t.Fatal("water loaded a cell")
	}
	r.do(Teleport{p.ID, protocol.Standing(at(edge, 0, 25))})
	r.ticks(40)
	r.has(edge+4, 0, 8, "water:1")
}

func TestDoorsAreWholeAndTorchesFallWithTheirWall(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(0, 0, 0))
	r.want(r.edit(p, 2, 0, 0, "door:east"), "")
	r.want(r.deed(p, protocol.Act{Deed: protocol.Operate, At: at(2, 1, 0)}), "")
	r.has(2, 0, 0, "door:east,open")
	r.has(2, 1, 0, "door:east,open,upper")
	r.want(r.edit(p, 2, 1, 0, "air"), "")
	r.has(2, 0, 0, "air")
	r.want(r.edit(p, 2, 0, 0, "brick")+r.edit(p, 3, 0, 0, "torch:east")+r.edit(p, 2, 1, 0, "torch")+r.edit(p, 2, 0, 1, "torch")+r.edit(p, 2, 0, 0, "air"), "")
	r.has(3, 0, 0, "air")
	r.has(2, 1, 0, "air")
	r.has(2, 0, 1, "torch")
}

func TestToolsUndoAndRedoButLeaveOthersWorkAlone(t *testing.T) {
	r := newRig(t, Config{})
	a, b := r.joinAs("a", at(0, 0, 0)), r.joinAs("b", at(9, 0, 0))
	empty := r.digest
	undo, redo := protocol.Act{Deed: protocol.Undo}, protocol.Act{Deed: protocol.Redo}
	r.want(r.deed(a, protocol.Act{Deed: protocol.GrowTree, At: at(0, 0, 4)}), "")
	r.want(r.deed(a, protocol.Act{Deed: protocol.Sphere, At: at(2, 0, 0), Number: 3, Item: "glass"}), "")
	r.has(5, 0, 0, "glass")
	r.has(0, 0, 0, "air")
	r.has(2, -1, 0, "grass")
	built := r.digest
	r.want(r.deed(a, undo)+r.deed(a, undo), "")
	if r.digest != empty {
		t.Error("undoing left something")
	}
	r.want(r.deed(a, undo), "nothing to undo")
	r.want(r.deed(a, redo)+r.deed(a, redo), "")
	if r.digest != built || built == empty {
		t.Error("redoing made something else")
	}
	r.want(r.edit(b, 5, 0, 0, "air")+r.edit(b, 5, 0, 0, "lamp")+r.deed(a, undo), "")
	r.has(5, 0, 0, "lamp")
	r.has(4, 0, 0, "air")
	r.do(Protect{"b", terrain.BoxOf(at(5, -1, 0), at(5, -1, 0))})
	r.want(r.deed(a, protocol.Act{Deed: protocol.Sphere, At: at(3, -1, 0), Number: 3, Item: "air"}), "only b may edit")
	r.want(r.deed(a, protocol.Act{Deed: protocol.Sphere, At: at(3, -1, 0), Number: 9, Item: "air"}), "from 1 to 8")
}

func (r *rig) spawn(kind protocol.EntityKind, at terrain.BlockPos) *Entity {
	return r.do(Spawn{protocol.Standing(at), kind})[0].Entity
}

func TestTagPassesBetweenAPlayerAndTheMob(t *testing.T) {
	r := newRig(t, Config{})
	p, mob := r.join(at(0, 0, 0)), r.spawn(protocol.Mob, at(2, 0, 0))
	r.want(r.deed(p, protocol.Act{Deed: protocol.Strike, Target: mob.ID}), "")
	if r.Appearance(mob)&protocol.It == 0 {
		t.Fatal("the mob is not it")
	}
	r.ticks(headStartTicks - 1)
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
		t.Fatalf("behind a door the player has %d health, with the prowler at %v", p.Player.kit.Health, prowler.Body.Pos.Metres())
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
	r := newRig(t, Config{MaxMobs: 50})
	r.join(at(0, 0, 0))
	for _, time := range []struct {
		dayTick  protocol.Tick
		prowlers int
	}{{protocol.DayTicks / 2, 0}, {0, prowlersNearPlayer}, {dawn, 0}} {
		r.do(SetTime{time.dayTick})
		r.ticks(400)
		var count [protocol.EntityKinds]int
		for _, e := range r.entities {
			count[e.Kind]++
		}
		if count[protocol.Prowler] != time.prowlers || min(count[protocol.Mob], count[protocol.Sheep], count[protocol.Pig]) == 0 {
			t.Errorf("from %d there are %v", time.dayTick, count)
		}
	}
}
