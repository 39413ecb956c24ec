//go:build !windows

package cli

// sharpenClock has nothing to do: only on Windows is Go's clock coarse.
func sharpenClock() (restore func()) { return func() {} }
