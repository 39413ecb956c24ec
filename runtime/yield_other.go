//go:build !linux

package runtime

// Without sched_yield, the pool leaves a core free instead.
const canYield = false

func yield() {}
