package runtime

import (
	"cmp"
	"fmt"
	"log/slog"
	goruntime "runtime"
	"sync"
	"time"
)

// Config sets up a runtime. Its zero value works.
type Config struct {
	// Foreground is the number of workers kept for tiers 0 and 1. The default is half the
	// cores, and at least two.
	Foreground int
	// Background is the number of workers for tier 2. The default is one for each core, or one
	// fewer on systems where a checkpoint cannot yield.
	Background int
	// Logger receives warnings and health lines. The default discards them.
	Logger *slog.Logger
	// HealthEvery is the interval between health lines. Zero prints none.
	HealthEvery time.Duration
	// Hints gives advice by task name, for warnings that blame that task.
	Hints map[string]string
	// Clock, if set, replaces real time. No worker starts: call [Runtime.RunOne].
	Clock *ManualClock
}

func (c Config) withDefaults() Config {
	cores := goruntime.NumCPU()
	c.Foreground = cmp.Or(max(c.Foreground, 0), max(2, cores/2))
	if !canYield {
		cores = max(1, cores-1)
	}
	c.Background = cmp.Or(max(c.Background, 0), cores)
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	return c
}

// Procs is the GOMAXPROCS that this configuration needs. With fewer, a woken foreground
// worker and the network poller wait for Go's scheduler to preempt background work.
func (c Config) Procs() int {
	c = c.withDefaults()
	return c.Foreground + c.Background
}

// Runtime is a pool of workers and the tasks that wait for them. Its methods may be called
// from any goroutine, and all but Close from tasks.
type Runtime struct {
	config Config
	epoch  time.Time
	failed chan struct{}
	joined sync.WaitGroup

	mu      sync.Mutex
	ready   [Tiers]queue
	delayed queue
	timer   *time.Timer
	timerAt Time // when timer fires; zero if it is not set
	tickets uint64
	free    *slot
	live    int // slots in use
	workers []*worker
	pools   [2]pool
	threads []*Lane
	ended   sync.Cond // a closed lane's task has ended
	tallies tallies
	monitor monitor
	closed  bool
	failure *PanicError
}

// New starts a runtime.
func New(config Config) *Runtime {
	rt := &Runtime{config: config.withDefaults(), epoch: time.Now(), failed: make(chan struct{})}
	rt.ended.L = &rt.mu
	rt.mu.Lock()
	defer rt.mu.Unlock()
	rt.monitor.start(rt)
	if config.Clock == nil {
		rt.startWorkers(&rt.pools[foreground], rt.config.Foreground)
		rt.startWorkers(&rt.pools[background], rt.config.Background)
	}
	return rt
}

// Submit queues a task. It never blocks and, in a steady state, never allocates; callers
// bound what they submit. It panics if the task has no Run or no such tier.
func (rt *Runtime) Submit(task Task) Handle { return rt.submit(task, 0) }

func (rt *Runtime) submit(task Task, period time.Duration) Handle {
	if task.Tier >= Tiers || task.Run == nil {
		panic(fmt.Sprintf("runtime: task %q needs a Run function and a tier below %d", task.Name, Tiers))
	}
	if task.Deadline == 0 {
		task.Deadline = max(rt.Now(), task.NotBefore)
	}
	rt.mu.Lock()
	defer rt.mu.Unlock()
	if rt.closed || task.Lane != nil && task.Lane.closed {
		return Handle{}
	}
	s := rt.newSlot()
	s.run, s.lane, s.deadline, s.period = task.Run, task.Lane, task.Deadline, period
	s.tally = rt.tallies.find(task.Tier, task.Name)
	rt.enqueue(s, task.NotBefore)
	s.id = s.ticket
	rt.dispatch()
	return Handle{rt, s, s.id}
}

func (rt *Runtime) enqueue(s *slot, notBefore Time) {
	rt.tickets++
	s.ticket = rt.tickets
	if notBefore != 0 && notBefore > rt.Now() {
		rt.delayed.push(notBefore, s)
		rt.setTimer()
		return
	}
	rt.makeReady(s)
}

func (rt *Runtime) makeReady(s *slot) {
	s.tally.queued++
	rt.ready[s.tally.tier].push(s.deadline, s)
}

// release makes ready every delayed task whose earliest start has come.
func (rt *Runtime) release(now Time) {
	for e := rt.delayed.first(); e != nil && e.at <= now; e = rt.delayed.first() {
		rt.makeReady(rt.delayed.take(e))
	}
}

func (rt *Runtime) setTimer() {
	e := rt.delayed.first()
	if e == nil || rt.config.Clock != nil || rt.timerAt != 0 && rt.timerAt <= e.at {
		return
	}
	rt.timerAt = e.at
	if wait := e.at.Sub(rt.Now()); rt.timer == nil {
		rt.timer = time.AfterFunc(wait, rt.timerFired)
	} else {
		rt.timer.Reset(wait)
	}
}

func (rt *Runtime) timerFired() {
	rt.mu.Lock()
	defer rt.mu.Unlock()
	rt.timerAt = 0
	rt.release(rt.Now())
	rt.setTimer()
	rt.dispatch()
}

// cancel withdraws a slot, and reports whether it had not started.
func (rt *Runtime) cancel(s *slot) bool {
	if s.runner != nil {
		s.runner.turn.cancelled.Store(true)
		return false
	}
	if s.queue != &rt.delayed {
		s.tally.queued--
	}
	s.queue.remove(s)
	if s.lane != nil && !s.lane.busy {
		s.lane.unpark()
	}
	rt.freeSlot(s)
	return true
}

// cancelAll withdraws every task that match accepts, except those that are parked in a lane.
func (rt *Runtime) cancelAll(match func(*slot) bool) {
	slots := rt.delayed.slots()
	for tier := range rt.ready {
		slots = append(slots, rt.ready[tier].slots()...)
	}
	for _, w := range rt.workers {
		if w.current != nil {
			slots = append(slots, w.current)
		}
	}
	for _, s := range slots {
		if match(s) {
			rt.cancel(s)
		}
	}
}

// Failed is closed when a task panics. That task's lane is closed too, as its state may be
// broken; everything else goes on, so that the program can save and stop.
func (rt *Runtime) Failed() <-chan struct{} { return rt.failed }

// Close stops taking tasks, ends the loops, and closes the thread lanes. Every other task
// that was accepted still runs, once, without waiting for its earliest start. Close returns
// when all have ended, with the first panic as a [*PanicError] if there was one.
func (rt *Runtime) Close() error {
	rt.mu.Lock()
	rt.closed = true
	for len(rt.threads) > 0 {
		rt.threads[0].close()
	}
	rt.cancelAll(func(s *slot) bool { return s.period != 0 })
	rt.release(1<<63 - 1)
	if rt.timer != nil {
		rt.timer.Stop()
	}
	rt.monitor.stop()
	rt.dispatch()
	rt.mu.Unlock()
	if rt.config.Clock != nil {
		rt.RunAll()
	}
	rt.joined.Wait()
	rt.mu.Lock()
	defer rt.mu.Unlock()
	if rt.failure != nil {
		return rt.failure
	}
	return nil
}
