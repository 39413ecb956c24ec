package sim

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/protocol"
)

// replaceUnreadChest returns a world whose disk has a chest of coal at 1 0 0. The console has replaced that with
// a new chest before anyone read it, which is not saved yet.
func replaceUnreadChest(t *testing.T) (*rig, *Entity) {
	r := newRig(t, survival)
	r.disk.blocks[at(1, 0, 0)], _ = r.catalogue.BlockNamed("chest")
	r.disk.data["chest/1,0,0"] = contents.EncodeChest(game.Chest{{Item: "coal", Count: 9}})
	p := r.join(at(0, 0, 0))
	r.do(Give{p.ID, "wool", 1})
	r.ticks(1)
	r.set(1, 0, 0, "air")
	r.set(1, 0, 0, "chest")
	return r, p
}

func TestFailedSaveClosesAChestThatStoodInForAnUnreadOne(t *testing.T) {
	r, p := replaceUnreadChest(t)
	r.want(r.deed(p, protocol.Act{Deed: protocol.Operate, At: at(1, 0, 0)}), "")
	r.failToSave()
	r.deed(p, protocol.Act{Deed: protocol.MoveStack, To: game.FirstChestSlot, Number: 1})
	r.ticks(1)
	if coal := r.disk.holdings()["coal"]; coal != 9 {
		t.Errorf("there were 9 coal, and are %d", coal)
	}
}

func TestFailedSaveEndsTheDigOfAChestThatStoodInForAnUnreadOne(t *testing.T) {
	r, p := replaceUnreadChest(t)
	r.want(r.edit(p, 1, 0, 0, "air"), "")
	r.failToSave()
	r.ticks(200)
	r.has(1, 0, 0, "chest")
}
