package blocks

import (
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// Grass takes from spreadTicks to three times that to advance by a block.
	spreadTicks = 20 * protocol.TicksPerSecond
	// Fresh dirt waits for it for freshTicks: a day.
	freshTicks = protocol.DayTicks
	// None grows where there is a roof within headroom.
	headroom = 6
)

var grass, dryGrass = named("grass"), named("dry_grass")

// A greening block, which is dirt, takes the grass beside it while it is fresh: after a player has laid it, or has
// uncovered some that is wild. Having a tick is what makes it fresh, so grass never spreads over any other dirt.
func init() {
	define("greening", sim.Behaviour{
		Laid: freshen,
		Uncovered: func(tx *sim.Tx, at terrain.BlockPos) {
			if tx.IsScheduled(at) || tx.IsWild(at) {
				freshen(tx, at)
			}
		},
		NeighbourChanged: hastenGrass,
		Tick:             takeGrass,
	})
}

func freshen(tx *sim.Tx, at terrain.BlockPos) {
	if isOpen(tx, at) && tx.Check(at) == nil {
		tx.Schedule(at, freshTicks)
		hastenGrass(tx, at)
	}
}

// hastenGrass brings the tick of fresh dirt forward, if there is grass for it.
func hastenGrass(tx *sim.Tx, at terrain.BlockPos) {
	if tx.IsScheduled(at) && isOpen(tx, at) && grassBeside(tx, at) != terrain.Air {
		tx.ScheduleAt(at, tx.Now()+spreadTicks+protocol.Tick(tx.Luck(at)%(2*spreadTicks)))
	}
}

func takeGrass(tx *sim.Tx, at terrain.BlockPos) {
	turf := grassBeside(tx, at)
	if turf == terrain.Air || !isOpen(tx, at) || tx.Hindered() {
		return
	}
	dirt := tx.Block(at)
	tx.Set(at, turf)
	for other := range placesIn(boxAround(at, 1)) {
		if tx.Block(other) == dirt {
			hastenGrass(tx, other)
		}
	}
}

// isOpen reports whether the ground at a place is under open air.
func isOpen(tx *sim.Tx, at terrain.BlockPos) bool {
	above := tx.Block(at.Offset(0, 1, 0))
	if !poses.IsBare(above) && (above.Shape() != terrain.ShapePlant || above.Liquid() != terrain.Air) {
		return false
	}
	for y := int32(2); y <= headroom; y++ {
		if tx.Block(at.Offset(0, y, 0)).StopsLight() {
			return false
		}
	}
	return true
}

// grassBeside returns the kind that can spread to a place, or air.
func grassBeside(tx *sim.Tx, at terrain.BlockPos) terrain.Block {
	for from := range placesIn(boxAround(at, 1)) {
		if block := tx.Block(from); (block == grass || block == dryGrass) && tx.Passes(from, at) {
			return block
		}
	}
	return terrain.Air
}
