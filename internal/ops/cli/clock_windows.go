package cli

import "golang.org/x/sys/windows"

// sharpenClock makes Go's clock step by a millisecond, until the function that it returns is called.
//
// Go sleeps on a fine timer, but decides whether a timer is due by the interrupt time, which steps by up to 15.6 ms
// unless a program asks for better. A frame or a tick would start that much late.
func sharpenClock() (restore func()) {
	const milliseconds = 1
	if err := windows.TimeBeginPeriod(milliseconds); err != nil {
		return func() {}
	}
	return func() { _ = windows.TimeEndPeriod(milliseconds) }
}
