package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// Repair replaces a folder's world with its salvage, once rebuild has finished that. It returns the
// folder in which it kept the original. If it fails or is killed, the world is as it was. A world in an
// older format comes out in the newest.
func Repair(ctx context.Context, dir string, rebuild func(*Salvage) error) (original string, err error) {
	if !Exists(dir) {
		return "", errNoWorld
	}
	lock, err := lockFolder(dir)
	if err != nil {
		return "", err
	}
	work := filepath.Join(dir, "repair"+unfinishedSuffix)
	defer func() { err = errors.Join(err, os.RemoveAll(work), giveToOwnerOf(dir, dir), lock.Close()) }()
	// SQLite writes even to read, so it is given a copy, and another is kept.
	kept, source, fresh := filepath.Join(work, "kept"), filepath.Join(work, "source"), filepath.Join(work, "fresh")
	err = errors.Join(os.RemoveAll(work), copyDatabase(dir, kept), copyDatabase(dir, source), makeFolder(fresh))
	if err != nil {
		return "", err
	}
	v, err := salvage(ctx, source, fresh)
	if err != nil {
		return "", err
	}
	if err := errors.Join(rebuild(v), v.Close()); err != nil {
		return "", err
	}
	original = freeName(dir, "damaged-")
	if err := moveIntoPlace(kept, original); err != nil {
		return "", err
	}
	return original, replaceDatabase(ctx, dir, fresh)
}

// freeName returns the first path in a folder that is a prefix and a number, and that nothing has.
func freeName(dir, prefix string) string {
	for n := 1; ; n++ {
		path := filepath.Join(dir, prefix+strconv.Itoa(n))
		if _, err := os.Lstat(path); err != nil {
			return path
		}
	}
}

// replaceDatabase moves the database of the folder fresh over that of a folder that is locked.
func replaceDatabase(ctx context.Context, dir, fresh string) error {
	// SQLite would apply the old write-ahead log to the new file, so it is emptied into the old one first.
	path := filepath.Join(dir, databaseFile)
	old := connect(path, 1, "writable_schema(1)", "synchronous(FULL)")
	_ = onSQLite(ctx, old).exec("PRAGMA wal_checkpoint(TRUNCATE)") // it may be too damaged for that
	_ = old.Close()
	for _, suffix := range []string{walSuffix, "-shm"} {
		if err := os.Remove(path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := syncFolder(dir); err != nil {
		return err
	}
	return moveIntoPlace(filepath.Join(fresh, databaseFile), path)
}

func copyDatabase(from, to string) error {
	err := makeFolder(to)
	for _, name := range []string{databaseFile, databaseFile + walSuffix} {
		copying := copyFile(filepath.Join(from, name), filepath.Join(to, name), 0o600)
		if !errors.Is(copying, fs.ErrNotExist) {
			err = errors.Join(err, copying)
		}
	}
	return errors.Join(err, syncFolder(to))
}
