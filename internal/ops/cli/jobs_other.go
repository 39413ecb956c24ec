//go:build !unix

package cli

import "os"

// These systems have no job control.

func inForeground(int) bool            { return true }
func keepRunningInBackground()         {}
func suspend()                         {}
func notifyContinued(chan<- os.Signal) {}
