package runtime

import (
	"fmt"
	"runtime/debug"
	"slices"
)

const (
	foreground = iota
	background
)

// pool is a set of workers that take the same kinds of task.
type pool struct {
	idle   []*worker
	waking bool // one has been woken and has not yet looked for a task
}

func (p *pool) wakeOne() {
	if last := len(p.idle) - 1; last >= 0 && !p.waking {
		p.idle[last].wake <- struct{}{}
		p.idle = p.idle[:last]
		p.waking = true
	}
}

type worker struct {
	rt      *Runtime
	pool    *pool // nil for a guest, and for RunOne, which takes anything
	only    *slot // the one task that a guest may run
	wake    chan struct{}
	turn    Turn
	current *slot
	held    *Lane // the current task's, until it is freed
	started Time
}

func (rt *Runtime) newWorker(p *pool) *worker {
	w := &worker{rt: rt, pool: p, wake: make(chan struct{}, 1), turn: Turn{rt: rt}}
	rt.workers = append(rt.workers, w)
	return w
}

func (rt *Runtime) dropWorker(w *worker) {
	rt.workers = slices.DeleteFunc(rt.workers, func(o *worker) bool { return o == w })
}

func (rt *Runtime) startWorkers(p *pool, count int) {
	for range count {
		w := rt.newWorker(p)
		rt.joined.Go(func() {
			rt.mu.Lock()
			defer rt.mu.Unlock()
			w.work(rt.drained)
		})
	}
}

func (rt *Runtime) drained() bool { return rt.closed && rt.live == 0 }

// front returns the one task that may start next, or nil.
func (rt *Runtime) front() *entry {
	for tier := range rt.ready {
		q := &rt.ready[tier]
		for e := q.first(); e != nil; e = q.first() {
			lane := e.slot.lane
			if lane == nil || !lane.busy {
				return e
			}
			s := q.take(e)
			lane.parked[tier].push(s.deadline, s)
		}
	}
	return nil
}

// poolFor returns the workers whose job a task is.
func (rt *Runtime) poolFor(s *slot) *pool {
	switch {
	case s.lane != nil && s.lane.thread != nil:
		return s.lane.thread
	case s.tally.tier == Background:
		return &rt.pools[background]
	}
	return &rt.pools[foreground]
}

// dispatch wakes a worker for the task at the front. That worker dispatches again once it has
// taken it, so each waiting task finds its own.
func (rt *Runtime) dispatch() {
	if e := rt.front(); e != nil {
		rt.poolFor(e.slot).wakeOne()
	} else if rt.drained() {
		rt.pools[foreground].wakeOne()
		rt.pools[background].wakeOne()
	}
}

// takes reports whether the worker may run a task. A background worker that finds urgent work
// waiting runs it, as it may start nothing else meanwhile.
func (w *worker) takes(s *slot) bool {
	home, pools := w.rt.poolFor(s), &w.rt.pools
	if w.only != nil {
		return s == w.only && home == &pools[foreground]
	}
	return w.pool == home || w.pool == nil || w.pool == &pools[background] && home == &pools[foreground]
}

// runAsGuest has the caller stand in for a foreground worker, if a task is at the front.
func (rt *Runtime) runAsGuest(s *slot) {
	if len(rt.guests) == 0 {
		rt.guests = append(rt.guests, rt.newWorker(nil))
	}
	last := len(rt.guests) - 1
	w := rt.guests[last]
	rt.guests = rt.guests[:last]
	w.only = s
	w.runNext(rt.Now())
	rt.guests = append(rt.guests, w)
}

// work runs tasks until done. It is called, and returns, with the lock held.
func (w *worker) work(done func() bool) {
	rt := w.rt
	for now := rt.Now(); !done(); {
		var ran bool
		now, ran = w.runNext(now)
		if ran {
			continue
		}
		w.pool.idle = append(w.pool.idle, w)
		rt.dispatch()
		rt.mu.Unlock()
		<-w.wake
		rt.mu.Lock()
		w.pool.waking = false
		now = rt.Now()
	}
	rt.dispatch()
}

// runNext runs the task at the front if it is this worker's to run, dropping the lock
// meanwhile, and returns the time afterwards.
func (w *worker) runNext(now Time) (Time, bool) {
	rt := w.rt
	rt.release(now)
	e := rt.front()
	if e == nil || !w.takes(e.slot) {
		return now, false
	}
	tally := e.slot.tally
	s := rt.ready[tally.tier].take(e)
	s.ticket = 0
	tally.queued--
	if rt.closed && s.period != 0 { // a loop that was parked when Close looked for them
		if s.lane != nil {
			s.lane.unpark()
		}
		rt.freeSlot(s)
		return now, true
	}
	lane := s.lane
	if lane != nil {
		lane.busy = true
		w.held = lane
	}
	s.runner, w.current = w, s
	w.started = now
	w.turn.tier = tally.tier
	w.turn.again = false
	if w.turn.cancelled.Load() {
		w.turn.cancelled.Store(false)
	}
	rt.dispatch()
	rt.mu.Unlock()

	failure := w.call(s, s.run)
	if s.then != nil && failure == nil {
		failure = w.callThen(s)
	}
	end := rt.Now()
	if lane == nil {
		w.turn.offerCore(end)
	}

	rt.mu.Lock()
	tally.ran(now.Sub(s.deadline), end.Sub(now))
	if s.cause != "" {
		rt.causes.add(tally.tier, s.cause, end.Sub(now))
	}
	if failure != nil {
		rt.fail(failure, lane)
	}
	w.retire(s, end)
	if lane != nil && tally.tier == Background && end.Sub(w.turn.yielded) >= yieldEvery {
		// The core is offered only once the lane is free: urgent work may be waiting for it.
		rt.dispatch()
		rt.mu.Unlock()
		w.turn.offerCore(end)
		rt.mu.Lock()
	}
	return max(end, w.turn.yielded), true
}

// retire frees a task's lane, and queues its next turn or frees its slot.
func (w *worker) retire(s *slot, now Time) {
	rt := w.rt
	s.runner, w.current = nil, nil
	w.freeLane()
	if s.lane != nil && s.lane.closed {
		rt.ended.Broadcast()
	}
	switch wanted := !rt.closed && !w.turn.cancelled.Load(); {
	case wanted && w.turn.again:
		rt.enqueue(s, 0)
	case wanted && s.period != 0:
		rt.repeat(s, now)
	default:
		rt.freeSlot(s)
	}
}

func (w *worker) freeLane() {
	if w.held != nil {
		w.held.busy = false
		w.held.unpark()
		w.held = nil
	}
}

// callThen is called without the lock.
func (w *worker) callThen(s *slot) *PanicError {
	w.rt.mu.Lock()
	w.freeLane()
	w.rt.dispatch()
	w.rt.mu.Unlock()
	return w.call(s, func(*Turn) { s.then() })
}

func (w *worker) call(s *slot, run func(*Turn)) (failure *PanicError) {
	defer func() {
		if value := recover(); value != nil {
			failure = &PanicError{Task: s.tally.name, Message: fmt.Sprint(value), Stack: string(debug.Stack())}
			w.turn.cancelled.Store(true)
			w.rt.config.Logger.Error("a task panicked", "event", "task_panicked", "tier", int(s.tally.tier),
				"task", failure.Task, "panic", failure.Message, "stack", failure.Stack)
		}
	}()
	run(&w.turn)
	return nil
}

func (rt *Runtime) fail(failure *PanicError, lane *Lane) {
	if lane != nil {
		lane.close()
	}
	if rt.failure == nil {
		rt.failure = failure
		close(rt.failed)
	}
}

// RunOne runs the next task on the caller's goroutine, and reports whether there was one. It
// is how a runtime on a [ManualClock] is driven, and it logs the warnings that are due. A task
// may call it, to stand for a second worker.
func (rt *Runtime) RunOne() bool {
	if rt.config.Clock != nil {
		rt.monitor.checkIfDue()
	}
	rt.mu.Lock()
	defer rt.mu.Unlock()
	w := rt.newWorker(nil)
	_, ran := w.runNext(rt.Now())
	rt.dropWorker(w)
	rt.dispatch()
	return ran
}

// RunAll calls [Runtime.RunOne] until nothing is runnable.
func (rt *Runtime) RunAll() {
	for rt.RunOne() {
	}
}
