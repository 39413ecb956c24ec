package sim

import (
	"testing"

	"pgregory.net/rapid"

	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func TestBlocksJoinAndLetGoInOneRecordWhoeverSetsThem(t *testing.T) {
	for way, set := range map[string]func(r *rig, p *Entity, x, z int32, name string){
		"player":  func(r *rig, p *Entity, x, z int32, name string) { r.want(r.edit(p, x, 0, z, name), "") },
		"console": func(r *rig, _ *Entity, x, z int32, name string) { r.set(x, 0, z, name) },
		"mod": func(r *rig, _ *Entity, x, z int32, name string) {
			block, _ := terrain.BlockNamed(name)
			(*modded)(r.World).Do(&mods.Effects{Blocks: []mods.Placement{{At: at(x, 0, z), Block: block}}})
		},
	} {
		for _, c := range []struct{ first, second, firstJoined, secondJoined string }{
			{"fence", "birch_fence", "fence:to_east", "birch_fence:to_west"},
			{"wall", "pane", "wall:to_east", "pane:to_west"},
			{"pane", "brick", "pane:to_east", "brick"},
			{"fence", "gate", "fence:to_east", "gate"},
			{"fence", "wall", "fence", "wall"},
			{"stairs:east", "stairs", "stairs:east,outer_left", "stairs"},
			{"stairs", "stairs:east", "stairs", "stairs:east,inner_left"},
		} {
			t.Run(way+"/"+c.first+"/"+c.second, func(t *testing.T) {
				r := newRig(t, Config{})
				p := r.join(at(0, 0, 0))
				first := r.revision
				set(r, p, -1, 2, c.first)
				set(r, p, 0, 2, c.second)
				r.has(-1, 0, 2, c.firstJoined)
				r.has(0, 0, 2, c.secondJoined)
				set(r, p, 0, 2, "air")
				r.has(-1, 0, 2, c.first)
				if records := r.revision - first; records != 3 {
					t.Errorf("three edits made %d records", records)
				}
			})
		}
	}
}

func TestRailsTurnAndClimbToMeet(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(0, 0, 0))
	r.want(r.edit(p, 2, 0, 0, "rail")+r.edit(p, 2, 0, 1, "rail")+r.edit(p, 3, 0, 1, "rail"), "")
	r.want(r.edit(p, 4, 0, 1, "brick")+r.edit(p, 4, 1, 1, "rail"), "")
	r.has(2, 0, 1, "rail:to_north,to_east")
	r.has(3, 0, 1, "rail:east,to_east,to_west")
	r.has(4, 1, 1, "rail:to_east,to_west")
	r.want(r.deed(p, undo)+r.deed(p, undo)+r.deed(p, undo), "")
	r.has(2, 0, 1, "rail")
}

func TestTypedStateLastsUntilABlockThatMattersChangesAndComesBackWithAnUndo(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(0, 0, 0))
	r.set(2, 0, 0, "fence:to_north")
	r.want(r.edit(p, 2, 1, 0, "torch")+r.edit(p, 2, 0, 1, "poppy"), "")
	r.has(2, 0, 0, "fence:to_north")
	r.want(r.edit(p, 3, 0, 0, "brick"), "")
	r.has(2, 0, 0, "fence:to_east")
	r.want(r.deed(p, undo), "")
	r.has(2, 0, 0, "fence:to_north")
	r.want(r.deed(p, redo), "")
	r.has(2, 0, 0, "fence:to_east")
}

func TestUndoRemovesAFenceThatAnothersHasJoinedSince(t *testing.T) {
	r := newRig(t, Config{})
	a, b := r.joinAs("a", at(0, 0, 0)), r.joinAs("b", at(0, 0, 1))
	r.want(r.edit(b, 2, 0, 0, "fence")+r.edit(a, 3, 0, 0, "fence"), "")
	r.want(r.edit(b, 4, 0, 0, "fence")+r.edit(b, 2, 0, 1, "fence")+r.deed(a, undo), "")
	r.has(3, 0, 0, "air")
	r.has(2, 0, 0, "fence:to_south")
	r.has(4, 0, 0, "fence")
}

func TestProtectedFenceNeitherFollowsAStrangerNorStopsTheirUndo(t *testing.T) {
	r := newRig(t, Config{})
	owner, stranger := r.joinAs("ada", at(0, 0, 0)), r.joinAs("bo", at(0, 0, 1))
	r.want(r.edit(owner, 2, 0, 0, "fence")+r.edit(stranger, 2, 0, 1, "fence"), "")
	r.do(protect("ada", terrain.BoxOf(at(2, 0, 0), at(2, 0, 0))))
	r.want(r.edit(stranger, 3, 0, 0, "fence"), "")
	r.has(3, 0, 0, "fence:to_west")
	r.has(2, 0, 0, "fence:to_south")
	r.want(r.deed(stranger, undo)+r.deed(stranger, undo), "")
	r.has(2, 0, 1, "air")
	r.has(2, 0, 0, "fence:to_south")
}

func TestDigGoesOnWhileTheBlockJoinsAnother(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.set(1, 0, 0, "fence")
	r.want(r.edit(p, 1, 0, 0, "air"), "")
	r.set(2, 0, 0, "fence")
	r.ticks(80)
	r.has(1, 0, 0, "air")
}

func TestFenceIsNotPlacedWhereItsArmOrItsHeightIsInsideAPlayer(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(0, 0, 0))
	r.set(-1, 0, 0, "fence")
	p.Body.Pos[0] = 0
	r.moved(p)
	r.want(r.edit(p, 0, 0, 0, "fence"), "inside a player")
	r.do(Teleport{p.ID, protocol.Standing(at(0, 1, 3))})
	r.want(r.edit(p, 0, 0, 3, "fence"), "inside a player")
	r.want(r.edit(p, 0, 0, 3, "brick"), "")
}

func TestEveryBlockFitsItsNeighboursAndUndoLeavesNothing(t *testing.T) {
	names := []string{
		"air", "air", "brick", "fence", "wall", "pane", "gate", "stairs", "stairs:east", "stairs:south", "stairs:west",
	}
	rapid.Check(t, func(t *rapid.T) {
		r := newRig(t, Config{})
		p := r.join(at(0, 0, 3))
		empty, within := r.digest, rapid.Int32Range(-1, 1)
		for range 30 {
			x, y, z := within.Draw(t, "x"), rapid.Int32Range(0, 1).Draw(t, "y"), within.Draw(t, "z")
			r.edit(p, x, y, z, rapid.SampledFrom(names).Draw(t, "block"))
		}
		r.save(len(r.unsaved))
		for place, block := range r.disk.blocks {
			around := func(x, y, z int32) terrain.Block { return r.disk.blocks[place.Offset(x, y, z)] }
			if want := poses.Joined(block, around); block != want {
				t.Fatalf("%v is %v; want %v", place, block, want)
			}
		}
		for range p.Player.past.done {
			r.want(r.deed(p, undo), "")
		}
		if r.digest != empty {
			t.Fatal("undoing left something")
		}
	})
}
