package sim

import (
	"slices"

	"terrace.example/terrace/internal/world/schedule"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

type scheduledTick = schedule.Tick[cause]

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
func (tx *Tx) IsScheduled(at terrain.BlockPos) bool { return tx.w.schedule.Find(at) != nil }

// ScheduleAt is [Tx.Schedule] for an age of the world, which may have passed.
func (tx *Tx) ScheduleAt(at terrain.BlockPos, due protocol.Tick) {
	s := &tx.w.schedule
	earlier := s.Find(at)
	if earlier != nil && earlier.Due <= due {
		return
	}
	tx.cancel(earlier)
	if s.Len() >= maxScheduled {
		oldest := s.OldestStalled() // of those that nobody has come back to
		if oldest == nil {
			return
		}
		tx.cancel(oldest)
	}
	tx.addTick(&scheduledTick{At: at, Due: due, Cause: tx.cause(), Revision: tx.w.revision + 1})
}

func (tx *Tx) addTick(t *scheduledTick) {
	s := &tx.w.schedule
	s.Add(t)
	tx.changedPageOf(t.At)
	tx.onUndo(func() { s.Remove(s.Rival(t)) })
}

// Overdue returns how long ago the running Tick was due. That is long if nobody was near.
func (tx *Tx) Overdue() protocol.Tick { return tx.w.age - tx.Now() }

// cancel takes a tick or a timer out of the schedule, unless it is nil.
func (tx *Tx) cancel(t *scheduledTick) {
	if s := &tx.w.schedule; t != nil {
		s.Remove(t)
		tx.changedPageOf(t.At)
		tx.onUndo(func() { s.Add(t) })
	}
}

func (tx *Tx) changedPageOf(at terrain.BlockPos) {
	if page := schedule.PageOf(at); !slices.Contains(tx.tickPages, page) {
		tx.tickPages = append(tx.tickPages, page)
	}
}

// blockWork is how much the blocks have done in the tick that is under way.
type blockWork struct{ ticks, changes int }

// tickBlocks runs a slice of the blocks' part of a tick, and reports whether that was the last.
func (w *World) tickBlocks() (done bool) {
	w.readSlots()
	if w.blockWork.ticks == 0 {
		w.schedule.Wake(maxTicksAtOnce)
	}
	isIdle := w.schedule.Next() == nil && len(w.randomCells) == 0
	if isIdle || !w.maySave() || !w.slowing.nature.left(w.tick) {
		return true
	}
	w.runScheduled()
	if w.hasTickToRun() {
		return false
	}
	tx := w.beginNatural(noCause)
	tx.runRandom()
	if w.schedule.Next() != nil && w.age >= w.ageSaved+saveTicks {
		tx.saveAge() // or a crash would begin a long delay again
	}
	tx.finish()
	return true
}

// hasTickToRun reports whether a scheduled tick is due, and this tick of the world has time for it.
func (w *World) hasTickToRun() bool {
	hasTime := w.blockWork.ticks < maxTicksAtOnce && w.blockWork.changes < maxNaturalChanges
	next := w.schedule.Next()
	return hasTime && next != nil && next.Due <= w.age
}

// runScheduled runs a slice's worth of the ticks that are due, in order. A run of one cause shares a record.
func (w *World) runScheduled() {
	tx := w.beginNatural(noCause)
	for i := 0; i < sliceTicks && w.hasTickToRun(); i++ {
		w.blockWork.ticks++
		t := w.schedule.Next()
		runs := w.prepareTick(t)
		if !runs {
			continue
		}
		if t.IsTimer() {
			if rang := w.ring(t); !rang {
				tx.cancel(t)
			}
			continue
		}
		if t.Cause != tx.cause() {
			tx.finish()
			tx = w.beginNatural(t.Cause)
		}
		before := len(tx.record.Changes)
		tx.runTick(t)
		w.blockWork.changes += len(tx.record.Changes) - before
	}
	tx.finish()
}

// prepareTick reports whether a tick that is due can run now. If not, it arranges for it to be looked at again.
func (w *World) prepareTick(t *scheduledTick) bool {
	_, loaded := w.block(t.At)
	switch {
	case w.attended[regionOf(t.At)] == 0:
		w.schedule.Stall(t, regionOf(t.At))
	case w.isReserved(t.At) || w.reserved.halts(t.Cause.author):
		w.schedule.Postpone(t, w.age+hinderedTicks)
	case !loaded:
		w.awaitCell(t, t.At.Cell(0))
	case w.lacksData(t.At):
		w.schedule.Stall(t, t.At.Cell(0))
		w.fetchData(Supply{At: t.At})
	default:
		return true
	}
	return false
}

// runTick runs a scheduled tick, and schedules it again if something hindered it.
func (tx *Tx) runTick(t *scheduledTick) {
	w := tx.w
	tx.cancel(t)
	w.cell(t.At.Cell(0)).ticked = true
	// Delays count from when it was due, so that a short wait for a cell does not change the order of events.
	tx.now = max(t.Due, w.age-min(w.age, maxCatchUp))
	tx.due = t.Due - t.Postponed
	tx.origin = t.At
	tx.hindrance = hindrance{}
	changes := len(tx.record.Changes)
	if w.dataKey(t.At) != "" && w.behaviours.lostSupports(t.At, w.block) != nil {
		tx.fall(t.At)
	}
	for _, behaviour := range w.behaviours.of(tx.Block(t.At)) {
		if behaviour.Tick != nil {
			behaviour.Tick(tx, t.At)
		}
	}
	if hindered := tx.hindrance; hindered != (hindrance{}) {
		tx.retry(t.At, hindered, len(tx.record.Changes) == changes && !tx.IsScheduled(t.At))
	}
	tx.react()
}

// retry has a tick that was hindered run again. If it did nothing, it is then still overdue.
func (tx *Tx) retry(at terrain.BlockPos, hindered hindrance, didNothing bool) {
	tx.Schedule(at, hinderedTicks)
	again := tx.w.schedule.Find(at)
	if again == nil {
		return
	}
	if didNothing {
		again.Postponed = again.Due - tx.due
	}
	if hindered.unloaded {
		tx.w.awaitCell(again, hindered.cell)
	}
}
