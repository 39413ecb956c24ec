package sim

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

func TestDropsOfOneItemMergeAndArePickedUpAsFarAsTheyFit(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	const full = game.InventorySlots * game.MaxStack
	for range 115 {
		r.do(Give{p.ID, "cobblestone", full})
	}
	r.ticks(40)
	if r.drops != 1 || r.disk.holdings()["cobblestone"] != 115*full {
		t.Fatalf("there are %d drops, and the disk has %v", r.drops, r.disk.holdings())
	}
	r.want(r.edit(p, 2, 0, 0, "cobblestone"), "")
	r.ticks(pickUpTicks)
	if carried(p, "cobblestone") != full || r.only(protocol.Drop).drop.Count != 114*full-1 {
		t.Errorf("the player has %d, and the pile %d", carried(p, "cobblestone"), r.only(protocol.Drop).drop.Count)
	}
}

func TestNeitherLitterNorAnothersGravesPushAGraveOut(t *testing.T) {
	for _, graves := range []bool{false, true} {
		r := newRig(t, survival)
		p := r.join(at(0, 0, 0))
		r.do(Give{p.ID, "gold_ingot", 9})
		r.harm(p, game.MaxHealth, "test", "was tested")
		tx := r.begin(nil, 0)
		tx.record.Author, tx.burying = "mallory", graves
		for i := range int32(maxDrops + 100) {
			tx.spill(protocol.Standing(at(100+3*i, 0, 0)), []game.Stack{{Item: "dirt", Count: 1}})
		}
		tx.finish()
		r.save(len(r.unsaved))
		if have := r.disk.holdings(); have["gold_ingot"] != 9 || r.drops != maxDrops {
			t.Errorf("with graves %v there are %d drops, and the disk has %v", graves, r.drops, have)
		}
	}
}
