package blocks

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// A long block, such as a bed, has a foot, and a head in the next place the way that it faces.
func init() {
	define("long", sim.Behaviour{
		Parts: func(at terrain.BlockPos, block terrain.Block) []sim.Placement {
			info := block.Info()
			if info.Head {
				at = beside(at, info.Facing.Turned(2))
			}
			return []sim.Placement{
				{At: at, Block: end(block, false)},
				{At: beside(at, info.Facing), Block: end(block, true)},
			}
		},
	})
}

func end(block terrain.Block, head bool) terrain.Block {
	pose := block.Info().Pose
	pose.Head = head
	block, _ = block.Posed(pose)
	return block
}
