package runtime

import (
	"time"

	"golang.org/x/sys/unix"
)

const canYield = true

// yield lets the kernel run another thread on this core. The call is raw because the thread
// keeps its place in Go's scheduler.
func yield() { _, _ = unix.RawSyscallNoError(unix.SYS_SCHED_YIELD, 0, 0, 0) }

// newQuota returns nil on a system that has no quotas.
func newQuota(cores float64) *quota { return &quota{cores: cores, used: processTime} }

func processTime() time.Duration {
	var used unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &used) // every kernel that Go runs on has this clock
	return time.Duration(used.Nano())
}
