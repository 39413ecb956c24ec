package blocks

import (
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// A reaped block, which is a ripe crop, gives its harvest when it is used, and is sown again with one seed of that.
func init() {
	define("reaped", sim.Behaviour{Use: reap})
}

func reap(tx *sim.Tx, at terrain.BlockPos) error { return tx.Reap(at, poses.Seedling(tx.Block(at))) }
