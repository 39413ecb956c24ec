package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Restore puts a backup's database, key and mods in the place of a folder's. The folder itself stays, with its
// owner, its backups and its settings, and gains only the small files that it lacks. What was replaced is kept as a
// world of its own, whose folder is returned. That is empty if there was no world.
//
// The database is replaced last and in one step. So if this is killed, running it again finishes it.
func Restore(ctx context.Context, dir, backup string) (replaced string, err error) {
	owned := dir
	if _, err := os.Stat(dir); err != nil { // a folder that is made here is for whoever has the one above
		owned = filepath.Dir(filepath.Clean(dir))
	}
	if err := makeFolder(dir); err != nil {
		return "", err
	}
	lock, err := lockFolder(dir)
	if err != nil {
		return "", err
	}
	work := filepath.Join(dir, "restore"+unfinishedSuffix)
	defer func() { err = errors.Join(err, os.RemoveAll(work), giveToOwnerOf(owned, dir), lock.Close()) }()
	fresh, kept := filepath.Join(work, "fresh"), filepath.Join(work, "kept")
	if err := os.RemoveAll(work); err != nil {
		return "", err
	}
	if err := copyToFolder(ctx, Location{Dir: backup}, Location{Dir: fresh}); err != nil {
		return "", err
	}
	if Exists(dir) {
		if err := copyAsItIs(dir, kept); err != nil {
			return "", err
		}
		replaced = freeName(dir, "replaced-")
		if err := moveIntoPlace(kept, replaced); err != nil {
			return "", err
		}
	}
	if err := takeBelongings(fresh, dir); err != nil {
		return replaced, err
	}
	return replaced, replaceDatabase(ctx, dir, fresh)
}

// copyAsItIs copies a world's files without opening them, as they may be damaged.
func copyAsItIs(from, to string) error {
	err := errors.Join(copyDatabase(from, to), copyBelongings(from, to))
	copying := copyFile(filepath.Join(from, keyFile), filepath.Join(to, keyFile), 0o600)
	if !errors.Is(copying, fs.ErrNotExist) {
		err = errors.Join(err, copying)
	}
	return err
}

// takeBelongings moves a copy's key and mods into a folder, and those of its small files that the folder lacks.
func takeBelongings(from, dir string) error {
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	if err := os.RemoveAll(filepath.Join(dir, modsFolder)); err != nil {
		return err
	}
	for _, entry := range entries {
		target := filepath.Join(dir, entry.Name())
		_, missing := os.Lstat(target)
		wanted := entry.Name() == keyFile || missing != nil && entry.Name() != databaseFile
		if !wanted {
			continue
		}
		if err := moveIntoPlace(filepath.Join(from, entry.Name()), target); err != nil {
			return fmt.Errorf("cannot restore %s: %w", entry.Name(), err)
		}
	}
	return nil
}
