package server

import (
	"log/slog"
	"time"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

const (
	// loadTicks is how often the load is judged.
	loadTicks = 2 * protocol.TicksPerSecond
	// It is too high when more than overrunLimit of those ticks overran.
	overrunLimit = loadTicks / 4
	// calmSpells is how many judgements in a row must find no overrun before the load is raised.
	calmSpells = 5
	// Each level up to slowest halves the snapshot rate. The one after refuses joins too.
	slowest = 2
)

// load sheds work when ticks overrun: first snapshots, then newcomers.
type load struct {
	level, overruns, calm int
}

func (l *load) refusing() bool { return l.level > slowest }

func (l *load) stride() int { return 1 << min(l.level, slowest) }

// admits reports whether a tick gets snapshots, given whether the last ones are still being made
// and whether the tick itself is late.
func (l *load) admits(tick protocol.Tick, busy, late bool, log *slog.Logger) bool {
	if busy || late {
		l.overruns++
	}
	if tick%loadTicks == 0 {
		l.judge(log)
	}
	return !busy && int(tick)%l.stride() == 0
}

func (l *load) judge(log *slog.Logger) {
	overruns := l.overruns
	if l.overruns, l.calm = 0, l.calm+1; overruns > 1 {
		l.calm = 0
	}
	switch {
	case overruns > overrunLimit && !l.refusing():
		l.level++
		log.Warn("the server is overloaded, and is shedding load", "event", "overloaded", "overruns", overruns, "of_ticks", loadTicks,
			"snapshot_hz", protocol.TicksPerSecond/l.stride(), "refusing_joins", l.refusing(), "hint", "lower max_players, max_mobs or entity_radius")
	case l.calm >= calmSpells && l.level > 0:
		l.level, l.calm = l.level-1, 0
		log.Info("the load has eased", "event", "overloaded_cleared", "snapshot_hz", protocol.TicksPerSecond/l.stride())
	}
}

// pace keeps ticks that are being made up from sending a burst. It lets through at most 26 rounds
// of snapshots in any second, so that even full datagrams stay under 32 KB/s.
type pace struct{ next runtime.Time }

func (p *pace) allows(now runtime.Time) bool {
	const every, slack = 45 * time.Millisecond, 150 * time.Millisecond
	if p.next > now {
		return false
	}
	p.next = max(p.next, now.Add(-slack)).Add(every)
	return true
}
