package bot

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"time"
)

const (
	// A child that fails is started again after restartPause. It is given up on at maxCrashes failures in a row, and
	// a run of steadyTime starts that count again.
	restartPause, steadyTime = 500 * time.Millisecond, time.Minute
	maxCrashes               = 5
	// partingTime is how long a child has to exit by itself after its input has closed.
	partingTime = 200 * time.Millisecond
)

// Child is the brain of a process that speaks JSON lines, started by the system's shell. It is done when
// that exits with success.
func Child(command string, log *slog.Logger) Brain {
	return func(ctx context.Context, body Body) error {
		for crashes := 1; ; crashes++ {
			began := time.Now()
			err := runChild(ctx, command, body)
			if time.Since(began) > steadyTime {
				crashes = 1
			}
			if err == nil || ctx.Err() != nil {
				return ctx.Err()
			}
			if crashes == maxCrashes {
				return fmt.Errorf("the brain has failed %d times in a row: %w", maxCrashes, err)
			}
			log.Warn("the brain failed, and will be started again", "event", "brain_failed", "error", err.Error())
			if err := rest(ctx, body); err != nil {
				return err
			}
		}
	}
}

// rest stops the player, and drops the answers that were meant for the last process.
func rest(ctx context.Context, body Body) error {
	for until := time.Now().Add(restartPause); time.Now().Before(until); {
		if _, err := body.Observe(ctx); err != nil {
			return err
		}
	}
	return body.Do(ctx, Command{Cmd: "move"})
}

// deaf is a writer that ignores errors, because a child need not read its input at all.
type deaf struct{ io.Writer }

func (d deaf) Write(line []byte) (int, error) {
	_, _ = d.Writer.Write(line)
	return len(line), nil
}

func runChild(ctx context.Context, command string, body Body) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// Wait would close a pipe of its own making before the last lines were read.
	from, theirs, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _ = from.Close() }()
	child, kill := shell(command)
	child.Stdout, child.Stderr = theirs, os.Stderr
	to, err := child.StdinPipe()
	if err == nil {
		err = child.Start()
	}
	_ = theirs.Close()
	if err != nil {
		return err
	}
	var failure error
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		failure = child.Wait()
		if failure != nil {
			stop()
		}
		kill() // whatever it has left running would keep the pipe open
	}()
	defer context.AfterFunc(ctx, func() { _ = to.Close() })()
	_ = Lines(from, deaf{to})(ctx, body) // it fails only with its context
	_ = to.Close()
	select {
	case <-exited:
		return failure
	case <-time.After(partingTime):
		kill()
		<-exited
		return nil
	}
}
