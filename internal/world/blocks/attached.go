package blocks

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// An attached block hangs on the wall that it faces away from, as a ladder does. One that faces no way,
// such as a flower, stands on the block below.
func init() {
	define("attached", sim.Behaviour{
		Support: func(at terrain.BlockPos, block terrain.Block) terrain.BlockPos {
			facing := block.Info().Facing
			if facing == terrain.NoFacing {
				return at.Offset(0, -1, 0)
			}
			x, z := facing.Step()
			return at.Offset(-x, 0, -z)
		},
	})
}
