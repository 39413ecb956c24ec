package host

import (
	"errors"
	"fmt"
	"io"
	"os"

	"terrace.example/terrace/internal/world/replay"
	"terrace.example/terrace/internal/world/sim"
)

// recording is the journal, and the files that it goes to.
type recording struct {
	journal *replay.Writer // nil if there is none
	files   []*os.File
}

// create opens a file to record to. One that is there already may show a crash, so it is kept.
func (r *recording) create(path string) (io.Writer, error) {
	if path == "" {
		return nil, nil
	}
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		if err := os.Rename(path, path+".previous"); err != nil {
			return nil, fmt.Errorf("cannot set the last recording aside: %w", err)
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, fmt.Errorf("cannot record: %w", err)
	}
	r.files = append(r.files, file)
	return file, nil
}

// start opens the files that the configuration names, if any. Call close even if it fails.
func (r *recording) start(config Config, rules sim.Config) (err error) {
	to := replay.Outputs{TraceJSON: config.TraceJSON}
	to.Replay, err = r.create(config.Record)
	if err != nil {
		return err
	}
	to.Trace, err = r.create(config.Trace)
	if err != nil || len(r.files) == 0 {
		return err
	}
	r.journal = replay.Start(to, config.Store.Info().Recipe, rules, func(err error) {
		config.Log.Error("recording has stopped, and play goes on", "event", "recording_failed", "error", err.Error())
	})
	return nil
}

// end gives the recording the world's last hash, and has it take no more commands.
func (r *recording) end(world *sim.World) {
	if r.journal != nil {
		r.journal.End(world)
	}
}

// close writes what is left. Unless end was called, the recording is left cut short.
func (r *recording) close() (err error) {
	if r.journal != nil {
		r.journal.Close()
	}
	for _, file := range r.files {
		err = errors.Join(err, file.Close())
	}
	return err
}

// enter is the one place where a command reaches the simulation. One that makes it panic is recorded
// too, so that the replay does the same.
func (r *recording) enter(world *sim.World, command sim.Command) (events []sim.Event) {
	if r.journal != nil {
		defer func() { r.journal.Add(world, command, events) }()
	}
	return world.Apply(command)
}
