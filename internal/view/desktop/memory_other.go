//go:build !unix

package desktop

// peakMemory returns zero, which leaves the figure out of a report.
func peakMemory() int64 { return 0 }
