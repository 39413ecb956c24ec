package sim

import (
	"hash/crc32"

	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/schedule"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A timer is a scheduled tick that has a period, on a block that has a Ring hook. It stays in the schedule while it
// rings, until the hook's owner ends it in a later record.

// ringing is what the timers that ring are stalled on. No cell has its level.
var ringing = terrain.CellPos{LOD: terrain.MaxLOD + 1}

// kindOf returns a block's [schedule.Timer.Block], which is the same in all its states and on every server.
func kindOf(block terrain.Block) uint32 { return crc32.ChecksumIEEE([]byte(block.Item())) }

// timerAt returns the timer at a place, or nil. A bulk edit leaves the timers of the blocks that it replaces in the
// schedule, and those do not count.
func (w *World) timerAt(at terrain.BlockPos) *scheduledTick {
	t := w.schedule.FindTimer(at)
	if t == nil {
		return nil
	}
	if block, loaded := w.block(at); loaded && kindOf(block) != t.Block {
		return nil
	}
	return t
}

// startTimer starts that of a mod's block afresh. It reports false, and tells the mod, if that has too many.
func (tx *Tx) startTimer(h *mods.Hooks, at terrain.BlockPos, period protocol.Tick) bool {
	s := &tx.w.schedule
	tx.cancel(s.FindTimer(at))
	if s.Timers(h.Mod()) >= mods.MaxBlockTimers {
		h.LacksTimer()
		return false
	}
	timer := schedule.Timer{Period: period, Mod: h.Mod(), Block: kindOf(tx.Block(at))}
	tx.addTick(&scheduledTick{At: at, Due: tx.w.age + period, Timer: timer})
	return true
}

// ring runs the Ring hook for a timer that has run out, and reports whether its block is still there and has one. A
// block whose mod is away keeps its timer until that is back.
func (w *World) ring(t *scheduledTick) bool {
	block, _ := w.block(t.At)
	for _, behaviour := range w.behaviours.of(block) {
		if behaviour.Ring != nil && kindOf(block) == t.Block {
			w.cell(t.At.Cell(0)).ticked = true
			w.schedule.Stall(t, ringing)
			behaviour.Ring(t.At, alarm{w, t})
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

func (a alarm) Ringing() bool          { return a.t.IsStalledOn(ringing) }
func (a alarm) Elapsed() protocol.Tick { return a.w.age + a.t.Period - (a.t.Due - a.t.Postponed) }

func (a alarm) Snooze(delay protocol.Tick) {
	if a.Ringing() {
		a.w.schedule.Postpone(a.t, a.w.age+delay)
	}
}

// endTimer stops one that has been heard, or starts it again. One that has been set since is left alone.
func (tx *Tx) endTimer(order *mods.BlockOrder) {
	if !order.Alarm.Ringing() {
		return
	}
	if t := tx.w.timerAt(order.At); t != nil && order.Repeats {
		tx.setTimer(order.At, t.Period)
	} else {
		tx.cancel(tx.w.schedule.FindTimer(order.At))
	}
}

// setTimer starts the timer at a place or, with no period, stops it. Only a block that has an on_timer can have one.
func (tx *Tx) setTimer(at terrain.BlockPos, period protocol.Tick) {
	h := tx.w.mods.HooksOf(tx.Block(at).Item())
	switch {
	case h == nil || !h.Has(mods.OnTimer):
	case period > 0:
		tx.startTimer(h, at, period)
	default:
		tx.cancel(tx.w.schedule.FindTimer(at))
	}
}

func (m *modded) TimerLeft(at terrain.BlockPos) (protocol.Tick, bool) {
	t := (*World)(m).timerAt(at)
	if t == nil {
		return 0, false
	}
	return max(t.Due-t.Postponed, m.age) - m.age, true
}

func (m *modded) TimerPage(at terrain.BlockPos) (page terrain.BlockPos, ticks int) {
	return schedule.PageOf(at), len(m.schedule.Page(at))
}

func (m *modded) BlockTimers(mod string) int { return m.schedule.Timers(mod) }
