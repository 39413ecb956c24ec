//go:build unix

package cli

import "golang.org/x/sys/unix"

func inForeground(terminal int) bool {
	theirs, err := unix.IoctlGetInt(terminal, unix.TIOCGPGRP)
	ours, _ := unix.Getpgid(0)
	return err != nil || int32(theirs) == int32(ours)
}
