package blocks

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// flowTicks is how long a liquid takes to advance one block.
const flowTicks = 3

// A flowing block, such as water, falls if it can, and otherwise spreads, a level lower for each block.
// A spring lasts, and the rest dries up when nothing feeds it. The gap between two springs becomes a
// spring, so a dug shore fills.
func init() {
	define("flowing", sim.Behaviour{
		NeighbourChanged: func(tx *sim.Tx, at terrain.BlockPos) {
			if tx.Block(at).Info().Flowing || hasOutlet(tx, at) {
				tx.Schedule(at, flowTicks)
			}
		},
		Tick: flow,
	})
}

func sides(at terrain.BlockPos) [4]terrain.BlockPos {
	return [...]terrain.BlockPos{at.Offset(1, 0, 0), at.Offset(-1, 0, 0), at.Offset(0, 0, 1), at.Offset(0, 0, -1)}
}

// outlets returns the places that a liquid can run into: below it, and on its four sides.
func outlets(at terrain.BlockPos) [5]terrain.BlockPos {
	around := sides(at)
	return [...]terrain.BlockPos{at.Offset(0, -1, 0), around[0], around[1], around[2], around[3]}
}

func hasOutlet(tx *sim.Tx, at terrain.BlockPos) bool {
	for _, outlet := range outlets(at) {
		if tx.Block(outlet) == terrain.Air {
			return true
		}
	}
	return false
}

// flow gives a liquid the level that its neighbours feed. If it has that already, it runs into the air around.
func flow(tx *sim.Tx, at terrain.BlockPos) {
	liquid := tx.Block(at)
	if liquid.Info().Flowing {
		if fed := fedAt(tx, at, liquid); fed != liquid {
			tx.Set(at, fed)
			return
		}
	}
	for _, outlet := range outlets(at) {
		if tx.Block(outlet) == terrain.Air && tx.Check(outlet) == nil {
			tx.Set(outlet, fedAt(tx, outlet, liquid))
		}
	}
}

// fedAt returns what the liquid around a place makes of it, which is air if none reaches it.
func fedAt(tx *sim.Tx, at terrain.BlockPos, liquid terrain.Block) terrain.Block {
	allLoaded := true
	// feeder returns the same liquid at another place, if it may run from there to this one.
	feeder := func(from terrain.BlockPos) (terrain.Block, bool) {
		block := tx.Block(from)
		if block == terrain.Air && !tx.Loaded(from) {
			allLoaded = false
		}
		sameLiquid := block.Shape() == terrain.ShapeLiquid && block.Info().Material == liquid.Info().Material
		return block, sameLiquid && tx.Passes(from, at)
	}
	pose, springs := terrain.Pose{Flowing: true}, 0
	for _, side := range sides(at) {
		block, feeds := feeder(side)
		if !feeds {
			continue
		}
		beside := block.Info().Pose
		if !beside.Flowing {
			springs++
		}
		if beside.Level-1 > pose.Level && (!beside.Flowing || hasBed(tx, side)) {
			pose.Level = beside.Level - 1
		}
	}
	switch _, falls := feeder(at.Offset(0, 1, 0)); {
	case springs >= 2 && hasBed(tx, at):
		pose = terrain.Pose{Level: terrain.FullLevel}
	case falls:
		pose.Level = terrain.FullLevel
	}
	if !allLoaded && pose.Level < tx.Block(at).Info().Level {
		return tx.Block(at) // what is not loaded may feed it
	}
	if fed, ok := liquid.Posed(pose); ok {
		return fed
	}
	return terrain.Air
}

// hasBed reports whether a liquid at a place lies on something, and so spreads and does not fall.
func hasBed(tx *sim.Tx, at terrain.BlockPos) bool {
	below := at.Offset(0, -1, 0)
	under := tx.Block(below)
	if under == terrain.Air {
		return !tx.Loaded(below)
	}
	return !under.Info().Flowing
}
