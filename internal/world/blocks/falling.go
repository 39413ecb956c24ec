package blocks

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// fallTicks is how long a block takes to fall one metre.
const fallTicks = 3

// A falling block, such as sand, drops when the one below it has gone.
func init() {
	define("falling", sim.Behaviour{
		NeighbourChanged: func(tx *sim.Tx, at terrain.BlockPos) {
			if tx.Replaceable(at.Offset(0, -1, 0)) {
				tx.Schedule(at, fallTicks)
			}
		},
		Tick: func(tx *sim.Tx, at terrain.BlockPos) {
			below := at.Offset(0, -1, 0)
			if tx.Replaceable(below) && tx.Check(below) == nil {
				tx.Move(at, below)
			}
		},
	})
}
