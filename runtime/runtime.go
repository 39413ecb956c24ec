package runtime

import (
	"fmt"
	goruntime "runtime"
	"sync"
	"time"
)

// Runtime is a pool of workers and the tasks that wait for them. Its methods may be called
// from any goroutine, and all but Close from tasks.
type Runtime struct {
	config Config
	watch  stopwatch
	quota  *quota // nil unless background work must rest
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
	guests  []*worker // those among them that wait for a caller of SubmitHere
	pools   [2]pool
	threads []*Lane
	ended   sync.Cond // a closed lane's task has ended
	tallies tallies
	causes  causes
	monitor monitor
	closed  bool
	failure *PanicError
}

// New starts a runtime.
func New(config Config) *Runtime {
	rt := &Runtime{config: config.withDefaults(), watch: startStopwatch(), failed: make(chan struct{})}
	rt.ended.L = &rt.mu
	rt.mu.Lock()
	defer rt.mu.Unlock()
	rt.monitor.start(rt)
	if config.Clock == nil {
		if config.Cores > 0 && config.Cores < float64(goruntime.NumCPU()) {
			rt.quota = newQuota(rt.config.Cores)
		}
		rt.startWorkers(&rt.pools[foreground], rt.config.Foreground)
		rt.startWorkers(&rt.pools[background], rt.config.Background)
	}
	return rt
}

// Submit queues a task. It never blocks and, in a steady state, never allocates; callers
// bound what they submit. It panics if the task has no Run or no such tier.
func (rt *Runtime) Submit(task Task) Handle { return rt.submit(task, 0) }

// SubmitHere is [Runtime.Submit], but if the task is the next to start, it runs on the caller's goroutine
// before SubmitHere returns. That spares waking a worker, which costs more than most urgent tasks do. It
// is for a goroutine that has just read from a socket, and holds no lock. On a [ManualClock] it is Submit.
func (rt *Runtime) SubmitHere(task Task) Handle {
	rt.complete(&task)
	rt.mu.Lock()
	defer rt.mu.Unlock()
	handle := rt.accept(&task, 0)
	if handle.Accepted() && rt.config.Clock == nil {
		rt.runAsGuest(handle.slot)
	}
	rt.dispatch()
	return handle
}

func (rt *Runtime) submit(task Task, period time.Duration) Handle {
	rt.complete(&task)
	rt.mu.Lock()
	defer rt.mu.Unlock()
	handle := rt.accept(&task, period)
	rt.dispatch()
	return handle
}

// complete checks a task, and gives it a deadline if it has none.
func (rt *Runtime) complete(task *Task) {
	if task.Tier >= Tiers || task.Run == nil {
		panic(fmt.Sprintf("runtime: task %q needs a Run function and a tier below %d", task.Name, Tiers))
	}
	if task.Deadline == 0 {
		task.Deadline = max(rt.Now(), task.NotBefore)
	}
}

func (rt *Runtime) accept(task *Task, period time.Duration) Handle {
	if rt.closed || task.Lane != nil && task.Lane.closed {
		return Handle{}
	}
	s := rt.newSlot()
	s.run, s.then, s.cause = task.Run, task.Then, task.Cause
	s.lane, s.deadline, s.period = task.Lane, task.Deadline, period
	s.tally = rt.tallies.find(task.Tier, task.Name)
	rt.enqueue(s, task.NotBefore)
	s.id = s.ticket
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

// unparked returns every task, waiting or running, except those that are parked in a lane.
func (rt *Runtime) unparked() []*slot {
	slots := rt.delayed.slots()
	for tier := range rt.ready {
		slots = append(slots, rt.ready[tier].slots()...)
	}
	for _, w := range rt.workers {
		if w.current != nil {
			slots = append(slots, w.current)
		}
	}
	return slots
}

// cancelAll withdraws every task that match accepts, except those that are parked in a lane.
func (rt *Runtime) cancelAll(match func(*slot) bool) {
	for _, s := range rt.unparked() {
		if match(s) {
			rt.cancel(s)
		}
	}
}

// Failed is closed when a task panics. That task's lane is closed too, as its state may be
// broken; everything else goes on, so that the program can save and stop.
func (rt *Runtime) Failed() <-chan struct{} { return rt.failed }
