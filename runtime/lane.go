package runtime

import "slices"

// Lane runs its tasks one at a time, in order of tier and deadline.
type Lane struct {
	rt *Runtime
	// parked holds tasks that reached the front of their tier while the lane was busy. When the lane
	// becomes free, the first of each tier goes back to the runtime's queue.
	parked [Tiers]queue
	thread *pool // set if only Serve may run the tasks
	busy   bool
	closed bool
}

// NewLane returns a lane whose tasks run on the pool's workers.
func (rt *Runtime) NewLane() *Lane { return &Lane{rt: rt} }

// NewThreadLane returns a lane whose tasks run only inside its [Lane.Serve], for work that is
// bound to one thread, such as a window's.
func (rt *Runtime) NewThreadLane() *Lane {
	rt.mu.Lock()
	defer rt.mu.Unlock()
	// It counts as busy until it is served, so that its tasks hold nobody else up.
	l := &Lane{rt: rt, thread: &pool{}, busy: true, closed: rt.closed}
	rt.threads = append(rt.threads, l)
	return l
}

// Serve makes the caller the worker of a lane from [Runtime.NewThreadLane], until the lane
// closes.
func (l *Lane) Serve() {
	rt := l.rt
	rt.mu.Lock()
	defer rt.mu.Unlock()
	w := rt.newWorker(l.thread)
	l.busy = false
	l.unpark()
	w.work(func() bool { return l.closed })
	rt.dropWorker(w)
}

// Close cancels the lane's tasks and loops, and refuses new ones. A task may close its own lane.
func (l *Lane) Close() {
	l.rt.mu.Lock()
	defer l.rt.mu.Unlock()
	l.close()
	l.rt.dispatch()
}

// Wait returns once no task of a closed lane is running; the caller then owns the lane's state.
func (l *Lane) Wait() {
	l.rt.mu.Lock()
	defer l.rt.mu.Unlock()
	for slices.ContainsFunc(l.rt.workers, func(w *worker) bool { return w.current != nil && w.current.lane == l }) {
		l.rt.ended.Wait()
	}
}

func (l *Lane) close() {
	l.closed = true
	l.unparkAll()
	l.rt.cancelAll(func(s *slot) bool { return s.lane == l })
	if l.thread != nil {
		l.rt.threads = slices.DeleteFunc(l.rt.threads, func(o *Lane) bool { return o == l })
		l.thread.wakeOne()
	}
}

func (l *Lane) unpark() {
	for tier := range l.parked {
		l.unparkOne(tier)
	}
}

func (l *Lane) unparkAll() {
	for tier := range l.parked {
		for l.unparkOne(tier) {
		}
	}
}

func (l *Lane) unparkOne(tier int) bool {
	e := l.parked[tier].first()
	if e != nil {
		s := l.parked[tier].take(e)
		l.rt.ready[tier].push(s.deadline, s)
	}
	return e != nil
}
