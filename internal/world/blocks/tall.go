package blocks

import (
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// A tall block, such as a door, has a lower and an upper half. Each half stands on the block below it.
func init() {
	define("tall", sim.Behaviour{
		Parts: parts,
		Support: func(at terrain.BlockPos, _ terrain.Block) []terrain.BlockPos {
			return []terrain.BlockPos{at.Offset(0, -1, 0)}
		},
	})
}

// parts are those that a client guesses too.
func parts(at terrain.BlockPos, block terrain.Block) []sim.Placement {
	var placements []sim.Placement
	for _, part := range poses.Parts(at, block) {
		placements = append(placements, sim.Placement(part))
	}
	return placements
}
