package blocks

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A sapling takes from growTicks to twice that to grow.
const growTicks = 60 * protocol.TicksPerSecond

// A growing block, such as a sapling, becomes a tree some time after it is planted on soil. If its trunk
// has no room then, it waits and tries again.
func init() {
	define("growing", sim.Behaviour{Placed: waitToGrow, Tick: grow, RestoredDelay: growTicks})
}

func waitToGrow(tx *sim.Tx, at terrain.BlockPos) {
	tx.Schedule(at, growTicks+protocol.Tick(tx.Luck(at)%growTicks))
}

func grow(tx *sim.Tx, foot terrain.BlockPos) {
	if tx.Block(foot.Offset(0, -1, 0)).Info().Material != terrain.MaterialSoil {
		return
	}
	var tree []sim.Placement
	for at, block := range terrain.Tree(foot, tx.Luck(foot)) {
		switch {
		case !tx.Loaded(at):
			return // the tick comes again when it is
		case (at == foot || yields(tx.Block(at), block)) && tx.Check(at) == nil && !tx.Buries(at, block):
			tree = append(tree, sim.Placement{At: at, Block: block})
		case block.Shape() != terrain.ShapeFoliage:
			waitToGrow(tx, foot)
			return
		}
	}
	for _, part := range tree {
		tx.Set(part.At, part.Block)
	}
}

// yields reports whether a block gives way to a part of a tree. Another tree's leaves give way to a trunk.
func yields(block, to terrain.Block) bool {
	if block.Shape() == terrain.ShapeFoliage {
		return to.Shape() != terrain.ShapeFoliage
	}
	return block.Has(terrain.Replaceable) && block.Liquid() == terrain.Air
}
