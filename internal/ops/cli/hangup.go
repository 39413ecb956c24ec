package cli

import (
	"os"
	"os/signal"
	"syscall"
)

// Hangups takes SIGHUP away from the signals that end the program, and returns a channel that gets it instead.
func Hangups() <-chan os.Signal {
	hangups := make(chan os.Signal, 1)
	signal.Ignore(syscall.SIGHUP) // which ends every earlier Notify, and leaves no moment in which it kills
	signal.Notify(hangups, syscall.SIGHUP)
	return hangups
}
