package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	goruntime "runtime"
	"syscall"
)

// syncFolder makes the names in a folder survive a power cut. Windows has no such call, nor have
// some file systems.
func syncFolder(dir string) error {
	if goruntime.GOOS == "windows" {
		return nil
	}
	file, err := os.Open(dir)
	if err != nil {
		return err
	}
	err = file.Sync()
	if errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		err = nil
	}
	return errors.Join(err, file.Close())
}

// makeFolder makes a folder and those above it, so that they survive a power cut.
func makeFolder(dir string) error {
	dir = filepath.Clean(dir)
	info, err := os.Stat(dir)
	switch {
	case err == nil && !info.IsDir():
		return errors.New(dir + " is a file, and not a folder")
	case !errors.Is(err, fs.ErrNotExist) || filepath.Dir(dir) == dir:
		return err
	}
	if err := makeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o750); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncFolder(filepath.Dir(dir))
}

// moveIntoPlace gives its name to something that is finished and synced.
func moveIntoPlace(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(to))
}

// copyFile copies and syncs a file. It must not be a database that this process has open: closing
// it would drop SQLite's locks.
func copyFile(from, to string, mode fs.FileMode) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	file, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode.Perm()|0o200)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, source)
	return errors.Join(err, file.Sync(), file.Close())
}

// makeWhole makes a folder appear with all that fill puts in it, or not at all.
func makeWhole(dir string, fill func(dir string) error) (err error) {
	dir, err = filepath.Abs(dir)
	if err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target
	}
	entries, err := os.ReadDir(dir)
	if len(entries) > 0 {
		return errors.New("the folder is not empty; choose a new one")
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	work := filepath.Join(filepath.Dir(dir), "."+filepath.Base(dir)+unfinishedSuffix)
	if err := makeFolder(work); err != nil {
		return err
	}
	lock, err := lockFolder(work)
	if err != nil {
		return err
	}
	// Windows cannot move a folder in which a file is open.
	err = errors.Join(refill(work, fill), lock.Close())
	if err == nil {
		err = os.Remove(dir)
		if err == nil || errors.Is(err, fs.ErrNotExist) {
			return moveIntoPlace(work, dir)
		}
		err = fmt.Errorf("%w; choose a new folder inside it", err)
	}
	return errors.Join(err, os.RemoveAll(work))
}

// refill fills a locked folder, once it has removed what a process that was killed has left there.
func refill(dir string, fill func(dir string) error) error {
	left, err := os.ReadDir(dir)
	for _, entry := range left {
		if entry.Name() != lockFile {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
		}
	}
	if err != nil {
		return err
	}
	return fill(dir)
}
