package server

import (
	"cmp"
	"context"
	"path/filepath"
	"sync"
	"time"

	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/server/internal/backup"
)

// chores is the work that a server does now and then, by itself: making backups, and pruning history.
type chores struct {
	plan    chorePlan
	cancel  context.CancelFunc
	running sync.WaitGroup
	// warned is set if the backups' folder was unusable when it was last tried.
	warned bool
}

type chorePlan struct {
	backups     backup.Schedule
	keepHistory time.Duration
}

func (c *chores) end() {
	if c.cancel != nil {
		c.cancel()
	}
	c.running.Wait()
}

// scheduleChores starts the chores that a configuration asks for, in the place of any others.
func (s *Server) scheduleChores(c Config) {
	dir := cmp.Or(c.BackupDir, filepath.Join(c.World, "backups"))
	plan := chorePlan{backup.Schedule{Every: c.BackupEvery, Dir: dir, Kept: c.BackupsKept}, c.KeepHistory}
	var unusable error
	if c.BackupEvery > 0 || c.BackupDir != "" {
		unusable = plan.backups.Check()
	}
	if unusable != nil {
		s.config.Logger.Error("no backup can be made, as backup_dir cannot be written to",
			"event", "backup_failed", "backup_dir", dir, "error", unusable.Error())
	} else if s.chores.warned {
		s.config.Logger.Info("backup_dir can be written to now", "event", "backup_dir_mended")
	}
	s.chores.warned = unusable != nil
	if plan == s.chores.plan {
		return
	}
	s.chores.end()
	ctx, cancel := context.WithCancel(s.stopping)
	s.chores.plan, s.chores.cancel = plan, cancel
	s.chores.running.Go(func() { s.backups.Run(ctx, plan.backups) })
	if plan.keepHistory > 0 {
		s.chores.running.Go(func() { s.keepPruning(ctx, plan.keepHistory) })
	}
}

// keepPruning prunes at once, and then often enough that the history is at most a twentieth longer than is kept.
func (s *Server) keepPruning(ctx context.Context, kept time.Duration) {
	for {
		// A rollback must see the same history from its start to its end.
		err := s.console.BetweenBulkEdits(ctx, func() error { return s.store.Forget(time.Now().Add(-kept)) })
		if err == nil {
			err = history.Prune(ctx, s.store)
		}
		if err != nil && ctx.Err() == nil {
			s.config.Logger.Warn("old history could not be pruned", "event", "pruning_failed", "error", err.Error())
		}
		select {
		case <-time.After(min(max(kept/20, time.Second), time.Hour)):
		case <-ctx.Done():
			return
		}
	}
}
