package sim

import (
	"slices"

	"terrace.example/terrace/internal/world/digest"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Schedule has the Tick hooks of the block at a place run after some ticks, unless they are due sooner
// already. It is saved with the record, so it outlasts a restart.
func (tx *Tx) Schedule(at terrain.BlockPos, delay protocol.Tick) {
	s, due := &tx.w.schedule, tx.w.age+max(delay, 1)
	if t := s.find(at); t != nil && t.due <= due && !t.stalled {
		return
	}
	tx.unschedule(at)
	if s.len() >= maxScheduled {
		if len(s.stalled) == 0 {
			return
		}
		tx.unschedule(s.stalled[0].at) // the oldest of those that nobody has come back to
	}
	s.add(at, due)
	tx.changedPageOf(at)
	tx.onUndo(func() { s.remove(s.find(at)) })
}

// unschedule cancels the tick at a place, if there is one.
func (tx *Tx) unschedule(at terrain.BlockPos) {
	s := &tx.w.schedule
	if t := s.find(at); t != nil {
		s.remove(t)
		tx.changedPageOf(at)
		tx.onUndo(func() { s.add(at, t.due) })
	}
}

func (tx *Tx) changedPageOf(at terrain.BlockPos) {
	if page := pageOf(at); !slices.Contains(tx.tickPages, page) {
		tx.tickPages = append(tx.tickPages, page)
	}
}

// tickBlocks runs the scheduled and the random ticks of one tick of the world, as one record.
func (w *World) tickBlocks() {
	if len(w.schedule.ready)+len(w.randomCells) == 0 || !w.maySave() {
		return
	}
	tx := w.beginNatural()
	tx.runScheduled()
	tx.runRandom()
	if len(w.schedule.ready) > 0 && w.age >= w.ageSaved+saveTicks {
		tx.saveAge() // or a restart would begin a long delay again
	}
	tx.finish()
}

func (tx *Tx) hasRoom() bool { return len(tx.record.Changes) < maxNaturalChanges }

func (tx *Tx) runScheduled() {
	w, s := tx.w, &tx.w.schedule
	for range maxTicksAtOnce {
		if len(s.ready) == 0 || s.ready[0].due > w.age || !tx.hasRoom() {
			return
		}
		switch t := s.ready[0]; {
		case !w.watched(t.at):
			s.stall(t, t.at.Cell(0))
		case w.lacksData(t.at):
			s.stall(t, t.at.Cell(0))
			w.fetchData(Supply{At: t.at})
		default:
			tx.runTick(t.at)
		}
	}
}

// runTick runs a scheduled tick, and schedules it again if something hindered it.
func (tx *Tx) runTick(at terrain.BlockPos) {
	tx.unschedule(at)
	tx.origin = at
	tx.hindrance = hindrance{}
	if tx.Check(at) == nil {
		for _, behaviour := range tx.w.behaviours.of(tx.Block(at)) {
			if behaviour.Tick != nil {
				behaviour.Tick(tx, at)
			}
		}
	}
	if tx.hindrance == (hindrance{}) {
		return
	}
	tx.Schedule(at, hinderedTicks)
	if t := tx.w.schedule.find(at); t != nil && !tx.hindrance.reserved {
		tx.w.schedule.stall(t, tx.hindrance.cell)
	}
}

// wakeCell lets the blocks of a cell tick, if it has arrived and a player is near.
func (w *World) wakeCell(c *cell) {
	if !c.watched() {
		return
	}
	w.schedule.release(c.pos)
	if w.behaviours.ticksRandomly && slices.ContainsFunc(c.ground.Cell().Palette(), w.behaviours.hasRandomTick) {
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
	if !w.behaviours.hasRandomTick(block) || !tx.hasRoom() || tx.Check(at) != nil {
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
