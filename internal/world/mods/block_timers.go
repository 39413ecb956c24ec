package mods

import (
	"math"
	"slices"

	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// MaxBlockTimers bounds those of one mod's blocks, which are read when a world opens.
const MaxBlockTimers = 1 << 17

// A timer whose call came to nothing rings again after shortSnooze, and one whose call failed after longSnooze.
const shortSnooze, longSnooze = second, 60 * second

// Alarm is a block's timer that has run out. The world keeps it until the effects of its call are saved, so that none
// is lost to a failure or a stop.
type Alarm interface {
	// Ringing reports whether it still waits for its call. It does not once it is stopped or set again.
	Ringing() bool
	// Elapsed returns how long ago it was set.
	Elapsed() protocol.Tick
	// Snooze has one that is ringing ring again later.
	Snooze(protocol.Tick)
}

func blockTimerFunctions() []function {
	return []function{
		{
			name: "set_block_timer", takes: aPlace + ", seconds: number?", gives: "boolean", run: (*mod).setBlockTimer,
			does: "Starts a block's timer afresh, or with `nil` stops it. It gives `false` if the block has no " +
				"`on_timer`. That is called only while a player is within a few hundred metres, so `elapsed` may be " +
				"long. If it fails, it is called again in a minute. A mod's blocks may have 131,072 timers.",
		},
		{
			name: "block_timer", takes: aPlace, gives: "number?", run: (*mod).blockTimer,
			does: "Gives the seconds that a block's timer has left, or `nil` if it is not running.",
		},
	}
}

// ticksOf returns the length of a timer, which is at least a tick.
func ticksOf(seconds float64) protocol.Tick {
	return protocol.Tick(max(math.Round(min(seconds, maxSeconds)*protocol.TicksPerSecond), 1))
}

// Ring has on_timer called in a later turn.
func (h *Hooks) Ring(at terrain.BlockPos, alarm Alarm) {
	h.mod.addChore(&callback{Hooks: h, hook: OnTimer, at: at, timer: alarm})
}

// LacksTimer reports that a block's timer could not start, as its mod has too many.
func (h *Hooks) LacksTimer() {
	h.mod.complain(Report{Kind: Abandoned, Text: "its blocks have too many timers, so one did not start"})
}

func (m *mod) setBlockTimer(a lua.Args) int {
	order := BlockOrder{Kind: SetTimer, At: m.place(a, 1).Block()}
	if a.Get(4) != lua.Nil {
		if !(a.Number(4) >= 0) {
			a.Refuse(4, "seconds cannot be negative")
		}
		order.Delay = ticksOf(a.Number(4))
	}
	if !m.loading {
		block, known := m.blockAfter(m.pending(), order.At)
		h := m.set.HooksOf(block.Item())
		if known && (h == nil || !h.Has(OnTimer)) {
			return a.Return(lua.Bool(false))
		}
		_, running := m.set.world.TimerLeft(order.At)
		if known && order.Delay > 0 && !running && m.set.world.BlockTimers(h.Mod()) >= MaxBlockTimers {
			m.box.Fail("a mod's blocks may have at most %d timers; stop some", MaxBlockTimers)
		}
	}
	if earlier := m.orderIn(m.effects, SetTimer, order.At); earlier != nil {
		*earlier = order
	} else {
		m.touch(order.At.Cell(0))
		m.orderTimer(order)
	}
	return a.Return(lua.Bool(true))
}

func (m *mod) orderTimer(order BlockOrder) {
	m.pay(blockTimerCost + m.billPage(order.At))
	m.addOrder(order)
}

// billPage charges for saving the page that the timer at a place is on, and returns how many ticks are on that.
// Changes close in time share one write, so a page counts once a tick.
func (m *mod) billPage(at terrain.BlockPos) (ticks int) {
	tickBytes := 16 + len(m.source.Name)
	if m.loading {
		return 0
	}
	page, ticks := m.set.world.TimerPage(at)
	if billed := m.set.hooks.billedPages; !billed[page] {
		billed[page] = true
		m.spend(savingBytes, rowBytes+tickBytes*ticks)
	}
	return ticks
}

// Started charges for a block's own timer, which the world has started.
func (h *Hooks) Started(at terrain.BlockPos) { h.mod.billPage(at) }

// setsTimer reports whether an earlier call has an order for the timer at a place that is yet to be applied.
func (m *mod) setsTimer(at terrain.BlockPos) bool {
	return slices.ContainsFunc(m.queued, func(e *Effects) bool { return m.orderIn(e, SetTimer, at) != nil })
}

func (m *mod) blockTimer(a lua.Args) int {
	at := m.place(a, 1).Block()
	m.influence++
	var left protocol.Tick
	var running bool
	if !m.loading {
		left, running = m.set.world.TimerLeft(at)
	}
	block, known := m.blockAfter(nil, at)
	for _, e := range m.pending() {
		if i, set := e.placed[at]; set && (!known || e.Blocks[i].Block.Item() != block.Item()) {
			block, known = e.Blocks[i].Block, true
			left, running = 0, false
			if h := m.set.HooksOf(block.Item()); h != nil {
				left, running = h.Timer, h.Timer > 0
			}
		}
		if order := m.orderIn(e, EndTimer, at); order != nil {
			running = order.Repeats
		}
		if order := m.orderIn(e, SetTimer, at); order != nil {
			left, running = order.Delay, order.Delay > 0
		}
	}
	if !running {
		return a.Return(lua.Nil)
	}
	return a.Return(lua.Number(left) / protocol.TicksPerSecond)
}
