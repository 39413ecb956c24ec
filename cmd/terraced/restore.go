package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"terrace.example/terrace/internal/storage/config"
	"terrace.example/terrace/internal/storage/repair"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/files"
)

type worldRestore struct {
	folder
	Backup string `arg:"" help:"The backup's folder, or its name among the world's scheduled backups."`
}

func (c *worldRestore) Run(ctx context.Context) error {
	at := c.location()
	if at.URL != "" {
		return errors.New("that world is in a database; bring the backup in under a new name, with world copy")
	}
	backup, err := c.find(at.Dir)
	if err != nil {
		return err
	}
	report, err := repair.Check(ctx, store.Location{Dir: backup})
	if err != nil {
		return err
	}
	if !report.OK {
		return fmt.Errorf("the backup is damaged, so nothing was changed: %s; choose another", report.Damaged[0])
	}
	replaced, err := store.Restore(ctx, at.Dir, backup)
	if err != nil {
		return fmt.Errorf("cannot restore %v: %w", at, err)
	}
	fmt.Printf("restored %v from %s\n", at, backup)
	if replaced != "" {
		fmt.Printf("what it had before is in %s; restore that to undo this, or delete it\n", replaced)
	}
	return nil
}

// find returns the backup's folder.
func (c *worldRestore) find(dir string) (string, error) {
	set, _ := config.Load(dir) // a mistake in it is no reason not to restore
	_ = set.ReadEnvironment(os.Getenv)
	scheduled := cmp.Or(set.Backups(dir), filepath.Join(dir, "backups"))
	for _, backup := range []string{files.Expand(c.Backup), filepath.Join(scheduled, c.Backup)} {
		if !store.Exists(backup) {
			continue
		}
		if files.IsInside(dir, backup) {
			return "", errors.New("give the world's folder first, and then the backup's")
		}
		return backup, nil
	}
	return "", fmt.Errorf("there is no backup at %s; the scheduled ones are in %s", c.Backup, scheduled)
}
