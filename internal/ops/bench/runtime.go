package bench

import (
	"context"
	"io"
	"math/rand/v2"
	goruntime "runtime"
	"strconv"
	"sync"
	"time"

	"terrace.example/terrace/internal/ops/measure"
	"terrace.example/terrace/runtime"
)

// RuntimeResult is the cost of a task beside that of a go statement.
type RuntimeResult struct {
	Depths []RuntimeRow `json:"depths"`
}

// RuntimeRow is one depth of queue. Costs are nanoseconds to submit and run one.
type RuntimeRow struct {
	Queued int `json:"queued"`
	// Task has deadlines in order of submission, as most work has; Shuffled has them at random.
	Task     float64 `json:"task_ns"`
	Shuffled float64 `json:"task_shuffled_ns"`
	Go       float64 `json:"go_ns"`
	// Ratio is Task over Go.
	Ratio  float64 `json:"ratio"`
	Allocs float64 `json:"allocs_per_task"`
}

// Runtime runs the benchmark. It uses one thread, so that all are queued before the first runs.
func Runtime(ctx context.Context, rounds int) (*RuntimeResult, error) {
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(1))
	result := new(RuntimeResult)
	for _, queued := range []int{1000, 1_000_000} {
		row, err := atDepth(ctx, rounds, queued)
		if err != nil {
			return nil, err
		}
		result.Depths = append(result.Depths, row)
	}
	return result, nil
}

func atDepth(ctx context.Context, rounds, queued int) (RuntimeRow, error) {
	rt := runtime.New(runtime.Config{Foreground: 1, Background: 1})
	defer func() { _ = rt.Close() }()
	var all sync.WaitGroup
	held, release := make(chan struct{}), make(chan struct{})
	hold := runtime.Task{Name: "hold", Tier: runtime.Background, Run: func(*runtime.Turn) {
		held <- struct{}{}
		<-release
	}}
	task := runtime.Task{Name: "task", Tier: runtime.Background, Run: func(*runtime.Turn) { all.Done() }}
	submit := func(deadline func() runtime.Time) func() {
		return func() {
			rt.Submit(hold)
			<-held
			for range queued {
				task.Deadline = deadline()
				rt.Submit(task)
			}
			release <- struct{}{}
		}
	}
	done := all.Done
	cases := []func(){
		submit(func() runtime.Time { return 0 }),
		submit(func() runtime.Time { return runtime.Time(rand.Uint32()) + 1 }),
		func() {
			for range queued {
				go done()
			}
		},
	}
	batches := max(200_000/queued, 1)
	var times [3][]float64
	var allocs uint64
	// The first round only grows the queues and the free lists.
	err := interleave(ctx, "queued "+strconv.Itoa(queued), rounds+1, len(cases), func(i int) error {
		goruntime.GC()
		before, start := mallocs(), time.Now()
		for range batches {
			all.Add(queued)
			cases[i]()
			all.Wait()
		}
		times[i] = append(times[i], float64(time.Since(start))/float64(batches*queued))
		if i < 2 && len(times[i]) > 1 {
			allocs += mallocs() - before
		}
		return nil
	})
	if err != nil {
		return RuntimeRow{}, err
	}
	row := RuntimeRow{
		Queued:   queued,
		Task:     measure.Median(times[0][1:]),
		Shuffled: measure.Median(times[1][1:]),
		Go:       measure.Median(times[2][1:]),
	}
	row.Ratio = measure.Round(row.Task / row.Go)
	row.Allocs = float64(allocs*1000/uint64(2*rounds*batches*queued)) / 1000
	return row, nil
}

func mallocs() uint64 {
	var stats goruntime.MemStats
	goruntime.ReadMemStats(&stats)
	return stats.Mallocs
}

// Describe prints the result for people.
func (r *RuntimeResult) Describe(w io.Writer) {
	var rows []row
	for _, d := range r.Depths {
		rows = append(rows, row{strconv.Itoa(d.Queued), []float64{d.Task, d.Shuffled, d.Go, d.Ratio, d.Allocs}})
	}
	table(w, "Nanoseconds to submit and run one, on one thread",
		"queued|task|task, random deadlines|go statement|task / go|allocations a task", rows)
}
