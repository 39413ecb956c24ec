package saves

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/files"
)

// tree is the folders and files of the disk or of a zip. Its paths have the system's separator.
type tree interface {
	// list returns what a folder holds, or nothing if it cannot be read.
	list(folder string) listing
	open(file string) (io.ReadCloser, error)
}

// entry is a folder or an ordinary file.
type entry struct {
	name     string
	isFolder bool
}

// listing is a folder's entries. Its methods take names in lower case, and match them in any.
type listing []entry

// find returns an entry's own spelling of its name, or "".
func (l listing) find(name string, isFolder bool) (spelling string) {
	for _, e := range l {
		if e.isFolder == isFolder && strings.EqualFold(e.name, name) && spelling != name {
			spelling = e.name
		}
	}
	return spelling
}

func (l listing) hasFile(name string) bool   { return l.find(name, false) != "" }
func (l listing) hasFolder(name string) bool { return l.find(name, true) != "" }

// withEnding returns the files whose names end in one of some ways.
func (l listing) withEnding(endings ...string) (files []string) {
	for _, e := range l {
		if !e.isFolder && slices.Contains(endings, strings.ToLower(filepath.Ext(e.name))) {
			files = append(files, e.name)
		}
	}
	return files
}

// isLitter reports whether a name is one that macOS gives to its notes on a file.
func isLitter(name string) bool { return name == "__MACOSX" || strings.HasPrefix(name, "._") }

// descend returns the folder at a route such as "dim-1/region" under another, or "". An empty route stays put.
func descend(t tree, folder, route string) string {
	for step := range strings.FieldsFuncSeq(route, func(r rune) bool { return r == '/' }) {
		name := t.list(folder).find(step, true)
		if name == "" {
			return ""
		}
		folder = filepath.Join(folder, name)
	}
	return folder
}

// head returns the first bytes of a file, or as many as can be read.
func head(t tree, file string, length int64) []byte {
	in, err := t.open(file)
	if err != nil {
		return nil
	}
	defer func() { _ = in.Close() }()
	data, _ := io.ReadAll(io.LimitReader(in, length))
	return data
}

// disk is the tree of this machine's files. It follows links, as people move their saves with them.
type disk struct{}

// maxListed is how many entries of one folder on the disk are looked at.
const maxListed = 20_000

func (disk) list(folder string) (l listing) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil
	}
	dir, err := os.Open(folder)
	if err != nil {
		return nil
	}
	defer func() { _ = dir.Close() }()
	entries, _ := dir.ReadDir(maxListed)
	for _, e := range entries {
		mode := e.Type()
		if mode&(fs.ModeSymlink|fs.ModeIrregular) != 0 { // a junction on Windows is irregular
			if target, err := os.Stat(filepath.Join(folder, e.Name())); err == nil {
				mode = target.Mode()
			}
		}
		if (mode.IsDir() || mode.IsRegular()) && !isLitter(e.Name()) {
			l = append(l, entry{e.Name(), mode.IsDir()})
		}
	}
	slices.SortFunc(l, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	return l
}

func (disk) open(file string) (io.ReadCloser, error) { return files.OpenOrdinary(file) }
