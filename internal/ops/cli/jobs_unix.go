//go:build unix

package cli

import (
	"os"
	"os/signal"

	"golang.org/x/sys/unix"
)

// inBackground reports whether another job has the terminal. It fails for one that has closed, or has no jobs.
func inBackground(terminal int) (bool, error) {
	theirs, err := unix.IoctlGetInt(terminal, unix.TIOCGPGRP)
	ours, _ := unix.Getpgid(0)
	return err == nil && int32(theirs) != int32(ours), err
}

// keepRunningInBackground has a read of the terminal fail there, where it would stop the process.
func keepRunningInBackground() { signal.Ignore(unix.SIGTTIN, unix.SIGTTOU) }

// suspend stops the job, as Ctrl+Z does.
func suspend() { _ = unix.Kill(0, unix.SIGTSTP) }

func notifyContinued(to chan<- os.Signal) { signal.Notify(to, unix.SIGCONT) }
