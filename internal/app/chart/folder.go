package chart

import (
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"terrace.example/terrace/internal/text/files"
)

const (
	folderChartBytes = 16 << 20
	folderAllBytes   = 256 << 20
)

// InFolder returns a shelf in a folder, which is made when it is first needed.
func InFolder(dir string) *Shelf {
	return &Shelf{store: folder(dir), chartBytes: folderChartBytes, allBytes: folderAllBytes, saveEvery: time.Minute}
}

// folder has a folder for each chart, with a file for each part.
type folder string

func (f folder) path(name string, part int) string {
	return filepath.Join(string(f), name, strconv.Itoa(part)+".map")
}

func (f folder) read(name string, part int) ([]byte, error) {
	file, err := os.Open(f.path(name, part))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, folderChartBytes))
}

func (f folder) write(name string, part int, data []byte) error {
	path := f.path(name, part)
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return files.Replace(path, 0o600, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// list passes over what it cannot read, and whatever else the player has put in the folder.
func (f folder) list() (charts []stored) {
	written := map[string]time.Time{}
	found, _ := os.ReadDir(string(f))
	for _, entry := range found {
		c := stored{name: entry.Name()}
		if digest, err := hex.DecodeString(c.name); err != nil || len(digest) != nameBytes {
			continue
		}
		for part := range parts {
			info, err := os.Stat(f.path(c.name, part))
			if err != nil {
				continue
			}
			c.size += int(info.Size())
			if info.ModTime().After(written[c.name]) {
				written[c.name] = info.ModTime()
			}
		}
		charts = append(charts, c)
	}
	slices.SortFunc(charts, func(a, b stored) int { return written[b.name].Compare(written[a.name]) })
	return charts
}

func (f folder) remove(name string) {
	_ = os.RemoveAll(filepath.Join(string(f), name)) // the next save tries again
}
