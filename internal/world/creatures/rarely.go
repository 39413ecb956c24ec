package creatures

import (
	"terrace.example/terrace/internal/world/sim"
)

// rarely has a creature leave one of an item, one time in some that it is killed.
func rarely(item string, oneIn uint64) sim.Goal {
	id := sim.ItemID(item)
	return sim.Goal{
		Killed: func(c sim.Creature, tx *sim.Tx) {
			if tx.LeavesDrops() && c.Luck()>>24%oneIn == 0 {
				tx.Drop(c.Body().Pos, id, 1)
			}
		},
	}
}
