package bench

import (
	"context"
	"fmt"
	"io"
	goruntime "runtime"

	"terrace.example/terrace/internal/ops/measure"
	"terrace.example/terrace/runtime"
)

// LatencyResult compares ways of running the same input and the same terrain.
type LatencyResult struct {
	Threads int          `json:"threads"`
	Designs []LatencyRow `json:"designs"`
	// BestRival is the design with the lowest p99 but ours, and Advantage is its p99 over ours.
	BestRival string  `json:"best_rival"`
	Advantage float64 `json:"advantage"`
	// ThroughputKept is our cells a second with input, over those of plain goroutines with no input
	// and no yielding, just before. It is the median of the rounds.
	ThroughputKept float64 `json:"throughput_kept"`
	// ThroughputToRival is the same, over the best rival's.
	ThroughputToRival float64 `json:"throughput_to_best_rival"`
}

// LatencyRow is one design.
type LatencyRow struct {
	Name      string  `json:"name"`
	InputP50  float64 `json:"input_p50_ms"`
	InputP99  float64 `json:"input_p99_ms"`
	CellsPerS float64 `json:"cells_per_s"`
}

// Latency runs the comparison.
func Latency(ctx context.Context, rounds int) (*LatencyResult, error) {
	result := &LatencyResult{Threads: runtime.Config{}.Procs()}
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(result.Threads))
	designs := []struct {
		name  string
		start func() design
	}{
		{"", onGoroutines}, // it has no input, and is what terrain alone can do
		{"terrace", func() design { return onRuntime(runtime.Background) }},
		{"ants", func() design { return onAnts(result.Threads) }},
		{"goroutines", onGoroutines},
		{"pool", func() design { return onPool(cores()) }},
		{"tuned_pool", func() design { return onPool(result.Threads) }},
	}
	runs := make([]loaded, len(designs))
	round := func(i int) error { return runs[i].round(ctx, designs[i].start(), hills(newest), i > 0) }
	if err := interleave(ctx, "latency", rounds, len(designs), round); err != nil {
		return nil, err
	}
	alone, ours, best := &runs[0], &runs[1], 2
	for i := 1; i < len(runs); i++ {
		run := &runs[i]
		p50 := measure.Percentile(run.trips, 0.5)
		result.Designs = append(result.Designs, LatencyRow{designs[i].name, p50, run.p99(), run.cellsPerS()})
		if i > best && run.p99() < runs[best].p99() {
			best = i
		}
	}
	result.BestRival = designs[best].name
	result.Advantage = measure.Round(runs[best].p99() / ours.p99())
	result.ThroughputKept, result.ThroughputToRival = ours.ratioTo(alone), ours.ratioTo(&runs[best])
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
	_, _ = fmt.Fprintf(w, "The best rival, %s, has a p99 of %g times ours.\n", r.BestRival, r.Advantage)
	_, _ = fmt.Fprintf(w, "Our terrain is %.0f%% as fast as that rival's, and %.0f%% as fast as with no input.\n",
		100*r.ThroughputToRival, 100*r.ThroughputKept)
}
