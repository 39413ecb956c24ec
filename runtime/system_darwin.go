package runtime

import "github.com/ebitengine/purego"

// schedYield is the system library's function, or zero if it cannot be found.
var schedYield, _ = purego.Dlsym(purego.RTLD_DEFAULT, "sched_yield")

var canYield = schedYield != 0

// yield lets the kernel run another thread on this core.
func yield() {
	if canYield {
		purego.SyscallN(schedYield)
	}
}

func newQuota(float64) *quota { return nil }
