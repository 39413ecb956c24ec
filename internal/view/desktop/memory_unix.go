//go:build unix

package desktop

import (
	goruntime "runtime"
	"syscall"
)

// peakMemory returns the most bytes that this process has had in memory.
func peakMemory() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
	unit := int64(1024)
	if goruntime.GOOS == "darwin" {
		unit = 1
	}
	return unit * int64(usage.Maxrss) //nolint:unconvert // it has 32 bits on some systems
}
