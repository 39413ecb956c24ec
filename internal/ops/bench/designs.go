package bench

import (
	"math"
	goruntime "runtime"
	"sync"
	"time"

	"github.com/panjf2000/ants/v2"

	"terrace.example/terrace/runtime"
)

// design is a way of running a server's work.
type design struct {
	// input is called by the goroutine that reads the socket.
	input func(job func())
	// cell runs a job that calls checkpoint now and then.
	cell  func(job func(checkpoint func()))
	close func()
}

// onRuntime runs input in tier 0 on a lane, as the server does, and terrain in the given tier.
func onRuntime(tier runtime.Tier) design {
	rt := runtime.New(runtime.Config{})
	lane := rt.NewLane()
	return design{
		input: func(job func()) {
			rt.SubmitHere(runtime.Task{Name: "input", Lane: lane, Run: func(*runtime.Turn) {}, Then: job})
		},
		cell: func(job func(func())) {
			rt.Submit(runtime.Task{Name: "cell", Tier: tier, Run: func(turn *runtime.Turn) {
				job(func() { turn.Checkpoint() })
			}})
		},
		close: func() { _ = rt.Close() },
	}
}

// onPool is what a good Go programmer would write: a worker for each core takes terrain from a channel, and
// input has its own goroutine, which is the one that reads it. It sets GOMAXPROCS to procs meanwhile.
func onPool(procs int) design {
	before := goruntime.GOMAXPROCS(procs)
	jobs := make(chan func(func()), explorers*explorerWindow)
	var workers sync.WaitGroup
	for range cores() {
		workers.Go(func() {
			for job := range jobs {
				job(func() {})
			}
		})
	}
	return design{
		input: func(job func()) { job() },
		cell:  func(job func(func())) { jobs <- job },
		close: func() {
			close(jobs)
			workers.Wait()
			goruntime.GOMAXPROCS(before)
		},
	}
}

// cores returns how many the runtime is sized for.
func cores() int {
	rt := runtime.New(runtime.Config{Clock: new(runtime.ManualClock)})
	defer func() { _ = rt.Close() }()
	return int(math.Ceil(rt.Cores()))
}

// untiered runs both kinds of job alike, so input queues behind terrain.
func untiered(run func(job func()), stop func()) design {
	return design{run, func(job func(func())) { run(func() { job(func() {}) }) }, stop}
}

func onAnts(threads int) design {
	pool, _ := ants.NewPool(threads) // it fails only for bad options
	return untiered(func(job func()) { _ = pool.Submit(job) }, func() { _ = pool.ReleaseTimeout(time.Second) })
}

func onGoroutines() design { return untiered(func(job func()) { go job() }, func() {}) }
