package blocks

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// A tall block, such as a door, has a lower and an upper half. Each half stands on the block below it.
func init() {
	define("tall", sim.Behaviour{
		Parts: func(at terrain.BlockPos, block terrain.Block) []sim.Placement {
			if block.Info().Upper {
				at.Y--
			}
			return []sim.Placement{
				{At: at, Block: half(block, false)},
				{At: at.Offset(0, 1, 0), Block: half(block, true)},
			}
		},
		Support: func(at terrain.BlockPos, _ terrain.Block) []terrain.BlockPos {
			return []terrain.BlockPos{at.Offset(0, -1, 0)}
		},
	})
}

func half(block terrain.Block, upper bool) terrain.Block {
	pose := block.Info().Pose
	pose.Upper = upper
	block, _ = block.Posed(pose)
	return block
}
