package sim

import (
	"slices"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Schedule has the Tick hooks of the block at a place run after some ticks, unless they are due sooner
// already. It is saved with the record, so it outlasts a restart.
func (tx *Tx) Schedule(at terrain.BlockPos, delay protocol.Tick) {
	tx.ScheduleAt(at, tx.now+max(delay, 1))
}

// Now returns the world's age, or in a Tick that at which it was due. So a chain of ticks that each count from Now
// makes up for all the time that nobody was near.
func (tx *Tx) Now() protocol.Tick {
	if tx.due != 0 {
		return tx.due
	}
	return tx.w.age
}

// IsScheduled reports whether the block at a place has a tick to come.
func (tx *Tx) IsScheduled(at terrain.BlockPos) bool { return tx.w.schedule.find(at) != nil }

// ScheduleAt is [Tx.Schedule] for an age of the world, which may have passed.
func (tx *Tx) ScheduleAt(at terrain.BlockPos, due protocol.Tick) {
	s := &tx.w.schedule
	if t := s.find(at); t != nil && t.due <= due {
		return
	}
	tx.unschedule(at)
	if s.len() >= maxScheduled {
		if len(s.stalled) == 0 {
			return
		}
		tx.unschedule(s.stalled[0].at) // the oldest of those that nobody has come back to
	}
	tx.addTick(&scheduledTick{at: at, due: due, cause: tx.cause(), revision: tx.w.revision + 1})
}

func (tx *Tx) addTick(t *scheduledTick) {
	s := &tx.w.schedule
	s.add(t)
	tx.changedPageOf(t.at)
	tx.onUndo(func() { s.remove(s.find(t.at)) })
}

// Overdue returns how long ago the running Tick was due. That is long if nobody was near.
func (tx *Tx) Overdue() protocol.Tick { return tx.w.age - tx.Now() }

// unschedule cancels the tick at a place, if there is one.
func (tx *Tx) unschedule(at terrain.BlockPos) {
	s := &tx.w.schedule
	if t := s.find(at); t != nil {
		s.remove(t)
		tx.changedPageOf(at)
		tx.onUndo(func() { s.add(t) })
	}
}

func (tx *Tx) changedPageOf(at terrain.BlockPos) {
	if page := pageOf(at); !slices.Contains(tx.tickPages, page) {
		tx.tickPages = append(tx.tickPages, page)
	}
}

// blockWork is how much the blocks have done in the tick that is under way.
type blockWork struct{ ticks, changes int }

// tickBlocks runs a slice of the blocks' part of a tick, and reports whether that was the last.
func (w *World) tickBlocks() (done bool) {
	w.readSlots()
	if len(w.schedule.ready)+len(w.randomCells) == 0 || !w.maySave() || !w.slowing.nature.left(w.tick) {
		return true
	}
	w.runScheduled()
	if w.hasTickToRun() {
		return false
	}
	tx := w.beginNatural(noCause)
	tx.runRandom()
	if len(w.schedule.ready) > 0 && w.age >= w.ageSaved+saveTicks {
		tx.saveAge() // or a crash would begin a long delay again
	}
	tx.finish()
	return true
}

// hasTickToRun reports whether a scheduled tick is due, and this tick of the world has time for it.
func (w *World) hasTickToRun() bool {
	hasTime := w.blockWork.ticks < maxTicksAtOnce && w.blockWork.changes < maxNaturalChanges
	return hasTime && len(w.schedule.ready) > 0 && w.schedule.ready[0].due <= w.age
}

// runScheduled runs a slice's worth of the ticks that are due, in order. A run of one cause shares a record.
func (w *World) runScheduled() {
	tx := w.beginNatural(noCause)
	for i := 0; i < sliceTicks && w.hasTickToRun(); i++ {
		w.blockWork.ticks++
		t := w.schedule.ready[0]
		runs := w.prepareTick(t)
		if !runs {
			continue
		}
		if t.period > 0 {
			if rang := w.ring(t); rang {
				continue
			}
		}
		if t.cause != tx.cause() {
			tx.finish()
			tx = w.beginNatural(t.cause)
		}
		before := len(tx.record.Changes)
		tx.runTick(t)
		w.blockWork.changes += len(tx.record.Changes) - before
	}
	tx.finish()
}

// prepareTick reports whether a tick that is due can run now. If not, it arranges for it to be looked at again.
func (w *World) prepareTick(t *scheduledTick) bool {
	_, loaded := w.block(t.at)
	switch {
	case w.attended[regionOf(t.at)] == 0:
		w.schedule.stall(t, regionOf(t.at))
	case w.isReserved(t.at) || w.reserved.halts(t.cause.author):
		w.schedule.postpone(t, w.age+hinderedTicks)
	case !loaded:
		w.awaitCell(t, t.at.Cell(0))
	case w.lacksData(t.at):
		w.schedule.stall(t, t.at.Cell(0))
		w.fetchData(Supply{At: t.at})
	default:
		return true
	}
	return false
}

// runTick runs a scheduled tick, and schedules it again if something hindered it.
func (tx *Tx) runTick(t *scheduledTick) {
	w := tx.w
	tx.unschedule(t.at)
	w.cell(t.at.Cell(0)).ticked = true
	// Delays count from when it was due, so that a short wait for a cell does not change the order of events.
	tx.now = max(t.due, w.age-min(w.age, maxCatchUp))
	tx.due = t.due - t.postponed
	tx.origin = t.at
	tx.hindrance = hindrance{}
	changes := len(tx.record.Changes)
	if w.dataKey(t.at) != "" && w.behaviours.lostSupports(t.at, w.block) != nil {
		tx.fall(t.at)
	}
	for _, behaviour := range w.behaviours.of(tx.Block(t.at)) {
		if behaviour.Tick != nil {
			behaviour.Tick(tx, t.at)
		}
	}
	if hindered := tx.hindrance; hindered != (hindrance{}) {
		tx.retry(t.at, hindered, len(tx.record.Changes) == changes && !tx.IsScheduled(t.at))
	}
	tx.react()
}

// retry has a tick that was hindered run again. If it did nothing, it is then still overdue.
func (tx *Tx) retry(at terrain.BlockPos, hindered hindrance, didNothing bool) {
	tx.Schedule(at, hinderedTicks)
	again := tx.w.schedule.find(at)
	if again == nil {
		return
	}
	if didNothing {
		again.postponed = again.due - tx.due
	}
	if hindered.unloaded {
		tx.w.awaitCell(again, hindered.cell)
	}
}
