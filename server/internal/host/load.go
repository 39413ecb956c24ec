package host

import (
	"log/slog"
	"time"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

const (
	// loadBeats is how often the load is judged.
	loadBeats = protocol.TicksPerSecond
	// The load is too high when more than overrunLimit of those beats overran.
	overrunLimit = loadBeats / 4
	// Each level up to slowest halves the snapshot rate. The one after refuses joins too.
	slowest = 2
	// The level goes up after this many bad judgements in a row. Refusing takes longer, as a rush of
	// joins passes by itself.
	shedSpells, refuseSpells = 2, 8
	// calmSpells is how many good ones in a row bring the level down.
	calmSpells = 10
)

// load sheds work when beats overrun: first snapshots, then newcomers. A crowd seldom gets that far, as
// [headroom] stops it growing.
type load struct {
	level, overruns, bad, calm int
}

// strain is what a beat found.
type strain struct {
	busy bool          // the last snapshots are still being made
	late bool          // the next beat is already due
	took time.Duration // how long the last beat with snapshots took
}

func (l *load) refusing() bool { return l.level > slowest }

func (l *load) stride() int { return 1 << min(l.level, slowest) }

// admits reports whether a beat gets snapshots.
func (l *load) admits(beat protocol.Tick, s strain, log *slog.Logger) bool {
	due := int(beat)%l.stride() == 0
	if s.busy && due {
		l.overruns += l.stride()
	} else if s.late {
		l.overruns++
	}
	// The rate goes back up only when it would fit with room to spare.
	if !l.refusing() && s.took > time.Duration(l.stride())*protocol.TickPeriod/4 {
		l.calm = 0
	}
	if beat%loadBeats == 0 {
		l.judge(log)
	}
	return due && !s.busy
}

func (l *load) judge(log *slog.Logger) {
	overruns, needed := min(l.overruns, loadBeats), shedSpells
	l.overruns = 0
	if overruns > overrunLimit {
		l.bad++
		l.calm = 0
	} else {
		l.calm++
		l.bad = 0
	}
	if l.level == slowest {
		needed = refuseSpells
	}
	switch {
	case l.bad >= needed && !l.refusing():
		l.level++
		l.bad = 0
		log.Warn("the server is overloaded, and is shedding load", "event", "overloaded",
			"overruns", overruns, "of_ticks", loadBeats,
			"snapshot_hz", protocol.TicksPerSecond/l.stride(), "refusing_joins", l.refusing(),
			"hint", "lower max_players, max_mobs or entity_radius")
	case l.calm >= calmSpells && l.level > 0:
		l.level--
		l.calm = 0
		log.Info("the load has eased", "event", "overloaded_cleared", "snapshot_hz", protocol.TicksPerSecond/l.stride())
	}
}

// pace keeps beats that are being made up from sending a burst. It lets through at most 26 rounds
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
