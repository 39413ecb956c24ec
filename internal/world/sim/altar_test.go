package sim

import (
	"testing"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func TestAltarReleasesItsGuardianOnceToAPlayerInSurvival(t *testing.T) {
	r := newRig(t, survival)
	r.disk.blocks[at(12, 0, 0)], _ = terrain.BlockNamed("guardian_altar:on")
	p := r.join(at(0, 0, 0))
	r.ticks(2 * approachTicks)
	r.do(Teleport{p.ID, protocol.Standing(at(6, 0, 0))})
	r.do(Grant{ID: p.ID, OtherMode: true})
	r.ticks(2 * approachTicks)
	r.has(12, 0, 0, "guardian_altar:on")

	r.do(Grant{ID: p.ID})
	r.ticks(1)
	r.slow = true
	r.ticks(approachTicks)
	first := r.unsaved[0]
	if r.keptCount != 1 || len(first.Changes) != 1 || len(first.Data) != 1 || first.Author != names.Nature {
		t.Fatalf("%d are kept, by the record %+v", r.keptCount, first)
	}
	r.failToSave()
	r.slow = false
	r.ticks(2 * approachTicks)
	r.has(12, 0, 0, "guardian_altar:on")

	r.ticks(retryTicks)
	again := r.restart(at(6, 0, 0))
	again.ticks(2 * approachTicks)
	again.has(12, 0, 0, "guardian_altar")
	if again.keptCount != 1 || !r.wasTold("a guardian has woken") {
		t.Errorf("after a restart %d are kept", again.keptCount)
	}
}

func TestStrangerWakesNoGuardianInAnArea(t *testing.T) {
	r := newRig(t, survival)
	r.do(protect("ada", terrain.BoxOf(at(3, 0, 0), at(3, 0, 0))))
	p := r.join(at(0, 0, 0))
	r.set(3, 0, 0, "guardian_altar:on")
	r.armWith(p, "diamond")
	r.ticks(2 * approachTicks)
	r.want(r.deed(p, protocol.Act{Deed: protocol.Operate, At: at(3, 0, 0)}), "protected")
	r.has(3, 0, 0, "guardian_altar:on")
	r.joinAs("ada", at(0, 0, 0))
	r.ticks(approachTicks)
	r.has(3, 0, 0, "guardian_altar")
}

func TestPlacedAltarIsOffAndWakesAGuardianForADiamond(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.armWith(p, "guardian_altar")
	r.want(r.edit(p, 3, 0, 0, "guardian_altar:on"), "")
	if changes := r.unsaved[len(r.unsaved)-1].Changes; len(changes) != 1 || changes[0].After.Info().On {
		t.Errorf("history holds %v", changes)
	}
	r.ticks(2 * approachTicks)
	use := protocol.Act{Deed: protocol.Operate, At: at(3, 0, 0)}
	r.want(r.deed(p, use), "wants a diamond")

	r.do(Give{p.ID, ItemID("diamond"), 2})
	r.set(4, 2, 1, "stone")
	r.want(r.deed(p, use), "no room for a guardian")
	r.set(4, 2, 1, "air")
	r.want(r.deed(p, use), "")
	r.want(r.deed(p, use), "a guardian is awake already")
	if diamonds := carried(p, ItemID("diamond")); r.keptCount != 1 || diamonds != 1 {
		t.Errorf("%d are kept, and %d diamonds left", r.keptCount, diamonds)
	}
	r.failToSave()
	if r.keptCount != 0 {
		t.Errorf("after a failure to save, %d are kept", r.keptCount)
	}
}
