// Package builds is a player's files of builds: it lists them, opens them as clips, and saves clips as them.
//
//	entries, err := builds.List(folder)
//	opened, note, err := builds.Open(path, catalogue, folder)
//	err = builds.Save(path, opened)
//
// Everything in it waits for the disk.
package builds

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/exchange/schematic"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/terrain"
)

// MaxListed is the most entries of a folder that are looked at.
const MaxListed = 5000

// Endings is those of the files that can be opened.
var Endings = []string{".schem", ".litematic", ".schematic", ".nbt", ".mts", ".vox"}

// Formats is the endings of those that can be saved, the usual one first.
var Formats = []string{".schem", ".mts", ".vox"}

// Entry is a build or a folder.
type Entry struct {
	Name     string
	IsFolder bool
	Bytes    int64
}

// List returns a folder's folders and then its builds, by name. A folder that does not exist has none.
func List(folder string) (entries []Entry, err error) {
	dir, err := os.Open(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = dir.Close() }()
	found, err := dir.Readdirnames(MaxListed)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	for _, name := range found {
		info, err := os.Stat(filepath.Join(folder, name))
		isBuild := slices.Contains(Endings, strings.ToLower(filepath.Ext(name)))
		if err == nil && !strings.HasPrefix(name, ".") && (info.IsDir() || isBuild) {
			entries = append(entries, Entry{name, info.IsDir(), info.Size()})
		}
	}
	rank := map[bool]int{false: 1}
	slices.SortFunc(entries, func(a, b Entry) int {
		byName := cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
		return cmp.Or(cmp.Compare(rank[a.IsFolder], rank[b.IsFolder]), byName)
	})
	return entries, nil
}

// Open reads a file in any format, for a world's blocks. The player's folder may have a table of names, as a world's
// does. The note is what a builder should know of the result, or nothing.
func Open(path string, known *game.Catalogue, folder string) (opened *clip.Clip, note string, err error) {
	build, err := schematic.Open(path, schematic.Options{}, known, folder)
	if err != nil {
		return nil, "", err
	}
	size := clip.Size{X: build.Size[0], Y: build.Size[1], Z: build.Size[2]}
	if err := clip.CheckBox(size.Box(), "paste"); err != nil {
		return nil, "", fmt.Errorf("%s is %v: %w, or use the import command", filepath.Base(path), size, err)
	}
	opened, _ = clip.New(size)
	take, cell := opened.From(terrain.BlockPos{}), new(terrain.Cell)
	for _, pos := range build.Cells() {
		cell.Reset(terrain.Air)
		if err := build.Paint(pos, nil, cell); err != nil {
			return nil, "", err
		}
		take(pos, cell)
	}
	for at, value := range build.Data {
		if value != nil && size.Box().Contains(at) {
			opened.Data[at] = value
		}
	}
	return opened, noteOn(build.Unmapped), opened.CheckData()
}

// noteOn names the first few kinds of block that have no match here.
func noteOn(unmapped []string) string {
	const named = 3
	if len(unmapped) == 0 {
		return ""
	}
	note := "Other blocks stand in for " + strings.Join(unmapped[:min(len(unmapped), named)], ", ")
	if more := len(unmapped) - named; more > 0 {
		note += fmt.Sprintf(" and %d more", more)
	}
	return note + "."
}

// Save writes a clip in the format that a path ends in, whole or not at all. It makes the path's folder.
func Save(path string, saved *clip.Clip) error {
	box := saved.Size().Box()
	region, err := schematic.NewRegion(box, strings.TrimPrefix(filepath.Ext(path), "."))
	if err != nil {
		return err
	}
	cell := new(terrain.Cell)
	for pos := range box.Cells() {
		cell.Reset(terrain.Air)
		saved.Paint(box.Min, false, pos, cell)
		region.Add(pos, cell)
	}
	region.Data = saved.Data
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return files.Replace(path, 0o644, region.Write)
}
