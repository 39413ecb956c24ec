package blocks

import (
	"cmp"
	"slices"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// Leaves that have lost their wood go in one of witherSteps steps of stepTicks, so that many share a record.
	witherSteps, stepTicks = 24, 5
	// One in fruitfulOneIn leaves what digging it would. A crown has over a hundred.
	fruitfulOneIn = 4
	// maxScrap is the most leaves that count as a scrap.
	maxScrap = 40
	// usualSpan is the square of the farthest that leaves grow from their tree's wood, and widestSpan that of any kind.
	usualSpan, widestSpan = 16, 26
	// widestReach is how far the latter is along an axis.
	widestReach = 5
)

// spans has the kinds that grow further than usual.
var spans = map[terrain.Block]int32{
	named("spruce_leaves"): 20, named("frosted_leaves"): 20, named("acacia_leaves"): 20, named("willow_leaves"): 20,
	named("palm_leaves"): widestSpan,
}

var isLog, isLeaves = doing("bearing"), doing("withering")

func init() {
	// A bearing block, which is a log, holds up the leaves around it.
	define("bearing", sim.Behaviour{Went: loosenLeaves})
	// A withering block, which is leaves, goes soon after the last log that held it up, if it is wild.
	define("withering", sim.Behaviour{Traced: true, Tick: wither})
}

// reaches reports whether a log is as near to some leaves as their own tree's wood could be.
func reaches(log terrain.BlockPos, leaves sim.Placement) bool {
	x, y, z := log.X-leaves.At.X, log.Y-leaves.At.Y, log.Z-leaves.At.Z
	span := x*x + y*y + z*z
	return span <= widestSpan && span <= cmp.Or(spans[leaves.Block], usualSpan)
}

func anyReaches(logs []terrain.BlockPos, leaves sim.Placement) bool {
	return slices.ContainsFunc(logs, func(log terrain.BlockPos) bool { return reaches(log, leaves) })
}

// loosenLeaves starts the withering of those that only a log that has gone held up.
func loosenLeaves(tx *sim.Tx, gone terrain.BlockPos) {
	near := tx.Find(boxAround(gone, widestReach), isLeaves)
	if len(near) == 0 {
		return
	}
	logs := tx.Find(boxAround(gone, 2*widestReach), isLog)
	for _, at := range near {
		leaves := sim.Placement{At: at, Block: tx.Block(at)}
		if reaches(gone, leaves) && mayWither(tx, gone, at) && !anyReaches(logs, leaves) {
			waitToWither(tx, at)
		}
	}
}

// mayWither reports whether the leaves at a place can begin to, because of what has gone from another.
func mayWither(tx *sim.Tx, gone, at terrain.BlockPos) bool {
	return !tx.IsScheduled(at) && tx.IsWild(at) && tx.Passes(gone, at)
}

func waitToWither(tx *sim.Tx, at terrain.BlockPos) {
	step := tx.Now()/stepTicks + 2 + protocol.Tick(tx.Luck(at)%witherSteps)
	tx.ScheduleAt(at, step*stepTicks)
}

// scrapAt returns the leaves that hang together with those at a place, if they are few and touch no log.
func scrapAt(tx *sim.Tx, start terrain.BlockPos) []terrain.BlockPos {
	scrap := []terrain.BlockPos{start}
	for i := 0; i < len(scrap); i++ {
		for at := range placesIn(boxAround(scrap[i], 1)) {
			switch block := tx.Block(at); {
			case isLog(block) || len(scrap) > maxScrap:
				return nil
			case isLeaves(block) && !slices.Contains(scrap, at):
				scrap = append(scrap, at)
			}
		}
	}
	return scrap
}

// wither removes leaves, unless they have found wood again or something has been built on them.
func wither(tx *sim.Tx, at terrain.BlockPos) {
	logs := tx.Find(boxAround(at, widestReach), isLog)
	isHeld := anyReaches(logs, sim.Placement{At: at, Block: tx.Block(at)}) && scrapAt(tx, at) == nil
	if isHeld || !tx.IsWild(at) || tx.UpholdsBuilding(at) || tx.Hindered() {
		return
	}
	if tx.Luck(at)>>32%fruitfulOneIn == 0 {
		tx.Crumble(at)
	} else {
		tx.Set(at, terrain.Air)
	}
	loosenScraps(tx, at)
}

// loosenScraps starts the withering of what is left in the air, near another tree's wood and yet apart from its crown.
func loosenScraps(tx *sim.Tx, gone terrain.BlockPos) {
	for other := range placesIn(boxAround(gone, 1)) {
		if !isLeaves(tx.Block(other)) || !mayWither(tx, gone, other) {
			continue
		}
		for _, at := range scrapAt(tx, other) {
			if mayWither(tx, gone, at) {
				waitToWither(tx, at)
			}
		}
	}
}
