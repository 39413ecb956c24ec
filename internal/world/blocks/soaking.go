package blocks

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// Water reaches the soil within wateredReach along each axis, at its own height or a block above or below.
	wateredReach = 4
	// seepTicks is how long it takes for each block of that.
	seepTicks = 10
)

var drySoil, wetSoil = named("tilled_soil"), named("tilled_soil:wet")

func init() {
	// A soaking block, which is tilled soil, is wet while water is near. It looks when it is made or sown, and when
	// water comes or goes.
	define("soaking", sim.Behaviour{Placed: soak, Tick: soak, RestoredDelay: seepTicks})
	// A watering block tells it of that.
	define("watering", sim.Behaviour{
		Came: func(tx *sim.Tx, at terrain.BlockPos) { seep(tx, at, drySoil) },
		Went: func(tx *sim.Tx, at terrain.BlockPos) { seep(tx, at, wetSoil) },
	})
}

func wateredBox(at terrain.BlockPos) terrain.Box {
	return terrain.Box{Min: at.Offset(-wateredReach, -1, -wateredReach), Max: at.Offset(wateredReach, 1, wateredReach)}
}

// seep has the soil in one state around some water look again, the nearest first.
func seep(tx *sim.Tx, water terrain.BlockPos, soil terrain.Block) {
	for _, at := range tx.Find(wateredBox(water), func(b terrain.Block) bool { return b == soil }) {
		if tx.Passes(water, at) {
			x, z := at.X-water.X, at.Z-water.Z
			tx.Schedule(at, seepTicks*protocol.Tick(max(x, -x, z, -z)))
		}
	}
}

// soak makes soil wet or dry. A crop that is growing on it then goes on at the quicker pace.
func soak(tx *sim.Tx, at terrain.BlockPos) {
	soil := drySoil
	if len(tx.Find(wateredBox(at), isWater)) > 0 {
		soil = wetSoil
	}
	unsure := soil == drySoil && tx.Hindered()
	if unsure || soil == tx.Block(at) || tx.Check(at) != nil {
		return
	}
	tx.Set(at, soil)
	if crop := at.Offset(0, 1, 0); soil == wetSoil && tx.IsScheduled(crop) {
		waitToRipen(tx, crop, tx.Now())
	}
}
