package sim

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func (r *rig) wet() (n int) {
	for _, block := range r.disk.blocks {
		if block.Shape() == terrain.ShapeLiquid {
			n++
		}
	}
	return n
}

func TestWaterSpreadsFallsComesToRestAndDriesUp(t *testing.T) {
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
	if r.schedule.Len() != 0 {
		t.Errorf("%d places still have ticks", r.schedule.Len())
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
	r.do(protect("ada", terrain.BoxOf(at(-9, 0, -9), at(-5, 0, 9))))
	r.ticks(10)
	r.has(1, -1, 0, "water")
	r.set(-3, 0, 6, "water")
	r.ticks(60)
	r.has(-4, 0, 6, "water:7")
	r.has(-5, 0, 6, "air")
}

func TestNatureKeepsToItsBudgetAndBorrowsTheCellsThatItNeeds(t *testing.T) {
	r := newRig(t, Config{})
	r.join(at(8, 0, 8))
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
		if e.Kind == Recorded && len(e.Record.Changes) > maxNaturalChanges+4 {
			t.Fatalf("one tick made %d changes", len(e.Record.Changes))
		}
	}
	for i := range int32(400) {
		r.has(i%20-25, 0, i/20, "sand")
	}
	r.has(edge-1, 0, 8, "water:6")
	r.has(edge+4, 0, 8, "water:1")
	r.ticks(2 * loanTicks)
	if r.cell(at(edge, 0, 8).Cell(0)) != nil {
		t.Fatal("a cell is still held for water that has stopped")
	}
}

func TestSandFallsInSightOfAPlayerAndWaitsBeyondIt(t *testing.T) {
	r := newRig(t, Config{})
	r.delay = 5
	p := r.join(at(0, 0, 0))
	sand, _ := terrain.BlockNamed("sand")
	for _, x := range []int32{200, 900} {
		r.do(Hold{at(x, 70, 0).Cell(0)})
		r.ticks(6)
		r.set(x, 70, 0, "sand")
		r.do(Release{at(x, 70, 0).Cell(0)})
	}
	r.ticks(300)
	if r.disk.blocks[at(200, 0, 0)] != sand || r.disk.blocks[at(900, 70, 0)] != sand {
		t.Fatal("the near sand has not landed, or the far sand has moved")
	}
	r.do(Teleport{p.ID, protocol.Standing(at(700, 0, 0))})
	r.ticks(300)
	if r.disk.blocks[at(900, 0, 0)] != sand {
		t.Error("the far sand has not landed now that a player is near")
	}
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
	r.want(r.edit(p, 2, 0, 0, "brick")+r.edit(p, 3, 0, 0, "torch:east")+r.edit(p, 2, 1, 0, "torch"), "")
	r.want(r.edit(p, 2, 0, 1, "torch")+r.edit(p, 2, 0, 0, "air"), "")
	r.has(3, 0, 0, "air")
	r.has(2, 1, 0, "air")
	r.has(2, 0, 1, "torch")
}

func TestToolsUndoAndRedoButLeaveOthersWorkAlone(t *testing.T) {
	r := newRig(t, Config{})
	a, b := r.joinAs("a", at(0, 0, 0)), r.joinAs("b", at(9, 0, 0))
	empty := r.digest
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
	r.do(protect("b", terrain.BoxOf(at(5, -1, 0), at(5, -1, 0))))
	r.want(r.deed(a, protocol.Act{Deed: protocol.Sphere, At: at(3, -1, 0), Number: 3, Item: "air"}), "only b may edit")
	r.want(r.deed(a, protocol.Act{Deed: protocol.Sphere, At: at(3, -1, 0), Number: 9, Item: "air"}), "from 1 to 8")
}

func TestWaterAndSandGoOnAfterARestartAtAnyTick(t *testing.T) {
	run := func(restartAt int) map[terrain.BlockPos]terrain.Block {
		r := newRig(t, Config{})
		r.join(at(12, 0, 12))
		r.set(0, 4, 0, "water")
		r.set(9, 9, 0, "sand")
		r.set(9, 10, 0, "gravel")
		r.ticks(restartAt)
		r = r.restart(at(12, 0, 12))
		r.ticks(150)
		r.has(9, 0, 0, "sand")
		r.has(9, 1, 0, "gravel")
		r.has(-8, 0, 0, "water:1")
		if left := slices.Collect(maps.Keys(r.disk.data)); !slices.Equal(left, []string{ageKey}) {
			t.Errorf("when all is still, the disk has %v", left)
		}
		maps.DeleteFunc(r.disk.blocks, func(_ terrain.BlockPos, b terrain.Block) bool { return b == terrain.Air })
		return r.disk.blocks
	}
	want := run(150)
	for restartAt := 1; restartAt < 45; restartAt += 4 {
		if !maps.Equal(run(restartAt), want) {
			t.Errorf("a restart after %d ticks left other blocks", restartAt)
		}
	}
}

func TestTicksThatCannotBeSavedRunAgain(t *testing.T) {
	r := newRig(t, Config{})
	r.join(at(12, 0, 12))
	r.set(0, 6, 0, "sand")
	r.ticks(1)
	r.slow = true
	r.ticks(9)
	r.has(0, 3, 0, "sand")
	r.failToSave()
	r.has(0, 6, 0, "sand")
	r.slow = false
	r.ticks(retryTicks + 30)
	r.has(0, 0, 0, "sand")
}

func TestFillSetsItsFacesMovingAndNothingMovesInsideAReservedBox(t *testing.T) {
	r := newRig(t, Config{})
	r.join(at(12, 0, 12))
	box := terrain.BoxOf(at(0, 0, 0), at(0, 1, 0))
	r.set(0, 2, 0, "sand")
	r.do(Reserve{Box: &box})
	r.ticks(20)
	r.has(0, 2, 0, "sand")
	r.do(Reserve{})
	r.ticks(20)
	r.has(0, 0, 0, "sand")

	sand, _ := terrain.BlockNamed("sand")
	r.disk.blocks[at(3, 5, 0)] = sand
	r = r.restart(at(12, 0, 12))
	r.ticks(20)
	r.has(3, 5, 0, "sand")
	r.do(Bulk{Stirs: new(terrain.BoxOf(at(2, 2, -1), at(4, 4, 1)))})
	r.ticks(20)
	r.has(3, 0, 0, "sand")
}

func TestThingsGoWithTheirSupportHoweverItGoes(t *testing.T) {
	ways := map[string]func(r *rig, p *Entity){
		"dug":     func(r *rig, p *Entity) { r.want(r.edit(p, 2, 1, 0, "air"), "") },
		"set":     func(r *rig, _ *Entity) { r.set(2, 1, 0, "air") },
		"flooded": func(r *rig, _ *Entity) { r.set(2, 1, 0, "water") },
		"fallen":  func(r *rig, _ *Entity) { r.set(2, 0, 0, "air") },
		"sphere": func(r *rig, p *Entity) {
			r.want(r.deed(p, protocol.Act{Deed: protocol.Sphere, At: at(2, 0, 0), Number: 1, Item: "air"}), "")
		},
	}
	things := map[string]terrain.BlockPos{
		"torch": at(2, 2, 0), "poppy": at(2, 2, 0), "door": at(2, 2, 0), "ladder:south": at(2, 1, 1),
	}
	for way, remove := range ways {
		for thing, place := range things {
			t.Run(way+"/"+thing, func(t *testing.T) {
				r := newRig(t, Config{})
				p := r.join(at(0, 0, 0))
				r.set(2, 0, 0, "stone")
				r.set(2, 1, 0, "sand")
				r.want(r.edit(p, place.X, place.Y, place.Z, thing), "")
				remove(r, p)
				r.ticks(4)
				for _, left := range []terrain.BlockPos{place, place.Offset(0, 1, 0)} {
					if block, _ := r.block(left); !block.Has(terrain.Replaceable) {
						t.Errorf("%v hangs at %v", block, left)
					}
				}
			})
		}
	}
}

func TestDoorWithOneHalfInAnAreaIsSafeFromStrangers(t *testing.T) {
	r := newRig(t, Config{})
	owner, stranger := r.joinAs("ada", at(0, 0, 0)), r.joinAs("bo", at(0, 0, 1))
	r.want(r.edit(owner, 3, 0, 0, "door:east"), "")
	r.do(protect("ada", terrain.BoxOf(at(2, -3, -2), at(6, 0, 2))))
	r.want(r.deed(stranger, protocol.Act{Deed: protocol.Operate, At: at(3, 1, 0)}), "only ada may edit")
	r.want(r.edit(stranger, 3, 1, 0, "air"), "only ada may edit")
	r.has(3, 0, 0, "door:east")
	r.has(3, 1, 0, "door:east,upper")
}

func TestDamagedChestIsNeitherOpenedNorDug(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(0, 0, 0))
	r.set(1, 0, 0, "chest")
	r.disk.data["chest/1,0,0"] = []byte(`[{"slot":99}]`)
	r.want(r.deed(p, protocol.Act{Deed: protocol.Operate, At: at(1, 0, 0)}), "contents are damaged")
	r.want(r.edit(p, 1, 0, 0, "air"), "contents are damaged")
	r.has(1, 0, 0, "chest")
}

func TestDoorComesAndGoesWholeByEveryWayOfSettingIt(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(0, 0, 0))
	r.set(3, 0, 0, "door:east")
	r.has(3, 1, 0, "door:east,upper")
	r.set(3, 1, 0, "brick")
	r.has(3, 0, 0, "air")

	door, _ := terrain.BlockNamed("door")
	(*modded)(r.World).Do(&mods.Effects{Blocks: []mods.Placement{{At: at(2, 0, 2), Block: door}}})
	r.has(2, 1, 2, "door:upper")
	r.want(r.deed(p, protocol.Act{Deed: protocol.Sphere, At: at(2, 2, 2), Number: 1, Item: "air"}), "")
	r.has(2, 0, 2, "air")
	r.want(r.deed(p, protocol.Act{Deed: protocol.Sphere, At: at(2, 2, 2), Number: 1, Item: "door"}), "more than one")
}

func TestFillInSightLoadsWhatIsAroundItAndLeavesNoHalfDoor(t *testing.T) {
	r := newRig(t, Config{})
	r.delay = 3
	blocks := map[terrain.BlockPos]string{at(100, 5, 0): "sand", at(101, 0, 0): "door"}
	for place, name := range blocks {
		r.disk.blocks[place], _ = terrain.BlockNamed(name)
	}
	r.join(at(0, 0, 0))
	held := r.CellsLoaded()
	r.do(Bulk{Stirs: new(terrain.BoxOf(at(100, 1, 0), at(101, 4, 0)))})
	r.ticks(50 + 2*loanTicks)
	if got := fmt.Sprint(r.disk.blocks[at(100, 0, 0)], " ", r.disk.blocks[at(101, 0, 0)]); got != "sand air" {
		t.Errorf("on the ground there is %s", got)
	}
	if r.CellsLoaded() != held {
		t.Errorf("%d more cells are still held", r.CellsLoaded()-held)
	}
}
