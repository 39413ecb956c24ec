package sim

import (
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A timer is a scheduled tick that has a period, on a block that has a Ring hook. It stays in the schedule while it
// rings, until the hook's owner ends it in a later record.

// ringing is what the timers that ring are stalled on. No cell has its level.
var ringing = terrain.CellPos{LOD: terrain.MaxLOD + 1}

// timerAt returns the timer at a place, or nil.
func (w *World) timerAt(at terrain.BlockPos) *scheduledTick {
	if t := w.schedule.find(at); t != nil && t.period > 0 {
		return t
	}
	return nil
}

// startTimer takes the place of any tick there. It reports false if the world has too many timers.
func (tx *Tx) startTimer(at terrain.BlockPos, period protocol.Tick) bool {
	s := &tx.w.schedule
	if s.timers >= mods.MaxBlockTimers && tx.w.timerAt(at) == nil {
		return false
	}
	tx.unschedule(at)
	// It is nobody's, so that no rollback stops the timer of a block that stays.
	tx.addTick(&scheduledTick{at: at, due: tx.w.age + period, period: period, cause: noCause})
	return true
}

// ring runs the Ring hook for a timer that has run out, and reports whether its block has one. A block whose mod is
// away keeps its timer until that is back.
func (w *World) ring(t *scheduledTick) bool {
	block, _ := w.block(t.at)
	for _, behaviour := range w.behaviours.of(block) {
		if behaviour.Ring != nil {
			w.cell(t.at.Cell(0)).ticked = true
			w.schedule.stall(t, ringing)
			behaviour.Ring(t.at, alarm{w, t})
			return true
		}
	}
	return false
}

// alarm is a [mods.Alarm].
type alarm struct {
	w *World
	t *scheduledTick
}

func (a alarm) Ringing() bool          { return a.t.stalled && a.t.cell == ringing }
func (a alarm) Elapsed() protocol.Tick { return a.w.age + a.t.period - (a.t.due - a.t.postponed) }

func (a alarm) Snooze(delay protocol.Tick) {
	if a.Ringing() {
		a.w.schedule.postpone(a.t, a.w.age+delay)
	}
}

// endTimer stops one that has been heard, or starts it again. One that has been set since is left alone.
func (tx *Tx) endTimer(order *mods.BlockOrder) {
	switch {
	case !order.Alarm.Ringing():
	case order.Repeats:
		tx.startTimer(order.At, tx.w.timerAt(order.At).period)
	default:
		tx.unschedule(order.At)
	}
}

func (tx *Tx) setTimer(order *mods.BlockOrder) {
	hooks := tx.w.mods.HooksOf(tx.Block(order.At).Item())
	switch {
	case hooks == nil || !hooks.Has(mods.OnTimer):
	case order.Delay > 0:
		if started := tx.startTimer(order.At, order.Delay); !started {
			hooks.LacksTimer()
		}
	case tx.w.timerAt(order.At) != nil:
		tx.unschedule(order.At)
	}
}

func (m *modded) TimerLeft(at terrain.BlockPos) (protocol.Tick, bool) {
	t := (*World)(m).timerAt(at)
	if t == nil {
		return 0, false
	}
	return max(t.due-t.postponed, m.age) - m.age, true
}

func (m *modded) TimerPage(at terrain.BlockPos) (page terrain.BlockPos, ticks int) {
	return pageOf(at), len(m.schedule.pages[pageOf(at)])
}

func (m *modded) BlockTimers() int { return m.schedule.timers }
