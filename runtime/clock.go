package runtime

import (
	"sync/atomic"
	"time"
)

// Time is an instant on a runtime's monotonic clock, which starts at zero.
type Time int64

// Add returns the instant d after t.
func (t Time) Add(d time.Duration) Time { return t + Time(d) }

// Sub returns how long after u t is.
func (t Time) Sub(u Time) time.Duration { return time.Duration(t - u) }

// ManualClock moves only when it is told to. Its zero value is ready to use.
type ManualClock struct{ now atomic.Int64 }

// Advance moves the clock forward. A task may call it, to stand for time spent working.
func (c *ManualClock) Advance(d time.Duration) { c.now.Add(int64(d)) }

// Now returns the time on the runtime's clock.
func (rt *Runtime) Now() Time {
	if rt.config.Clock != nil {
		return Time(rt.config.Clock.now.Load())
	}
	return Time(rt.watch.elapsed())
}

// After returns the instant d from now.
func (rt *Runtime) After(d time.Duration) Time { return rt.Now().Add(d) }
