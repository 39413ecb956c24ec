package backup

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/terrain"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newMaker returns a maker for a world that stays open, and whose log is kept.
func newMaker(t *testing.T) (*Maker, store.Store, *strings.Builder) {
	dir, log := t.TempDir(), new(strings.Builder)
	world, err := store.Open(dir, terrain.Recipe{Generator: "flat"})
	check(t, err)
	t.Cleanup(func() { check(t, world.Close()) })
	m := &Maker{From: store.Location{Dir: dir}, Log: slog.New(slog.NewTextHandler(log, nil))}
	m.Flush = func() error { return nil }
	return m, world, log
}

// runFor keeps to a schedule for a while on the simulated clock, and returns what its folder then holds.
func runFor(t *testing.T, m *Maker, s Schedule, d time.Duration) []string {
	ctx, cancel := context.WithTimeout(t.Context(), d)
	defer cancel()
	m.Run(ctx, s)
	names, err := fs.Glob(os.DirFS(s.Dir), "*")
	check(t, err)
	return names
}

func TestBackupHoldsWhatFlushSaved(t *testing.T) {
	m, world, _ := newMaker(t)
	m.Flush = func() error {
		return world.Append([]store.Record{{Revision: 1, Data: []store.Datum{{Key: "k", Value: []byte("late")}}}})
	}
	dir := filepath.Join(t.TempDir(), "copy")
	check(t, m.Make(t.Context(), dir))
	copied, err := store.OpenToRead(dir)
	check(t, err)
	value, err := copied.Datum("k")
	check(t, errors.Join(err, copied.Close()))
	if string(value) != "late" {
		t.Errorf("the backup has %q", value)
	}
}

func TestScheduleCountsFromTheNewestBackupAndClearsUpAfterAKill(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, _, _ := newMaker(t)
		s := Schedule{Every: time.Hour, Dir: t.TempDir(), Kept: 5}
		runFor(t, m, s, 100*time.Minute)
		check(t, os.Mkdir(filepath.Join(s.Dir, ".2000-01-01T01-39-00Z.unfinished"), 0o700))
		names := runFor(t, m, s, 30*time.Minute)
		if !slices.Equal(names, []string{"2000-01-01T01-00-00Z", "2000-01-01T02-00-00Z"}) {
			t.Errorf("the folder has %q", names)
		}
	})
}

func TestFailedBackupIsTriedAgainSoonAndDeletesNoOlderOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, _, log := newMaker(t)
		s := Schedule{Every: time.Hour, Dir: t.TempDir(), Kept: 2}
		before := runFor(t, m, s, 150*time.Minute)
		s.Kept = 1
		m.Flush = func() error { return errors.New("it is stuck") }
		after := runFor(t, m, s, 40*time.Minute) // it fails after 30, 31, 33 and 37
		if len(before) != 2 || !slices.Equal(after, before) || strings.Count(log.String(), "backup_failed") != 4 {
			t.Errorf("the folder went from %q to %q, and the log has:\n%s", before, after, log)
		}
	})
}

func TestFirstBackupComesThoughEveryRunIsShorterThanTheInterval(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, _, _ := newMaker(t)
		s := Schedule{Every: time.Hour, Dir: filepath.Join(t.TempDir(), "backups"), Kept: 5}
		var names []string
		for range 3 {
			names = runFor(t, m, s, 25*time.Minute)
		}
		if !slices.Equal(names, []string{"2000-01-01T01-00-00Z"}) {
			t.Errorf("the folder has %q", names)
		}
	})
}
