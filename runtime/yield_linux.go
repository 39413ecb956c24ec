package runtime

import "syscall"

const canYield = true

// yield lets the kernel run another thread on this core. The call is raw because the thread
// keeps its place in Go's scheduler.
func yield() { _, _, _ = syscall.RawSyscall(syscall.SYS_SCHED_YIELD, 0, 0, 0) }
