package runtime

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// modelTask is what the brute-force model knows of a task.
type modelTask struct {
	Task
	handle Handle
	runs   int
}

// TestNextTaskIsByTierThenDeadlineAmongFreeLanes holds every start against a linear search.
// Tasks call RunOne themselves, which stands for other workers running beside them.
func TestNextTaskIsByTierThenDeadlineAmongFreeLanes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var clock ManualClock
		rt := New(Config{Clock: &clock})
		lanes := []*Lane{nil, rt.NewLane(), rt.NewLane()}
		busy := map[*Lane]bool{}
		var waiting, all []*modelTask
		var cancelled = map[*modelTask]bool{}
		var started *modelTask
		closing := false
		expected := func() (best *modelTask) {
			for _, m := range waiting {
				if m.NotBefore <= rt.Now() && !busy[m.Lane] &&
					(best == nil || m.Tier < best.Tier || m.Tier == best.Tier && m.Deadline < best.Deadline) {
					best = m
				}
			}
			return best
		}
		forget := func(m *modelTask) { waiting = slices.DeleteFunc(waiting, func(o *modelTask) bool { return o == m }) }
		var act func(depth int)
		act = func(depth int) {
			switch action := rapid.IntRange(0, 9).Draw(t, "action"); {
			case action < 5:
				m := &modelTask{Task: Task{
					Name: "task", Tier: Tier(rapid.IntRange(0, Tiers-1).Draw(t, "tier")),
					Lane:      rapid.SampledFrom(lanes).Draw(t, "lane"),
					Deadline:  rt.Now() + Time(rapid.IntRange(1, 6).Draw(t, "deadline")),
					NotBefore: rt.Now() + Time(rapid.IntRange(0, 2).Draw(t, "start")),
				}}
				m.Run = func(*Turn) {
					m.runs++
					forget(m)
					busy[m.Lane] = m.Lane != nil
					for i := 0; i < 3 && depth < 2 && !closing; i++ {
						act(depth + 1)
					}
					busy[m.Lane], started = false, m
				}
				m.handle = rt.Submit(m.Task)
				waiting, all = append(waiting, m), append(all, m)
			case action < 8:
				want := expected()
				started = nil
				if rt.RunOne() != (want != nil) || started != want {
					t.Fatalf("started %+v, want %+v", started, want)
				}
			case action == 8 && len(all) > 0:
				m := rapid.SampledFrom(all).Draw(t, "victim")
				if got, want := m.handle.Cancel(), slices.Contains(waiting, m); got != want {
					t.Fatalf("Cancel() = %v, want %v", got, want)
				} else if want {
					cancelled[m] = true
					forget(m)
				}
			default:
				clock.Advance(1)
			}
		}
		for range 100 {
			act(0)
		}
		closing = true
		if err := rt.Close(); err != nil {
			t.Fatal(err)
		}
		for _, m := range all {
			if m.runs > 1 || (m.runs == 0) != cancelled[m] {
				t.Fatalf("a task ran %d times; cancelled: %v", m.runs, cancelled[m])
			}
		}
	})
}

func TestLoopKeepsItsRateEarlyOrLate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var clock ManualClock
		rt := New(Config{Clock: &clock})
		period := time.Duration(rapid.IntRange(1, 200).Draw(t, "period")) * time.Millisecond
		turns := 0
		rt.Every(period, Task{Name: "loop", Run: func(*Turn) { turns++ }})
		for _, wait := range rapid.SliceOf(rapid.IntRange(0, 450)).Draw(t, "waits") {
			clock.Advance(time.Duration(wait) * time.Millisecond)
			rt.RunAll()
			if want := int(rt.Now().Sub(0)/period) + 1; turns != want {
				t.Fatalf("%d turns at %v, want %d", turns, rt.Now().Sub(0), want)
			}
		}
	})
}

func TestCancelledLoopEnds(t *testing.T) {
	var clock ManualClock
	rt := New(Config{Clock: &clock})
	turns := 0
	var loop Handle
	loop = rt.Every(time.Millisecond, Task{Name: "loop", Run: func(*Turn) {
		turns++
		if turns == 3 {
			loop.Cancel()
		}
	}})
	clock.Advance(20 * time.Millisecond)
	rt.RunAll()
	if turns != 3 {
		t.Fatalf("%d turns, want 3", turns)
	}
}

func TestRealWorkersRunEachAcceptedTaskOnceThroughShutdown(t *testing.T) {
	for range 20 {
		rt := New(Config{})
		lane, inLane := rt.NewLane(), 0
		var accepted, acceptedInLane, ran atomic.Int64
		var submitters sync.WaitGroup
		rt.Every(time.Microsecond, Task{Name: "loop", Tier: Background, Lane: lane, Run: func(*Turn) {}})
		for tier := range Tier(Tiers) {
			submitters.Go(func() {
				for i := range 500 {
					start := rt.After(time.Duration(i%2) * time.Hour)
					task := Task{Name: "free", Tier: tier, NotBefore: start, Run: func(*Turn) { ran.Add(1) }}
					if rt.Submit(task).Accepted() {
						accepted.Add(1)
					}
					if rt.Submit(Task{Name: "lane", Tier: tier, Lane: lane, Run: func(*Turn) { inLane++ }}).Accepted() {
						acceptedInLane.Add(1)
					}
				}
			})
		}
		for accepted.Load() < 500 {
			yield()
		}
		err := rt.Close()
		submitters.Wait()
		if err != nil || ran.Load() != accepted.Load() || int64(inLane) != acceptedInLane.Load() {
			t.Fatalf("ran %d of %d, and %d of %d on the lane: %v",
				ran.Load(), accepted.Load(), inLane, acceptedInLane.Load(), err)
		}
	}
}

func TestUrgentWorkRunsWhileBackgroundWorkersAreFull(t *testing.T) {
	rt := New(Config{Foreground: 1, Background: 1})
	release, running := make(chan struct{}), make(chan struct{}, 2)
	for range 2 {
		rt.Submit(Task{Name: "bulk", Tier: Background, Run: func(*Turn) { running <- struct{}{}; <-release }})
	}
	<-running
	overtook := make(chan int)
	rt.Submit(Task{Name: "input", NotBefore: rt.After(time.Millisecond), Run: func(*Turn) { overtook <- len(running) }})
	if <-overtook != 0 {
		t.Error("a foreground worker took background work")
	}
	close(release)
	if err := rt.Close(); err != nil {
		t.Fatal(err)
	}
}

func TestThreadLaneRunsOnlyInServeAndHoldsNobodyUp(t *testing.T) {
	rt := New(Config{})
	lane, served := rt.NewThreadLane(), false
	rt.Submit(Task{Name: "frame", Lane: lane, Run: func(*Turn) { served = true; lane.Close() }})
	bulk := make(chan struct{})
	rt.Submit(Task{Name: "bulk", Tier: Background, Run: func(*Turn) { close(bulk) }})
	<-bulk
	if served {
		t.Fatal("the pool ran a thread lane's task")
	}
	lane.Serve()
	if err := rt.Close(); err != nil || !served {
		t.Fatalf("served = %v, %v", served, err)
	}
}

func TestPanicIsNamedAndClosesOnlyItsLane(t *testing.T) {
	rt, _, log := watched(Config{})
	lane := rt.NewLane()
	var ran []string
	rt.Submit(Task{Name: "tick", Lane: lane, Run: func(*Turn) { panic("broken") }})
	rt.Submit(Task{Name: "next", Lane: lane, Run: func(*Turn) { ran = append(ran, "next") }})
	rt.Submit(Task{Name: "save", Run: func(*Turn) { ran = append(ran, "save") }})
	rt.RunAll()
	<-rt.Failed()
	var failure *PanicError
	if !errors.As(rt.Close(), &failure) || failure.Task != "tick" || !slices.Equal(ran, []string{"save"}) {
		t.Fatalf("failure %v, ran %v", failure, ran)
	}
	log.expect(t, "ERROR task_panicked 0 tick")
}

func TestCancelledTasksTakeNoMemory(t *testing.T) {
	rt := New(Config{Clock: &ManualClock{}})
	rt.Submit(Task{Name: "stays", Deadline: 1, Run: func(*Turn) {}})
	for i := range Time(10_000) {
		rt.Submit(Task{Name: "goes", Deadline: 2 + i*7919%1000, Run: func(*Turn) {}}).Cancel()
	}
	if q := &rt.ready[0]; len(q.heap)+len(q.run) > 100 || rt.Stats().Tiers[0].Queued != 1 {
		t.Fatalf("%d entries for one task", len(q.heap)+len(q.run))
	}
}

func TestPercentileIsWithinAnEighth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := time.Duration(rapid.Int64Range(0, 3_600_000_000).Draw(t, "micros")) * time.Microsecond
		var h histogram
		for range 98 {
			h.add(-time.Second)
		}
		h.add(d)
		h.add(d)
		if got := h.p99(); got < d || got > d+d/8 {
			t.Fatalf("p99 = %v, want %v", got, d)
		}
	})
}
