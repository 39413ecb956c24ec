//go:build !windows

package cli

import (
	"context"
	"os"
	"os/exec"
	goruntime "runtime"
)

// joinConsole has nothing to do: only Windows keeps a windowed program from its terminal.
func joinConsole(context.Context, func()) {}

// startedFromIcon reports whether this is an app that macOS's launchd has started, with its errors thrown away. The
// desktops of Linux keep standard error in a log of their own.
func startedFromIcon() bool {
	const launchd = 1
	if goruntime.GOOS != "darwin" || os.Getppid() != launchd {
		return false
	}
	stderr, err := os.Stderr.Stat()
	if err != nil {
		return true
	}
	null, err := os.Stat(os.DevNull)
	return err == nil && os.SameFile(stderr, null)
}

// showError has macOS show an alert, and waits until the player has closed it.
func showError(text string) {
	const script = `on run argv
		display alert "Terrace" message (item 1 of argv) as critical
	end run`
	_ = exec.Command("/usr/bin/osascript", "-e", script, text).Run() // the log has the error too
}
