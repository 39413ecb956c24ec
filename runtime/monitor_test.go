package runtime

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

type logBuffer struct{ bytes.Buffer }

func watched(config Config) (*Runtime, *ManualClock, *logBuffer) {
	log := &logBuffer{}
	config.Clock, config.Logger = &ManualClock{}, slog.New(slog.NewJSONHandler(log, nil))
	return New(config), config.Clock, log
}

// expect holds the log to lines of "LEVEL event tier task".
func (l *logBuffer) expect(t rapid.TB, want ...string) {
	t.Helper()
	var got []string
	for text := range strings.Lines(l.String()) {
		var entry struct {
			Level, Event, Task, Hint string
			Tier                     int
		}
		if err := json.Unmarshal([]byte(text), &entry); err != nil || entry.Level == "WARN" && entry.Hint == "" {
			t.Fatalf("no hint in %s: %v", text, err)
		}
		summary := fmt.Sprint(entry.Level, " ", entry.Event, " ", entry.Tier, " ", entry.Task)
		got = append(got, strings.TrimSpace(summary))
	}
	if !slices.Equal(got, want) {
		t.Fatalf("log has %q, want %q\n%s", got, want, l)
	}
}

// simulate runs one worker for a span, calling each before every task or idle 10 ms.
func simulate(rt *Runtime, clock *ManualClock, span time.Duration, each func()) {
	for end := rt.After(span); rt.Now() < end; {
		if each != nil {
			each()
		}
		if !rt.RunOne() {
			clock.Advance(10 * time.Millisecond)
		}
	}
}

func costing(clock *ManualClock, d time.Duration) func(*Turn) {
	return func(*Turn) { clock.Advance(d) }
}

func TestHealthyLoadAndBurstsWarnOfNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rt, clock, log := watched(Config{})
		tick := time.Duration(rapid.IntRange(0, 25).Draw(t, "tick")) * time.Millisecond
		rt.Every(50*time.Millisecond, Task{Name: "tick", Tier: 1, Run: costing(clock, tick)})
		for _, burst := range rapid.SliceOfN(rapid.IntRange(0, 900), 1, 4).Draw(t, "bursts") {
			for range burst {
				rt.Submit(Task{
					Name: "cell", Tier: Background, Deadline: rt.After(5 * time.Second),
					Run: costing(clock, time.Millisecond),
				})
			}
			simulate(rt, clock, 2*time.Second, nil)
		}
		log.expect(t)
	})
}

func TestGrowingQueueWarnsOnceAndClears(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rt, clock, log := watched(Config{})
		tier := Tier(rapid.IntRange(0, Tiers-1).Draw(t, "tier"))
		cost := time.Duration(rapid.IntRange(5, 20).Draw(t, "cost")) * time.Millisecond
		simulate(rt, clock, 5*time.Second, func() {
			for range 2 {
				rt.Submit(Task{Name: "flood", Tier: tier, Deadline: rt.After(time.Hour), Run: costing(clock, cost)})
			}
		})
		simulate(rt, clock, 5*time.Second, nil)
		log.expect(t,
			fmt.Sprintf("WARN queue_growing %d flood", tier),
			fmt.Sprintf("INFO queue_growing_cleared %d flood", tier))
	})
}

func TestLateTasksWarnEveryHalfMinuteAndClear(t *testing.T) {
	rt, clock, log := watched(Config{Hints: map[string]string{"snapshot": "lower max_players"}})
	simulate(rt, clock, 40*time.Second, func() {
		rt.Submit(Task{Name: "snapshot", Tier: 1, Run: costing(clock, 0)})
		clock.Advance(30 * time.Millisecond)
	})
	simulate(rt, clock, 5*time.Second, nil)
	log.expect(t, "WARN tasks_late 1 snapshot", "WARN tasks_late 1 snapshot", "INFO tasks_late_cleared 1 snapshot")
	if !strings.Contains(log.String(), "lower max_players") {
		t.Errorf("the configured hint is missing:\n%s", log)
	}
}

func TestStarvedTierNamesWhatStarvesIt(t *testing.T) {
	rt, clock, log := watched(Config{})
	rt.Submit(Task{Name: "cell", Tier: Background, Run: costing(clock, 0)})
	simulate(rt, clock, 3*time.Second, func() { rt.Submit(Task{Name: "hog", Run: costing(clock, 5*time.Millisecond)}) })
	log.expect(t, "WARN tasks_late 2 cell")
	if !strings.Contains(log.String(), "hog in tier 0") {
		t.Errorf("the hog is not named:\n%s", log)
	}
}

func TestOnlyATaskThatRunsForASecondHasStalled(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rt, clock, log := watched(Config{})
		millis := rapid.OneOf(rapid.IntRange(0, 990), rapid.IntRange(1520, 9000)).Draw(t, "ms")
		took := time.Duration(millis) * time.Millisecond
		rt.Submit(Task{Name: "stuck", Tier: 1, Run: func(*Turn) { simulate(rt, clock, took, nil) }})
		simulate(rt, clock, took+3*time.Second, nil)
		if took < time.Second {
			log.expect(t)
		} else {
			log.expect(t, "WARN task_stalled 1 stuck", "INFO task_stalled_cleared 1 stuck")
		}
	})
}

func TestStoppedProcessGivesNoBurstAndOneWarning(t *testing.T) {
	rt, clock, log := watched(Config{})
	ticks := 0
	rt.Every(50*time.Millisecond, Task{Name: "tick", Tier: 1, Run: func(*Turn) { ticks++ }})
	rt.Every(time.Second, Task{Name: "save", Tier: Background, Run: costing(clock, 0)})
	simulate(rt, clock, time.Second, nil)
	clock.Advance(time.Minute)
	ticks = 0
	rt.RunAll()
	if ticks != 1 {
		t.Errorf("%d ticks on waking, want 1", ticks)
	}
	simulate(rt, clock, 10*time.Second, nil)
	if ticks != 200 {
		t.Errorf("%d ticks in the ten seconds after, want 200", ticks)
	}
	log.expect(t, "WARN turns_skipped 1 tick")
}

func TestHealthLinesComeAtTheirInterval(t *testing.T) {
	rt, clock, log := watched(Config{HealthEvery: 2 * time.Second})
	simulate(rt, clock, 5*time.Second, nil)
	log.expect(t, slices.Repeat([]string{"INFO health 0", "INFO health 1", "INFO health 2"}, 2)...)
}
