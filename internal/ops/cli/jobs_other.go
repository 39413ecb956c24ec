//go:build !unix

package cli

import "os"

// These systems have no job control.

func inBackground(int) (bool, error)   { return false, nil }
func keepRunningInBackground()         {}
func suspend()                         {}
func notifyContinued(chan<- os.Signal) {}
