package runtime

import (
	"fmt"
	"time"
)

// catchUpLimit is how far behind a loop may be and still make up its turns. Past it, running
// them would be a burst.
const catchUpLimit = 500 * time.Millisecond

// Every runs a task once in each period, until it is cancelled. A turn may start at the last
// turn's deadline and is due one period later, so running early or late never changes the
// rate. The first turn may start at task.NotBefore; task.Deadline is ignored. A loop that
// falls more than half a second behind skips the turns that it missed, with a warning.
func (rt *Runtime) Every(period time.Duration, task Task) Handle {
	if period <= 0 {
		panic(fmt.Sprintf("runtime: loop %q needs a positive period", task.Name))
	}
	task.Deadline = max(rt.Now(), task.NotBefore).Add(period)
	return rt.submit(task, period)
}

func (rt *Runtime) repeat(s *slot, now Time) {
	start := s.deadline
	if behind := now.Sub(start); behind > catchUpLimit {
		missed := behind/s.period + 1
		start = start.Add(missed * s.period)
		rt.monitor.skipped(s.tally, int(missed), behind)
	}
	s.deadline = start.Add(s.period)
	rt.enqueue(s, start)
}
