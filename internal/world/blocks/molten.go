package blocks

import (
	"slices"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// quenchTicks is how long lava takes to harden once water has reached it.
const quenchTicks = 2

var (
	lava = fluidity{ticks: 20, drop: 2}

	obsidian, cobblestone, stone = named("obsidian"), named("cobblestone"), named("stone")
)

// A molten block, such as lava, flows as water does, but slowly and less far, and it makes no new springs. Water
// beside or above it hardens a spring to obsidian, and a stream to cobblestone. Water below it turns to stone.
func init() {
	define("molten", sim.Behaviour{
		NeighbourChanged: func(tx *sim.Tx, at terrain.BlockPos) {
			lava.stir(tx, at)
			if isQuenched(tx, at) || isWater(tx.Block(at.Offset(0, -1, 0))) {
				tx.Schedule(at, quenchTicks)
			}
		},
		Tick: ooze,
	})
}

func isWater(block terrain.Block) bool {
	return block.Liquid() != terrain.Air && !block.Has(terrain.Burning)
}

// isQuenched reports whether water reaches a place from beside or above it.
func isQuenched(tx *sim.Tx, at terrain.BlockPos) bool {
	around := neighbours(at)
	return slices.ContainsFunc(around[:len(around)-1], func(from terrain.BlockPos) bool {
		return isWater(tx.Block(from)) && tx.Passes(from, at)
	})
}

func ooze(tx *sim.Tx, at terrain.BlockPos) {
	quenched, below := isQuenched(tx, at), at.Offset(0, -1, 0)
	switch {
	case quenched && tx.Block(at).Info().Flowing:
		tx.Set(at, cobblestone)
	case quenched:
		tx.Set(at, obsidian)
	case isWater(tx.Block(below)) && tx.Check(below) == nil:
		tx.Set(below, stone)
	default:
		lava.flow(tx, at)
	}
}
