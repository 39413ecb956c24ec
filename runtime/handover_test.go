package runtime

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func closeAtEnd(t *testing.T, rt *Runtime) {
	t.Cleanup(func() {
		if err := rt.Close(); err != nil {
			t.Error(err)
		}
	})
}

// hold occupies a lane, or a worker if that is nil, until the function that it returns is called.
func hold(rt *Runtime, tier Tier, lane *Lane) (release func()) {
	running, released := make(chan struct{}), make(chan struct{})
	rt.Submit(Task{Name: "hold", Tier: tier, Lane: lane, Run: func(*Turn) {
		close(running)
		<-released
	}})
	<-running
	return func() { close(released) }
}

func TestSubmitHereRunsOnTheCallerOnlyWhatIsNextAndUrgent(t *testing.T) {
	rt := New(Config{Foreground: 1, Background: 1})
	closeAtEnd(t, rt)
	lane := rt.NewLane()
	ranHere := func(task Task) bool {
		var ran atomic.Bool
		task.Name, task.Run = "task", func(*Turn) { ran.Store(true) }
		rt.SubmitHere(task)
		return ran.Load()
	}
	defer hold(rt, Background, nil)()
	defer hold(rt, 1, lane)()
	if !ranHere(Task{}) {
		t.Error("an urgent task waited for a worker")
	}
	if ranHere(Task{Lane: lane}) || ranHere(Task{Tier: Background}) || ranHere(Task{NotBefore: rt.After(time.Hour)}) {
		t.Error("a task ran on a busy lane, in the background's place, or too early")
	}
	rt.Submit(Task{Name: "earlier", Deadline: 1, Run: func(*Turn) {}})
	if ranHere(Task{}) {
		t.Error("a task overtook an earlier one")
	}
}

func TestLaneStaysExclusiveAmongWorkersAndCallers(t *testing.T) {
	rt := New(Config{})
	lane, count := rt.NewLane(), 0
	var after atomic.Int64
	task := Task{Name: "count", Lane: lane, Run: func(*Turn) { count++ }, Then: func() { after.Add(1) }}
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			for range 2000 {
				rt.SubmitHere(task)
			}
		})
	}
	callers.Wait()
	if err := rt.Close(); err != nil || count != 8000 || after.Load() != 8000 {
		t.Errorf("%d ran, and %d were followed up: %v", count, after.Load(), err)
	}
}

func TestLaneIsFreeWhileATasksThenRuns(t *testing.T) {
	rt := New(Config{Clock: new(ManualClock)})
	lane := rt.NewLane()
	var order []string
	note := func(text string) func(*Turn) { return func(*Turn) { order = append(order, text) } }
	rt.Submit(Task{Name: "first", Lane: lane, Run: note("first"), Then: func() {
		rt.RunOne()
		order = append(order, "then")
	}})
	rt.Submit(Task{Name: "second", Lane: lane, Run: note("second")})
	rt.RunOne()
	if !slices.Equal(order, []string{"first", "second", "then"}) {
		t.Errorf("the order was %v", order)
	}
}

func TestTaskRunsAgainAfterMoreUrgentOnesUntilItIsCancelled(t *testing.T) {
	rt := New(Config{Clock: new(ManualClock)})
	order := ""
	handle := rt.Submit(Task{Name: "slice", Tier: 1, Run: func(turn *Turn) {
		order += "s"
		rt.Submit(Task{Name: "input", Run: func(*Turn) { order += "i" }})
		turn.Again()
	}})
	for range 4 {
		rt.RunOne()
	}
	handle.Cancel()
	rt.RunAll()
	if order != "sisi" {
		t.Errorf("the order was %s", order)
	}
}

func TestCloseAbandonsTheBacklogWhenItsContextEnds(t *testing.T) {
	rt := New(Config{Background: 1})
	lane := rt.NewLane()
	ctx, cancel := context.WithCancel(t.Context())
	started := make(chan struct{})
	rt.Submit(Task{Name: "long", Tier: Background, Lane: lane, Run: func(turn *Turn) {
		close(started)
		for turn.Checkpoint() {
		}
	}})
	<-started
	for _, task := range []Task{{Tier: Background}, {Lane: lane}, {Lane: lane, NotBefore: rt.After(time.Hour)}} {
		task.Name, task.Run = "backlog", func(*Turn) { t.Error("a task of the backlog ran") }
		rt.Submit(task)
		rt.Submit(task)
	}
	go cancel()
	if err := rt.CloseContext(ctx); err != nil {
		t.Error(err)
	}
}

func TestCloseOnAManualClockStopsAtTheTaskThatEndsItsContext(t *testing.T) {
	rt := New(Config{Clock: new(ManualClock)})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ran := 0
	for range 5 {
		rt.Submit(Task{Name: "task", Run: func(*Turn) {
			ran++
			if ran == 2 {
				cancel()
			}
		}})
	}
	if err := rt.CloseContext(ctx); err != nil || ran != 2 {
		t.Errorf("%d ran: %v", ran, err)
	}
}

func TestWorkersAreSizedByTheCoresThatAreAllowed(t *testing.T) {
	if c := (Config{Cores: 0.5}).withDefaults(); c.Background != 1 || c.Foreground != 2 {
		t.Errorf("half a core gives %+v", c)
	}
	if plenty, all := (Config{Cores: 1e6}).withDefaults(), (Config{}).withDefaults(); plenty.Cores < all.Cores ||
		plenty.Cores == 1e6 {
		t.Errorf("a million cores are taken for %g, of %g", plenty.Cores, all.Cores)
	}
}

func TestBackgroundWorkRestsEnoughToStayUnderAQuotaInEveryPeriod(t *testing.T) {
	const period, piece = 100 * time.Millisecond, 200 * time.Microsecond
	for _, cores := range []float64{0.25, 0.5, 1} {
		var used time.Duration
		q := &quota{cores: cores, used: func() time.Duration { return used }}
		now := Time(time.Hour) // a long idle time earns nothing
		for range 20 {
			before := used
			for end := now.Add(period); now < end; {
				used += piece
				now = now.Add(piece)
				now = now.Add(q.rest(now))
			}
			if share := float64(used-before) / float64(period) / cores; share > 1 || share < 0.75 {
				t.Fatalf("with %g cores it took %.2f of its quota", cores, share)
			}
		}
	}
}

func TestWarningNamesTheTierAndTheCause(t *testing.T) {
	config := Config{TierNames: [Tiers]string{2: "terrain"}, Hints: map[string]string{"": "fly more slowly"}}
	rt, clock, log := watched(config)
	simulate(rt, clock, 5*time.Second, func() {
		for _, cause := range []string{"ada", "bob", "ada"} {
			rt.Submit(Task{Name: "cell", Tier: Background, Cause: cause, Run: costing(clock, 5*time.Millisecond)})
		}
	})
	for _, want := range []string{`"tier":2,"tier_name":"terrain"`, `"cause":"ada","cause_percent":6`, "slowly"} {
		if !strings.Contains(log.String(), want) {
			t.Errorf("the log lacks %s:\n%s", want, log)
		}
	}
}
