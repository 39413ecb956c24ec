package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"
)

// MainWindowed is [Main] for a program that may be started from an icon, where nobody sees standard error. Then the
// log and any crash go to a file among the user's own, and an error that ends the program is shown in a message box.
func MainWindowed[G any](name, description string, grammar *G, options ...kong.Option) {
	ctx, interrupt := context.WithCancel(context.Background())
	joinConsole(ctx, interrupt)
	if !startedFromIcon() {
		exit(run(ctx, name, description, grammar, options))
	}
	path := DataPath(name + ".log")
	note := "The log is in " + path
	if err := logToFile(path); err != nil {
		note = "There is no log: " + err.Error()
	}
	fmt.Fprintln(os.Stderr, name, Version())
	status, complaint := run(ctx, name, description, grammar, options)
	if complaint != "" {
		complain(complaint)
		showError(complaint + "\n\n" + note)
	}
	os.Exit(status)
}

// logToFile sends standard error, and the report of a crash, to a new file. The file of the run before is kept beside
// it, as a player starts the game again before thinking of its log.
func logToFile(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// This fails on the first run, and on Windows while another game has the file open. The two then share it.
	_ = os.Rename(path, strings.TrimSuffix(path, ".log")+".old.log")
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	os.Stderr = file
	return debug.SetCrashOutput(file, debug.CrashOptions{})
}
