//go:build !windows

package runtime

import "time"

// stopwatch is Go's own monotonic clock.
type stopwatch struct{ start time.Time }

func startStopwatch() stopwatch { return stopwatch{time.Now()} }

func (s stopwatch) elapsed() time.Duration { return time.Since(s.start) }
