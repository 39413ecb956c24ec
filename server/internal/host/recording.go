package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"terrace.example/terrace/internal/world/replay"
	"terrace.example/terrace/internal/world/sim"
)

// recording is the writer of the replay and the trace, and their files.
type recording struct {
	writer *replay.Writer // nil if there is none
	files  []*os.File
}

// earlierKept is how many earlier recordings, and how many traces, are kept. docs/replays.md states it.
const earlierKept = 5

// earlier returns the name of the file from so many starts ago.
func earlier(path string, starts int) string {
	switch starts {
	case 0:
		return path
	case 1:
		return path + ".previous"
	}
	return fmt.Sprint(path, ".previous.", starts)
}

// setAside keeps a file that is there already, as it may show a crash. The oldest of those kept is replaced.
func setAside(path string) error {
	info, err := os.Lstat(path)
	worthKeeping := err == nil && info.Mode().IsRegular() && info.Size() > 0
	if !worthKeeping {
		return nil
	}
	for starts := earlierKept; starts > 0; starts-- {
		err := os.Rename(earlier(path, starts-1), earlier(path, starts))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot set the last recording aside: %w", err)
		}
	}
	return nil
}

// create opens a file to record to. A pipe opens only once it has a reader, so it gives up when ctx ends.
func (r *recording) create(ctx context.Context, path string) (io.Writer, error) {
	if path == "" {
		return nil, nil
	}
	if err := setAside(path); err != nil {
		return nil, err
	}
	file, err := UnlessStopped(ctx, func() (*os.File, error) {
		return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	})
	if err != nil {
		return nil, fmt.Errorf("cannot record: %w", err)
	}
	r.files = append(r.files, file)
	return file, nil
}

// start opens the files that the configuration names, if any. Call close even if it fails.
func (r *recording) start(ctx context.Context, config Config, rules sim.Config) (err error) {
	to := replay.Outputs{TraceJSON: config.TraceJSON}
	to.Replay, err = r.create(ctx, config.Record)
	if err != nil {
		return err
	}
	to.Trace, err = r.create(ctx, config.Trace)
	if err != nil || len(r.files) == 0 {
		return err
	}
	r.writer = replay.Start(to, config.Store.Info().Recipe, rules, func(err error) {
		config.Log.Error("recording has stopped, and play goes on", "event", "recording_failed", "error", err.Error())
	})
	return nil
}

// end gives the recording the world's last hash, and has it take no more commands.
func (r *recording) end(world *sim.World) {
	if r.writer != nil {
		r.writer.End(world)
	}
}

// close writes what is left, until ctx ends. Unless end was called, the recording is left cut short.
func (r *recording) close(ctx context.Context) (err error) {
	if r.writer != nil {
		err = r.writer.Close(ctx)
	}
	for _, file := range r.files {
		err = errors.Join(err, file.Close())
	}
	return err
}

// enter is the one place where a command reaches the simulation. One that makes it panic is recorded
// too, so that the replay does the same.
func (r *recording) enter(world *sim.World, command sim.Command) (events []sim.Event) {
	if r.writer != nil {
		defer func() { r.writer.Add(world, command, events) }()
	}
	return world.Apply(command)
}
