package sim

import (
	"slices"

	"terrace.example/terrace/internal/world/digest"
	"terrace.example/terrace/terrain"
)

// wakeRandomly lists a cell for random ticks, if it has arrived, a player is near, and any of its blocks has them.
func (w *World) wakeRandomly(c *cell) {
	table := &w.behaviours
	if table.ticksRandomly && c.watched() && slices.ContainsFunc(c.ground.Cell().Palette(), table.hasRandomTick) {
		w.listForRandomTicks(c)
	}
}

func (w *World) listForRandomTicks(c *cell) {
	if !c.listed && c.watched() {
		c.listed = true
		w.randomCells = append(w.randomCells, c)
	}
}

// runRandom picks some places in each cell that has blocks with a RandomTick. If there are more such cells
// than one tick has time for, they take turns.
func (tx *Tx) runRandom() {
	w := tx.w
	for range min(len(w.randomCells), maxRandomCells) {
		c := w.randomCells[0]
		w.randomCells = w.randomCells[1:]
		c.listed = false
		w.listForRandomTicks(c)
		if !c.listed {
			continue
		}
		origin := c.pos.Origin()
		luck := w.luckAt(origin)
		for range randomTicksPerCell {
			luck = digest.Mix(luck, 1)
			const edge = terrain.CellSize
			tx.runRandomTick(origin.Offset(int32(luck%edge), int32(luck>>8%edge), int32(luck>>16%edge)))
		}
	}
}

func (tx *Tx) runRandomTick(at terrain.BlockPos) {
	w := tx.w
	block := tx.Block(at)
	tx.origin = at
	if !w.behaviours.hasRandomTick(block) || len(tx.record.Changes) >= maxNaturalChanges || tx.Check(at) != nil {
		return
	}
	if w.lacksData(at) {
		w.fetchData(Supply{At: at}) // for next time
		return
	}
	for _, behaviour := range w.behaviours.of(block) {
		if behaviour.RandomTick != nil {
			behaviour.RandomTick(tx, at)
		}
	}
}
