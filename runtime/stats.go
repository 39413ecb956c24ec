package runtime

import (
	"math/bits"
	"time"
)

// lateAfter is how long past its deadline a task may start before it counts as late.
const lateAfter = 10 * time.Millisecond

// Counts describes a tier or the tasks of one name.
type Counts struct {
	// Queued is how many wait now, not counting those whose earliest start has not come.
	Queued int
	// Done is how many have run, and Late how many of those started over 10 ms past their deadline.
	Done, Late uint64
	// Busy is the time spent running them.
	Busy time.Duration
	// LatenessP99 is how far past its deadline a task started, over the last ten seconds.
	LatenessP99 time.Duration
}

// TaskStats describes the tasks of one name in one tier.
type TaskStats struct {
	Name string
	Tier Tier
	Counts
}

// Stats is a runtime's counts at one instant.
type Stats struct {
	Tiers [Tiers]Counts
	// Tasks is in order of first submission.
	Tasks []TaskStats
}

// Stats returns the counts for each tier and task name.
func (rt *Runtime) Stats() Stats {
	rt.mu.Lock()
	defer rt.mu.Unlock()
	return rt.stats()
}

func (rt *Runtime) stats() Stats {
	var stats Stats
	var tiers [Tiers]histogram
	for _, t := range rt.tallies.all {
		recent := t.lateness[0]
		recent.merge(&t.lateness[1])
		tiers[t.tier].merge(&recent)
		counts := Counts{t.queued, t.done, t.late, t.busy, recent.p99()}
		stats.Tasks = append(stats.Tasks, TaskStats{t.name, t.tier, counts})
		tier := &stats.Tiers[t.tier]
		tier.Queued += t.queued
		tier.Done += t.done
		tier.Late += t.late
		tier.Busy += t.busy
	}
	for tier := range tiers {
		stats.Tiers[tier].LatenessP99 = tiers[tier].p99()
	}
	return stats
}

// tally accumulates the counts for one name in one tier.
type tally struct {
	name       string
	tier       Tier
	queued     int
	done, late uint64
	busy       time.Duration
	lateness   [2]histogram // the newer and the older half of the last ten seconds
}

func (t *tally) ran(lateness, took time.Duration) {
	t.done++
	t.busy += took
	if lateness > lateAfter {
		t.late++
	}
	t.lateness[0].add(lateness)
}

type tallies struct {
	all    []*tally
	byName [Tiers]map[string]*tally
	last   *tally
}

func (ts *tallies) find(tier Tier, name string) *tally {
	if t := ts.last; t != nil && t.tier == tier && t.name == name {
		return t
	}
	t := ts.byName[tier][name]
	if t == nil {
		t = &tally{name: name, tier: tier}
		if ts.byName[tier] == nil {
			ts.byName[tier] = map[string]*tally{}
		}
		ts.byName[tier][name] = t
		ts.all = append(ts.all, t)
	}
	ts.last = t
	return t
}

// histogram counts microseconds in eight buckets to each doubling, up to an hour.
type histogram [8 * 30]uint32

func (h *histogram) add(d time.Duration) {
	micros := uint64(min(max(d, 0), time.Hour) / time.Microsecond)
	shift := max(bits.Len64(micros)-4, 0)
	h[8*shift+int(micros>>shift)]++
}

func (h *histogram) merge(o *histogram) {
	for i, n := range o {
		h[i] += n
	}
}

// p99 returns the top of the bucket that holds the 99th percentile.
func (h *histogram) p99() time.Duration {
	var total, above uint64
	for _, n := range h {
		total += uint64(n)
	}
	for i := len(h) - 1; i > 0; i-- {
		above += uint64(h[i])
		if above*100 > total {
			shift := max(i/8-1, 0)
			return time.Duration((i-8*shift+1)<<shift-1) * time.Microsecond
		}
	}
	return 0
}
