package runtime

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32           = windows.NewLazySystemDLL("kernel32.dll")
	switchToThread     = kernel32.NewProc("SwitchToThread")
	performanceCounter = kernel32.NewProc("QueryPerformanceCounter")
	countsPerSecond    = readCounter(kernel32.NewProc("QueryPerformanceFrequency"))
)

const canYield = true

// yield lets the kernel run another thread on this core.
func yield() { _, _, _ = switchToThread.Call() }

func newQuota(float64) *quota { return nil }

func readCounter(proc *windows.LazyProc) int64 {
	var count int64
	_, _, _ = proc.Call(uintptr(unsafe.Pointer(&count))) // neither fails on any Windows that Go runs on
	return count
}

// stopwatch reads the performance counter, as Go's clock on Windows steps by up to 15 ms.
type stopwatch struct{ start int64 }

func startStopwatch() stopwatch { return stopwatch{readCounter(performanceCounter)} }

func (s stopwatch) elapsed() time.Duration {
	counts := readCounter(performanceCounter) - s.start
	seconds, fraction := counts/countsPerSecond, counts%countsPerSecond // apart, or nanoseconds would overflow
	return time.Duration(seconds)*time.Second + time.Duration(fraction)*time.Second/time.Duration(countsPerSecond)
}
