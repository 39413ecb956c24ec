package blocks

import (
	"terrace.example/terrace/internal/world/digest"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// A crop on wet soil takes wetStage for each stage, give or take a third, and one on dry soil takes dryStage.
	wetStage, dryStage = 80 * protocol.TicksPerSecond, 400 * protocol.TicksPerSecond
	// The crops of one cell grow together, at most every beatTicks. Each time costs a write of their ticks' pages, a
	// fold into every level, and a new mesh for each viewer, however few have grown.
	beatTicks = 20 * protocol.TicksPerSecond
	// bonedStages is how far bone meal takes a crop.
	bonedStages = 2
)

// A ripening block, which is a young crop, grows a stage at a time on tilled soil. One that nobody has sown has no
// tick, and so stays as it is.
func init() {
	define("ripening", sim.Behaviour{
		Placed: func(tx *sim.Tx, at terrain.BlockPos) {
			if soil := at.Offset(0, -1, 0); poses.IsTilled(tx.Block(soil)) {
				soak(tx, soil) // which may be a village's, or imported
				waitToRipen(tx, at, tx.Now())
			}
		},
		Tick: ripen,
		Fertilised: func(tx *sim.Tx, at terrain.BlockPos) error {
			return tx.Edit(at, poses.Ripened(tx.Block(at), bonedStages))
		},
		RestoredDelay: wetStage,
	})
}

func stageTicks(soil terrain.Block) protocol.Tick {
	if soil == wetSoil {
		return wetStage
	}
	return dryStage
}

// waitToRipen schedules the end of a stage that began at some age.
func waitToRipen(tx *sim.Tx, at terrain.BlockPos, began protocol.Tick) {
	stage := stageTicks(tx.Block(at.Offset(0, -1, 0)))
	due := began + stage*2/3 + protocol.Tick(tx.Luck(at)%uint64(stage*2/3))
	tx.ScheduleAt(at, nextBeat(at.Cell(0), max(due, tx.Now()+tx.Overdue()+1)))
}

// nextBeat returns the first age from some age on at which a cell's crops grow. Cells take turns.
func nextBeat(cell terrain.CellPos, from protocol.Tick) protocol.Tick {
	turn := protocol.Tick(digest.Mix(digest.Mix(0, uint64(cell.X)), uint64(cell.Z)) % beatTicks)
	return from + (turn+beatTicks-from%beatTicks)%beatTicks
}

// ripen ends a stage, and all those that would have followed it while nobody was near.
func ripen(tx *sim.Tx, at terrain.BlockPos) {
	soil := tx.Block(at.Offset(0, -1, 0))
	if !poses.IsTilled(soil) {
		return
	}
	missed := tx.Overdue() / stageTicks(soil)
	crop := poses.Ripened(tx.Block(at), uint64(1+missed))
	tx.Set(at, crop)
	if poses.Ripened(crop, 1) != crop {
		waitToRipen(tx, at, tx.Now()+missed*stageTicks(soil))
	}
}
