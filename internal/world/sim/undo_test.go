package sim

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

var undo, redo = protocol.Act{Deed: protocol.Undo}, protocol.Act{Deed: protocol.Redo}

func TestUndoTakesBackTheFloodAndTheFallThatFollowed(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(0, 0, 0))
	r.set(-3, 0, 0, "stone")
	r.set(-3, 1, 0, "sand")
	r.set(-3, 2, 0, "torch")
	r.ticks(10)
	before := r.digest
	for _, deed := range []func() string{
		func() string { return r.edit(p, -3, 0, 0, "air") },
		func() string { return r.edit(p, 2, 0, 0, "water") },
		func() string { return r.edit(p, 3, 0, 1, "water") }, // the gaps between the two become springs
	} {
		r.want(deed(), "")
		r.ticks(60)
	}
	r.has(3, 0, 0, "water")
	r.want(r.deed(p, undo)+r.deed(p, undo)+r.deed(p, undo), "")
	r.ticks(60)
	if r.digest != before {
		t.Errorf("the world differs, with %d wet blocks", r.wet())
	}
}

func TestUndoTakesBackAFloodThatWentRoundAnothersArea(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(0, 0, 0))
	r.do(protect("other", terrain.BoxOf(at(4, 0, 0), at(4, 0, 0))))
	before := r.digest
	r.want(r.edit(p, 2, 0, 0, "water"), "")
	r.ticks(60)
	r.has(4, 0, 0, "air")
	r.want(r.deed(p, undo), "")
	r.ticks(60)
	if r.digest != before {
		t.Errorf("the world differs, with %d wet blocks", r.wet())
	}
	r.want(r.deed(p, protocol.Act{Deed: protocol.Sphere, At: at(3, -1, 0), Number: 2, Item: "brick"}), "only other")
}

// stocked returns a player beside a chest that holds what their first slot did: one stone.
func stocked(t *testing.T) (*rig, *Entity) {
	r := newRig(t, Config{})
	p := r.join(at(0, 0, 0))
	r.want(r.edit(p, 4, 0, 0, "chest"), "")
	r.want(r.deed(p, protocol.Act{Deed: protocol.Operate, At: at(4, 0, 0)}), "")
	r.want(r.deed(p, protocol.Act{Deed: protocol.MoveStack, To: game.FirstChestSlot + 4, Number: 1}), "")
	r.ticks(1)
	return r, p
}

const stockedChest = `[{"slot":4,"item":"stone","count":1}]`

func TestChestComesBackFullFromAnUndoAndNoItemIsMade(t *testing.T) {
	for _, pickedUp := range []bool{false, true} {
		r, p := stocked(t)
		r.want(r.edit(p, 4, 0, 0, "air"), "")
		if pickedUp {
			r.do(Teleport{p.ID, protocol.Standing(at(3, 0, 0))})
		}
		r.ticks(20)
		r.want(r.deed(p, undo), "")
		r.ticks(20)
		if got := string(r.disk.data["chest/4,0,0"]); got != stockedChest || r.disk.holdings()["stone"] != 1 {
			t.Errorf("picked up %v: the chest has %s, and the disk %v", pickedUp, got, r.disk.holdings())
		}
	}
}

func TestChestsContentsGoAndComeWithItThroughUndoAndRedo(t *testing.T) {
	r, p := stocked(t)
	r.want(r.deed(p, undo), "")
	r.ticks(1)
	if value := r.disk.data["chest/4,0,0"]; value != nil {
		t.Fatalf("the chest has gone, and %s is left", value)
	}
	r.want(r.deed(p, redo), "")
	r.ticks(1)
	if got := string(r.disk.data["chest/4,0,0"]); got != stockedChest {
		t.Errorf("the chest is back with %q", got)
	}
}

func TestChestInThePlaceOfOneThatWasReplacedIsEmpty(t *testing.T) {
	r, _ := stocked(t)
	r = r.restart(at(0, 0, 0)) // so that its contents have not been read
	r.set(4, 0, 0, "brick")
	r.set(4, 0, 0, "chest")
	r.ticks(1)
	if value := r.disk.data["chest/4,0,0"]; value != nil {
		t.Errorf("it holds %s", value)
	}
}
