package runtime

import (
	"context"
	"log/slog"
	"time"
)

const (
	// checkEvery is how often the monitor looks at the queues.
	checkEvery = 500 * time.Millisecond
	// repeatEvery is the least time between two warnings of one kind about one tier.
	repeatEvery = 30 * time.Second
	// clearAfter is how many checks in a row must pass before a warning clears.
	clearAfter = 4
	// stoppedAfter is how overdue a check must be to show that the whole process was stopped.
	stoppedAfter = time.Second
	// rotateEvery is half the span that percentiles cover.
	rotateEvery = 5 * time.Second
)

// monitor turns findings into rate-limited log lines. It has its own goroutine, so that it
// can report workers that are stuck. The runtime's lock guards it, and it logs outside that.
type monitor struct {
	rt       *Runtime
	quit     chan struct{}
	checked  Time
	rotated  Time
	reported Time // the last health lines
	health   Stats
	previous Stats
	trends   [Tiers]trend
	alarms   [kindCount][Tiers]alarm
	blind    int // checks to sit out, after the process was stopped
	skip     *finding
	skipSaid alarm
	lines    []line
}

type alarm struct {
	raised bool
	quiet  int // checks passed in a row
	since  Time
	next   Time // the earliest next warning
	task   string
}

type line struct {
	level   slog.Level
	message string
	attrs   []slog.Attr
}

func (m *monitor) start(rt *Runtime) {
	m.rt, m.quit = rt, make(chan struct{})
	now := rt.Now()
	m.checked, m.rotated, m.reported = now, now, now
	if rt.config.Clock != nil {
		return
	}
	rt.joined.Go(func() {
		ticker := time.NewTicker(checkEvery)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				m.checkAfter(0)
			case <-m.quit:
				return
			}
		}
	})
}

func (m *monitor) stop() {
	select {
	case <-m.quit:
	default:
		close(m.quit)
	}
}

func (m *monitor) checkIfDue() { m.checkAfter(checkEvery) }

func (m *monitor) checkAfter(interval time.Duration) {
	m.rt.mu.Lock()
	if now := m.rt.Now(); now.Sub(m.checked) >= interval {
		m.check(now)
	}
	lines := m.lines
	m.lines = nil
	m.rt.mu.Unlock()
	for _, l := range lines {
		m.rt.config.Logger.LogAttrs(context.Background(), l.level, l.message, l.attrs...)
	}
}

func (m *monitor) check(now Time) {
	if now.Sub(m.checked) > checkEvery+stoppedAfter {
		// Everything is late after a stop, through no fault of its own.
		m.blind = 2
	}
	m.checked = now
	stats := m.rt.stats()
	if m.blind > 0 {
		m.blind--
		m.trends = [Tiers]trend{}
	} else {
		m.judge(stats, now)
	}
	m.previous = stats
	m.rt.causes.forget()
	if m.skip != nil && now >= m.skipSaid.next {
		m.warn("turns_skipped", "loops skipped the turns that they missed", m.skip)
		m.skipSaid.next = now.Add(repeatEvery)
	}
	m.skip = nil
	if every := m.rt.config.HealthEvery; every > 0 && now.Sub(m.reported) >= every-checkEvery/2 {
		m.reportHealth(stats, now)
	}
	if now.Sub(m.rotated) >= rotateEvery {
		m.rotated = now
		for _, t := range m.rt.tallies.all {
			t.lateness = [2]histogram{1: t.lateness[0]}
		}
	}
}

func (m *monitor) judge(stats Stats, now Time) {
	for tier := range Tier(Tiers) {
		view := tierView{m.rt, tier, now, stats, m.previous, &m.trends[tier]}
		for k, kind := range kinds {
			a, found := &m.alarms[k][tier], kind.find(view)
			a.quiet++
			if found != nil {
				a.quiet = 0
			}
			switch {
			case found != nil && now >= a.next:
				if !a.raised {
					a.since = now
				}
				a.raised, a.task = true, found.task
				a.next = now.Add(repeatEvery)
				m.warn(kind.event, kind.raised, found)
			case a.raised && a.quiet >= clearAfter:
				a.raised = false
				m.lines = append(m.lines, line{slog.LevelInfo, kind.cleared, []slog.Attr{
					slog.String("event", kind.event+"_cleared"), slog.Int("tier", int(tier)), m.name(tier),
					slog.String("task", a.task), millis("after_ms", now.Sub(a.since)),
				}})
			}
		}
	}
}

func (m *monitor) warn(event, message string, f *finding) {
	attrs := []slog.Attr{
		slog.String("event", event), slog.Int("tier", int(f.tier)), m.name(f.tier), slog.String("task", f.task),
	}
	attrs = append(append(attrs, f.numbers...), slog.String("hint", f.hint))
	m.lines = append(m.lines, line{slog.LevelWarn, message, attrs})
}

// skipped notes a loop's lost turns. When several skip together, only the first is reported.
func (m *monitor) skipped(t *tally, turns int, behind time.Duration) {
	if m.skip == nil {
		m.skip = &finding{t.tier, t.name, []slog.Attr{slog.Int("turns", turns), millis("behind_ms", behind)},
			"the process was stopped, or the machine is overloaded"}
	}
}

func (m *monitor) reportHealth(stats Stats, now Time) {
	for tier, counts := range stats.Tiers {
		before := m.health.Tiers[tier]
		m.lines = append(m.lines, line{slog.LevelInfo, "queue health", []slog.Attr{
			slog.String("event", "health"), slog.Int("tier", tier), m.name(Tier(tier)),
			slog.Int("queued", counts.Queued),
			slog.Uint64("done", counts.Done-before.Done), slog.Uint64("late", counts.Late-before.Late),
			millis("lateness_p99_ms", counts.LatenessP99), millis("busy_ms", counts.Busy-before.Busy),
		}})
	}
	m.health = stats
	m.reported = now
}

func (m *monitor) name(tier Tier) slog.Attr {
	return slog.String("tier_name", m.rt.config.TierNames[tier])
}

func millis(key string, d time.Duration) slog.Attr {
	return slog.Float64(key, float64(d/(100*time.Microsecond))/10)
}
