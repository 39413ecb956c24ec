package sim

import (
	"testing"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// longestGrowth is the most that a sapling takes, with a little to spare.
const longestGrowth = 130 * protocol.TicksPerSecond

// tree counts the trunk and the leaves on the disk.
func (r *rig) tree() (logs, leaves int) {
	for _, block := range r.disk.blocks {
		if block.Shape() == terrain.ShapeFoliage {
			leaves++
		} else if block.Info().Material == terrain.MaterialWood {
			logs++
		}
	}
	return logs, leaves
}

func TestPlantedSaplingGrowsIntoATreeAcrossARestart(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(4, 0, 0))
	r.do(Give{p.ID, "sapling", 1})
	r.want(r.edit(p, 0, 0, 0, "sapling"), "") // where four cells meet
	r.ticks(50 * protocol.TicksPerSecond)
	r.has(0, 0, 0, "sapling")
	r = r.restart(at(4, 0, 0))
	r.ticks(longestGrowth - 50*protocol.TicksPerSecond)
	if logs, leaves := r.tree(); logs < 3 || leaves < 20 || r.schedule.Len() != 0 {
		t.Errorf("there are %d logs and %d leaves, with %d ticks to come", logs, leaves, r.schedule.Len())
	}
}

func TestSaplingThatWasLeftGrowsWhenItsPlayerReturns(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(4, 0, 0))
	r.want(r.edit(p, 0, 0, 0, "sapling"), "")
	r.do(Teleport{p.ID, protocol.Standing(at(900, 0, 0))})
	r.ticks(longestGrowth)
	if logs, _ := r.tree(); logs != 0 {
		t.Fatal("it grew with nobody near")
	}
	r.do(Teleport{p.ID, protocol.Standing(at(4, 0, 0))})
	r.ticks(10)
	if logs, _ := r.tree(); logs < 3 {
		t.Errorf("there are %d logs", logs)
	}
}

func TestSaplingNeedsSoilAndRoomAndToHaveBeenPlanted(t *testing.T) {
	r := newRig(t, Config{})
	r.disk.blocks[at(-5, 0, 0)], _ = terrain.BlockNamed("sapling")
	p := r.join(at(2, 0, 2))
	r.set(5, -1, 0, "brick")
	r.set(0, 2, 0, "brick")
	r.want(r.edit(p, 5, 0, 0, "sapling")+r.edit(p, 0, 0, 0, "sapling")+r.edit(p, 2, 0, 2, "sapling"), "")
	r.ticks(longestGrowth)
	if logs, leaves := r.tree(); logs+leaves != 0 {
		t.Fatalf("%d logs and %d leaves grew", logs, leaves)
	}
	r.set(0, 2, 0, "air")
	r.do(protect("ada", terrain.BoxOf(at(1, 0, -9), at(9, 20, -1))))
	r.ticks(longestGrowth)
	r.has(-5, 0, 0, "sapling")
	r.has(2, 0, 2, "sapling") // the player is still standing in it
	if logs, _ := r.tree(); logs < 3 {
		t.Errorf("with room, there are %d logs", logs)
	}
	for place, block := range r.disk.blocks {
		if r.areas.At(place) != nil {
			t.Errorf("%v grew at %v, in another's area", block, place)
		}
	}
}
