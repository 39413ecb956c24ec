package bench

import (
	"context"
	"fmt"
	"io"
	goruntime "runtime"
	"time"

	"github.com/panjf2000/ants/v2"

	"terrace.example/terrace/internal/ops/measure"
	"terrace.example/terrace/runtime"
)

// LatencyResult compares ways of running the same input and the same terrain.
type LatencyResult struct {
	Threads int          `json:"threads"`
	Designs []LatencyRow `json:"designs"`
	// Advantage is the better rival's p99 over ours.
	Advantage float64 `json:"advantage"`
	// ThroughputKept is our cells a second with input, over those of plain goroutines with no input
	// and no yielding, just before. It is the median of the rounds.
	ThroughputKept float64 `json:"throughput_kept"`
}

// LatencyRow is one design.
type LatencyRow struct {
	Name      string  `json:"name"`
	InputP50  float64 `json:"input_p50_ms"`
	InputP99  float64 `json:"input_p99_ms"`
	CellsPerS float64 `json:"cells_per_s"`
}

// onRuntime runs input in tier 0 on a lane, and terrain in the given tier.
func onRuntime(tier runtime.Tier) design {
	rt := runtime.New(runtime.Config{})
	lane := rt.NewLane()
	return design{
		input: func(job func()) {
			rt.Submit(runtime.Task{Name: "input", Lane: lane, Run: func(*runtime.Turn) { job() }})
		},
		cell: func(job func(func())) {
			rt.Submit(runtime.Task{Name: "cell", Tier: tier, Run: func(turn *runtime.Turn) {
				job(func() { turn.Checkpoint() })
			}})
		},
		close: func() { _ = rt.Close() },
	}
}

// untiered runs both kinds of job alike.
func untiered(run func(job func()), stop func()) design {
	return design{run, func(job func(func())) { run(func() { job(func() {}) }) }, stop}
}

func onAnts(threads int) design {
	pool, _ := ants.NewPool(threads) // it fails only for bad options
	return untiered(func(job func()) { _ = pool.Submit(job) }, func() { _ = pool.ReleaseTimeout(time.Second) })
}

func onGoroutines() design { return untiered(func(job func()) { go job() }, func() {}) }

// Latency runs the comparison.
func Latency(ctx context.Context, rounds int) (*LatencyResult, error) {
	result := &LatencyResult{Threads: runtime.Config{}.Procs()}
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(result.Threads))
	designs := []func() design{
		onGoroutines,
		func() design { return onRuntime(runtime.Background) },
		func() design { return onAnts(result.Threads) },
		onGoroutines,
	}
	runs := make([]loaded, len(designs))
	// The first has no input: it is what terrain alone can do.
	round := func(i int) error { return runs[i].round(ctx, designs[i](), i > 0) }
	if err := interleave(ctx, "latency", rounds, len(designs), round); err != nil {
		return nil, err
	}
	for i, name := range []string{"terrace", "ants", "goroutines"} {
		run := &runs[i+1]
		p50 := measure.Percentile(run.trips, 0.5)
		result.Designs = append(result.Designs, LatencyRow{name, p50, run.p99(), run.cellsPerS()})
	}
	kept := runs[1].rates
	for round, alone := range runs[0].rates {
		kept[round] /= alone
	}
	result.Advantage = measure.Round(min(runs[2].p99(), runs[3].p99()) / runs[1].p99())
	result.ThroughputKept = measure.Median(kept)
	return result, nil
}

// Describe prints the result for people.
func (r *LatencyResult) Describe(w io.Writer) {
	var rows []row
	for _, d := range r.Designs {
		rows = append(rows, row{d.Name, []float64{d.InputP50, d.InputP99, d.CellsPerS}})
	}
	title := fmt.Sprintf("Input round trips while terrain fills %d threads", r.Threads)
	table(w, title, "design|p50 ms|p99 ms|cells/s", rows)
	_, _ = fmt.Fprintf(w, "The better rival's p99 is %g times ours. Terrain keeps %.0f%% of what it does alone.\n",
		r.Advantage, 100*r.ThroughputKept)
}
