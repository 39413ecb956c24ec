package runtime

import (
	"cmp"
	"fmt"
	"log/slog"
	"time"
)

const (
	// A queue is growing when it has grown at growthChecks checks in a row, to growthFloor or more,
	// and to more than the tier ran since the last check.
	growthChecks = 6
	growthFloor  = 100
	// Tasks are late when one in lateShare is, at lateChecks checks in a row; a hiccup passes.
	lateShare  = 10
	lateChecks = 3
	// stallAfter is how long a task may run, and how long past its deadline one may wait unstarted.
	stallAfter = time.Second
)

const kindCount = 3

// kinds lists the warnings.
var kinds = [kindCount]struct {
	event, raised, cleared string
	find                   func(tierView) *finding
}{
	{"queue_growing", "a queue is growing", "the queue has stopped growing", tierView.growing},
	{"tasks_late", "tasks are late", "tasks are on time again", tierView.late},
	{"task_stalled", "a task has stalled", "the stalled task has ended", tierView.stalled},
}

// finding is something wrong with a tier, and the task to blame.
type finding struct {
	tier    Tier
	task    string
	numbers []slog.Attr
	hint    string
}

func (f *finding) with(more []slog.Attr) *finding {
	f.numbers = append(f.numbers, more...)
	return f
}

// trend is what the findings remember of a tier between checks.
type trend struct {
	grew, from int
	late       int
}

// tierView is one tier at one check.
type tierView struct {
	rt            *Runtime
	tier          Tier
	now           Time
	stats, before Stats
	trend         *trend
}

func (v tierView) blame(task, hint string, numbers ...slog.Attr) *finding {
	hints := v.rt.config.Hints
	return &finding{v.tier, task, numbers, cmp.Or(hints[task], hints[""], hint)}
}

// worst returns the task that scores highest, with its counts since the last check.
func (v tierView) worst(score func(TaskStats) int64) TaskStats {
	var worst TaskStats
	var most int64
	for i, task := range v.stats.Tasks {
		if i < len(v.before.Tasks) {
			before := v.before.Tasks[i]
			task.Done, task.Late, task.Busy = task.Done-before.Done, task.Late-before.Late, task.Busy-before.Busy
		}
		if s := score(task); s > most {
			worst, most = task, s
		}
	}
	return worst
}

func (v tierView) worstInTier(score func(TaskStats) int64) TaskStats {
	return v.worst(func(task TaskStats) int64 {
		if task.Tier != v.tier {
			return 0
		}
		return score(task)
	})
}

// busiest returns the task that has lately taken most time from this tier, itself included.
func (v tierView) busiest() TaskStats {
	return v.worst(func(task TaskStats) int64 {
		if task.Tier > v.tier {
			return 0
		}
		return int64(task.Busy)
	})
}

func (v tierView) mostQueued() TaskStats {
	return v.worstInTier(func(task TaskStats) int64 { return int64(task.Queued) })
}

func (v tierView) growing() *finding {
	queued := v.stats.Tiers[v.tier].Queued
	if queued <= v.before.Tiers[v.tier].Queued {
		v.trend.grew, v.trend.from = 0, queued
		return nil
	}
	v.trend.grew++
	ran := v.stats.Tiers[v.tier].Done - v.before.Tiers[v.tier].Done
	if v.trend.grew < growthChecks || queued < growthFloor || uint64(queued) < ran {
		return nil
	}
	found := v.blame(v.mostQueued().Name, "it is submitted faster than it runs; submit less, or add workers",
		slog.Int("queued", queued), slog.Int("was", v.trend.from),
		millis("over_ms", time.Duration(v.trend.grew)*checkEvery))
	return found.with(v.cause())
}

func (v tierView) late() *finding {
	counts, before := v.stats.Tiers[v.tier], v.before.Tiers[v.tier]
	done, late := counts.Done-before.Done, counts.Late-before.Late
	if done == 0 {
		return v.starved()
	}
	if late*lateShare < done {
		v.trend.late = 0
		return nil
	}
	v.trend.late++
	if v.trend.late < lateChecks {
		return nil
	}
	task, busiest := v.worstInTier(func(task TaskStats) int64 { return int64(task.Late) }), v.busiest()
	return v.blame(task.Name, "the workers cannot keep up; make the busiest task cheaper or rarer",
		slog.Uint64("late", late), slog.Uint64("done", done), millis("p99_ms", task.LatenessP99),
		slog.String("busiest", busiest.Name)).with(v.cause())
}

// starved reports a tier that has overdue tasks and finishes none.
func (v tierView) starved() *finding {
	e := v.rt.ready[v.tier].first()
	if e == nil || v.now.Sub(e.at) < stallAfter {
		v.trend.late = 0
		return nil
	}
	hint := "the tier is starved: every worker is held by a long task"
	if busiest := v.busiest(); busiest.Name != "" {
		hint = fmt.Sprintf("the tier is starved: %s in tier %d (%s) leaves it no turn",
			busiest.Name, busiest.Tier, v.rt.config.TierNames[busiest.Tier])
		if advice := v.rt.config.Hints[busiest.Name]; advice != "" {
			hint += "; " + advice
		}
	}
	found := &finding{v.tier, e.slot.tally.name, []slog.Attr{
		slog.Bool("starved", true), slog.Int("queued", v.stats.Tiers[v.tier].Queued),
		millis("overdue_ms", v.now.Sub(e.at)),
	}, hint}
	return found.with(v.cause())
}

func (v tierView) stalled() *finding {
	for _, w := range v.rt.workers {
		if s := w.current; s != nil && s.tally.tier == v.tier && v.now.Sub(w.started) >= stallAfter {
			found := v.blame(s.tally.name, "it is blocked or looping; split it up, and move any waiting to a goroutine",
				millis("running_ms", v.now.Sub(w.started)))
			if s.cause != "" {
				found.numbers = append(found.numbers, slog.String("cause", s.cause))
			}
			return found
		}
	}
	return nil
}
