// Package cli is what the two commands share: parsing, logging, the runtime and common flags.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
)

// version is set by the Makefile.
var version = ""

// Version returns the program's version and the protocol's.
func Version() string {
	v := version
	if info, ok := debug.ReadBuildInfo(); ok && v == "" {
		v = info.Main.Version
	}
	return fmt.Sprintf("%s (protocol %d)", v, protocol.Version)
}

// Root is the flags that every command takes.
type Root struct {
	Version kong.VersionFlag `help:"Print the version."`
}

// Main parses the command line into grammar, runs the command that it chooses, and exits. A
// command's context ends on SIGINT, SIGTERM or SIGHUP; a second signal kills the process.
func Main[G any](name, description string, grammar *G, options ...kong.Option) {
	exit(run(context.Background(), name, description, grammar, options))
}

func exit(status int, complaint string) {
	if complaint != "" {
		complain(complaint)
	}
	os.Exit(status)
}

func complain(complaint string) { AwaitOutput(func() { fmt.Fprintln(os.Stderr, complaint) }) }

// run returns the exit status, and what is still to be said about a failure.
func run[G any](ctx context.Context, name, description string, grammar *G, options []kong.Option) (int, string) {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(ctx, endings...)
	context.AfterFunc(ctx, func() {
		BeginEnding()
		stop()
	})
	// A reader that goes away must not kill a server before it has saved.
	signal.Ignore(syscall.SIGPIPE)
	parser := kong.Must(grammar, append(options, kong.Name(name), kong.Description(description),
		kong.Vars{"version": name + " " + Version()}, kong.BindTo(ctx, (*context.Context)(nil)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}))...)
	command, err := parser.Parse(joinNegatives(os.Args[1:]))
	if err != nil {
		mistake := password.ReplaceAllString(err.Error(), "://…@")
		return 2, fmt.Sprintf("%s: %s\nRun with --help for the usage.", name, names.Printable(mistake))
	}
	err = command.Run()
	switch {
	case err == nil:
		return 0, ""
	case errors.Is(err, ErrSaid):
		return 1, ""
	}
	return 1, name + ": " + names.Printable(strings.ReplaceAll(err.Error(), "\n", "; "))
}

// ErrSaid fails a command whose output has given the reason already.
var ErrSaid = errors.New("the reason has been printed")

// password matches the login in a URL, which an error about a misplaced argument would otherwise print.
var password = regexp.MustCompile(`://\S*@`)

var negative = regexp.MustCompile(`^-\.?[0-9]`)

// joinNegatives makes "--at -1,2,3" into "--at=-1,2,3", which would otherwise read as two flags.
func joinNegatives(args []string) (joined []string) {
	for _, arg := range args {
		last := len(joined) - 1
		afterBareFlag := last >= 0 && strings.HasPrefix(joined[last], "--") && !strings.Contains(joined[last], "=")
		if afterBareFlag && negative.MatchString(arg) {
			joined[last] += "=" + arg
		} else {
			joined = append(joined, arg)
		}
	}
	return joined
}

// UnlessStopped returns an error, unless it is only that the program was asked to stop.
func UnlessStopped(ctx context.Context, err error) error {
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}
