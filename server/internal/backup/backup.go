// Package backup copies a running world to a new folder, when asked and on a schedule.
//
//	maker := &backup.Maker{From: location, Flush: flush, Log: log}
//	err := maker.Make(ctx, "before-the-party")
//	go maker.Run(ctx, backup.Schedule{Every: 6 * time.Hour, Dir: "backups", Kept: 7})
package backup

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"terrace.example/terrace/internal/storage/store"
)

// Maker makes the backups of one world, one at a time. Any goroutine may use it.
type Maker struct {
	From store.Location
	// Flush returns once the store has everything that a backup should hold.
	Flush func() error
	Log   *slog.Logger

	mu sync.Mutex
	// latest is when the last backup was made, in Unix milliseconds.
	latest atomic.Int64
}

// Latest returns when this maker last made a backup or, if that is later, when the schedule's newest was made. It
// is zero if there is neither.
func (m *Maker) Latest() time.Time {
	if millis := m.latest.Load(); millis != 0 {
		return time.UnixMilli(millis)
	}
	return time.Time{}
}

// Make copies the world as it is now to a new folder, while edits go on.
func (m *Maker) Make(ctx context.Context, dir string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.Flush(); err != nil {
		return err
	}
	_, err := store.Copy(ctx, m.From, store.Location{Dir: dir})
	if err == nil {
		m.latest.Store(time.Now().UnixMilli())
	}
	return err
}

// Schedule is how often backups are made, in which folder, and how many of the newest are kept.
type Schedule struct {
	Every time.Duration
	Dir   string
	Kept  int
}

const (
	// nameLayout sorts by time, and gives a name that every system accepts.
	nameLayout = "2006-01-02T15-04-05Z"
	// unfinishedGlob matches the folder that the store fills before it gives a backup its name.
	unfinishedGlob = ".????-??-??T??-??-??Z.unfinished"
	// firstRetry is the pause after a backup has failed. It doubles, up to the schedule's own.
	firstRetry = time.Minute
	// startFile holds the time that a schedule counts from, until there is a backup.
	startFile = ".schedule-began"
)

// Run keeps to a schedule until ctx ends. It counts from the newest backup in the folder, or else from when the
// schedule was first run, so that frequent restarts do not put the next one off.
func (m *Maker) Run(ctx context.Context, s Schedule) {
	if times := s.made(); len(times) > 0 {
		m.latest.CompareAndSwap(0, times[len(times)-1].UnixMilli())
	}
	if s.Every <= 0 {
		return
	}
	wait := min(s.Every-time.Since(s.countsFrom()), s.Every)
	for retry := firstRetry; ; {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
		wait = s.Every
		err := m.makeNext(ctx, s)
		if err == nil || ctx.Err() != nil {
			retry = firstRetry
			continue
		}
		wait = min(retry, s.Every)
		retry = 2 * wait
		m.Log.Error("the scheduled backup failed; the older ones are kept",
			"event", "backup_failed", "error", err.Error(), "next_try_in", wait.String())
	}
}

// Check returns why backups could not be written to the schedule's folder, or nil. It makes the folder.
func (s Schedule) Check() error {
	if err := os.MkdirAll(s.Dir, 0o750); err != nil {
		return err
	}
	probe, err := os.MkdirTemp(s.Dir, ".probe-")
	if err != nil {
		return err
	}
	return os.Remove(probe)
}

// countsFrom returns the time of the newest backup or, with none, of the first call. If that cannot be noted, a
// backup is due at once, so that the host soon hears what is wrong with the folder.
func (s Schedule) countsFrom() time.Time {
	if times := s.made(); len(times) > 0 {
		return times[len(times)-1]
	}
	path := filepath.Join(s.Dir, startFile)
	noted, _ := os.ReadFile(path) // there is none at first
	if began, err := time.Parse(time.RFC3339Nano, string(noted)); err == nil {
		return began
	}
	now := time.Now()
	err := errors.Join(os.MkdirAll(s.Dir, 0o750), os.WriteFile(path, []byte(now.Format(time.RFC3339Nano)), 0o600))
	if err != nil {
		return now.Add(-s.Every)
	}
	return now
}

// made returns the times of the backups in the folder, oldest first. Anything else there is ignored.
func (s Schedule) made() (times []time.Time) {
	entries, _ := os.ReadDir(s.Dir) // there are none until the folder is made
	for _, entry := range entries {
		made, err := time.Parse(nameLayout, entry.Name())
		if err == nil && store.Exists(filepath.Join(s.Dir, entry.Name())) {
			times = append(times, made)
		}
	}
	return times
}

// makeNext makes a backup, and only if that works deletes the oldest.
func (m *Maker) makeNext(ctx context.Context, s Schedule) error {
	// Each backup has a new name, so the remains of one that was interrupted would stay for ever.
	unfinished, _ := filepath.Glob(filepath.Join(s.Dir, unfinishedGlob))
	for _, remains := range unfinished {
		_ = os.RemoveAll(remains)
	}
	dir := filepath.Join(s.Dir, time.Now().UTC().Format(nameLayout))
	err := m.Make(ctx, dir)
	if err != nil {
		return err
	}
	m.Log.Info("made a backup", "event", "backed_up", "folder", dir)
	_ = os.Remove(filepath.Join(s.Dir, startFile)) // it is there only until the first
	for times := s.made(); len(times) > s.Kept; times = times[1:] {
		if err := os.RemoveAll(filepath.Join(s.Dir, times[0].Format(nameLayout))); err != nil {
			m.Log.Error("an old backup could not be deleted", "event", "backup_failed", "error", err.Error())
		}
	}
	return nil
}
