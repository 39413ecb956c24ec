package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"terrace.example/terrace/internal/text/tomledit"
)

const (
	modsFolder, settingsFile = "mods", "terrace.toml"
	// maxLooseFile tells settings and tables from the recordings and logs that may lie beside them.
	maxLooseFile = 1 << 20
	// maxDepth ends a loop of links.
	maxDepth = 16
)

// copyBelongings copies what else a world's folder holds: its mods, and its small files.
func copyBelongings(from, to string) error {
	return copyTree(from, to, 0, func(info fs.FileInfo) bool {
		name := info.Name()
		if info.IsDir() {
			return name == modsFolder
		}
		storesOwn := name == lockFile || name == keyFile || strings.HasPrefix(name, databaseFile)
		return info.Size() <= maxLooseFile && !storesOwn
	})
}

func isFinished(info fs.FileInfo) bool { return !strings.HasSuffix(info.Name(), unfinishedSuffix) }

// forgetDatabase takes the store out of a copy's settings, as it would lead back to the original.
func forgetDatabase(settings string) error {
	file, err := tomledit.Read(settings, maxLooseFile)
	if err != nil {
		return nil //nolint:nilerr // settings that cannot be read name no database
	}
	removed := file.Remove("store")
	if !removed {
		return nil
	}
	return file.Write(settings)
}

// copyTree copies the entries of a folder that are wanted, and all that is in them. It follows links.
func copyTree(from, to string, depth int, wanted func(fs.FileInfo) bool) error {
	if depth > maxDepth {
		return fmt.Errorf("%s is more than %d folders deep; remove the link that loops", from, maxDepth)
	}
	entries, err := os.ReadDir(from)
	if err == nil {
		err = makeFolder(to)
	}
	for _, entry := range entries {
		source, target := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		info, missing := os.Stat(source)
		switch {
		case err != nil || missing != nil || !wanted(info):
		case info.IsDir():
			err = copyTree(source, target, depth+1, isFinished)
		case info.Mode().IsRegular():
			err = copyFile(source, target, info.Mode())
			if errors.Is(err, fs.ErrNotExist) {
				err = nil // it was removed meanwhile
			}
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil // a world in a database need have no folder
	} else if err != nil {
		return err
	}
	return syncFolder(to)
}
