package runtime

import "context"

// Close stops taking tasks, ends the loops, and closes the thread lanes. Every other task
// that was accepted still runs, once, without waiting for its earliest start. Close returns
// when all have ended, with the first panic as a [*PanicError] if there was one.
func (rt *Runtime) Close() error { return rt.CloseContext(context.Background()) }

// CloseContext is [Runtime.Close], but abandons the backlog once ctx has ended: the tasks that still wait
// never run, and those that are running find that their next checkpoint returns false.
func (rt *Runtime) CloseContext(ctx context.Context) error {
	rt.stopTaking(ctx)
	stop := context.AfterFunc(ctx, func() {
		rt.mu.Lock()
		defer rt.mu.Unlock()
		rt.abandon()
	})
	defer stop()
	for rt.config.Clock != nil && rt.RunOne() {
		if ctx.Err() != nil {
			rt.stopTaking(ctx)
		}
	}
	rt.joined.Wait()
	rt.mu.Lock()
	defer rt.mu.Unlock()
	if rt.failure != nil {
		return rt.failure
	}
	return nil
}

func (rt *Runtime) stopTaking(ctx context.Context) {
	rt.mu.Lock()
	defer rt.mu.Unlock()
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
	if ctx.Err() != nil {
		rt.abandon()
	}
	rt.dispatch()
}

// abandon cancels every task. A lane's parked tasks stand behind one that is running or ready.
func (rt *Runtime) abandon() {
	for _, s := range rt.unparked() {
		if s.lane != nil {
			s.lane.unparkAll()
		}
	}
	rt.cancelAll(func(*slot) bool { return true })
	rt.dispatch()
}
