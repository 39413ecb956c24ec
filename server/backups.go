package server

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"time"

	"terrace.example/terrace/internal/storage/store"
)

const (
	// backupsFolder, in the world's own, is where scheduled backups go unless another is set.
	backupsFolder = "backups"
	// backupName sorts by time, and is a name that every system accepts.
	backupName = "2006-01-02T15-04-05Z"
)

func (s *Server) backup(c *call) (string, error) {
	return s.aside(c, func() error { return s.backUp(c.path(len(c.args))) })
}

// backUp copies the world as it is now to a new folder, while edits go on.
func (s *Server) backUp(dir string) error {
	s.backingUp.Lock()
	defer s.backingUp.Unlock()
	if err := s.settle(); err != nil {
		return err
	}
	_ = s.saveState() // a backup is wanted most when the disk is full; it then has older places
	_, err := store.Copy(s.stopping, s.location(), store.Location{Dir: dir})
	return err
}

// scheduled returns the times of the backups in a folder, oldest first. Anything else there is left alone.
func scheduled(dir string) (times []time.Time) {
	entries, _ := os.ReadDir(dir) // there are none until it is made
	for _, entry := range entries {
		if made, err := time.Parse(backupName, entry.Name()); err == nil && store.Exists(filepath.Join(dir, entry.Name())) {
			times = append(times, made)
		}
	}
	return times
}

// keepBackingUp counts from the newest backup, so that frequent restarts do not put the next one off.
func (s *Server) keepBackingUp() {
	dir, every := cmp.Or(s.config.BackupDir, filepath.Join(s.config.World, backupsFolder)), s.config.BackupEvery
	wait := every
	if times := scheduled(dir); len(times) > 0 {
		wait = min(every-time.Since(times[len(times)-1]), every)
	}
	for ; s.pause(wait); wait = every {
		if err := s.backUpInto(dir); err != nil && s.stopping.Err() == nil {
			s.log.Error("the scheduled backup failed; the older ones are kept", "event", "backup_failed", "error", err.Error())
		}
	}
}

func (s *Server) backUpInto(dir string) error {
	// Each has a new name, so what a kill left would stay for ever.
	unfinished, _ := filepath.Glob(filepath.Join(dir, ".????-??-??T??-??-??Z.unfinished"))
	for _, left := range unfinished {
		_ = os.RemoveAll(left)
	}
	name := filepath.Join(dir, time.Now().UTC().Format(backupName))
	err := s.backUp(name)
	if err != nil {
		return err
	}
	s.log.Info("made a backup", "event", "backed_up", "folder", name)
	for times := scheduled(dir); len(times) > s.config.BackupsKept; times = times[1:] {
		err = errors.Join(err, os.RemoveAll(filepath.Join(dir, times[0].Format(backupName))))
	}
	return err
}
