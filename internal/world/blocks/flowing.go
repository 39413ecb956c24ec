package blocks

import (
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A flowing block, such as water, falls if it can, and otherwise spreads, a level lower for each block.
// A spring lasts, and the rest dries up when nothing feeds it. The gap between two springs becomes a
// spring, so a dug shore fills. A submerged plant is a spring too.
func init() {
	water := fluidity{ticks: 3, drop: 1, fillsGaps: true}
	define("flowing", sim.Behaviour{NeighbourChanged: water.stir, Tick: water.flow})
}

// fluidity is how a liquid runs.
type fluidity struct {
	// ticks is how long it takes to advance one block, and drop is how many levels that costs.
	ticks protocol.Tick
	drop  uint8
	// fillsGaps is set if the gap between two springs becomes one.
	fillsGaps bool
}

// stir has a liquid flow soon, unless it is a spring with nowhere to go.
func (f fluidity) stir(tx *sim.Tx, at terrain.BlockPos) {
	if tx.Block(at).Info().Flowing || hasOutlet(tx, at) {
		tx.Schedule(at, f.ticks)
	}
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
func (f fluidity) flow(tx *sim.Tx, at terrain.BlockPos) {
	liquid := tx.Block(at).Liquid()
	if liquid.Info().Flowing {
		if fed := f.fedAt(tx, at, liquid); fed != liquid {
			tx.Set(at, fed)
			return
		}
	}
	for _, outlet := range outlets(at) {
		if tx.Block(outlet) == terrain.Air && tx.Check(outlet) == nil {
			tx.Set(outlet, f.fedAt(tx, outlet, liquid))
		}
	}
}

// fedAt returns what the liquid around a place makes of it, which is air if none reaches it.
func (f fluidity) fedAt(tx *sim.Tx, at terrain.BlockPos, liquid terrain.Block) terrain.Block {
	allLoaded := true
	// feeder returns the same liquid at another place, if it may run from there to this one.
	feeder := func(from terrain.BlockPos) (terrain.Block, bool) {
		block := tx.Block(from)
		if block == terrain.Air && !tx.Loaded(from) {
			allLoaded = false
		}
		return block.Liquid(), poses.Alike(block.Liquid(), liquid) && tx.Passes(from, at)
	}
	pose, springs := terrain.Pose{Flowing: true}, 0
	for _, side := range sides(at) {
		block, feeds := feeder(side)
		if !feeds {
			continue
		}
		source := block.Info().Pose
		if !source.Flowing {
			springs++
		}
		if source.Level > pose.Level+f.drop && (!source.Flowing || spreads(tx, side)) {
			pose.Level = source.Level - f.drop
		}
	}
	switch _, falls := feeder(at.Offset(0, 1, 0)); {
	case f.fillsGaps && springs >= 2 && hasBed(tx, at):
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

// spreads reports whether a stream goes on sideways. One that has run into a pool ends there, or a waterfall would
// cover its pool with a second sheet of water, and spill over the banks.
func spreads(tx *sim.Tx, at terrain.BlockPos) bool {
	under := tx.Block(at.Offset(0, -1, 0))
	return hasBed(tx, at) && !poses.Alike(under.Liquid(), tx.Block(at))
}

// hasBed reports whether a liquid at a place lies on something, and so does not fall.
func hasBed(tx *sim.Tx, at terrain.BlockPos) bool {
	below := at.Offset(0, -1, 0)
	under := tx.Block(below)
	if under == terrain.Air {
		return !tx.Loaded(below)
	}
	return !under.Info().Flowing
}
