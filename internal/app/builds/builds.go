// Package builds is a player's files of builds: it lists them, opens them as clips, and saves clips as them.
//
//	entries, err := builds.List(folder)
//	opened, note, err := builds.Open(path, catalogue, folder)
//	approximated, err := builds.Formats[0].For(path).Save(opened)
//
// Everything in it waits for the disk.
package builds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/exchange/saves"
	"terrace.example/terrace/internal/exchange/schematic"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/terrain"
)

// maxListed is the most entries of a folder that are looked at.
const maxListed = 5000

// Endings is those of the files that can be opened.
var Endings = []string{".schem", ".litematic", ".schematic", ".nbt", ".mts", ".vox"}

// Format is a way to save a build.
type Format struct {
	// Label is what a builder knows it by.
	Label, Ending string
	sponge2       bool
}

// Formats is those that a build can be saved in, the usual one first.
var Formats = []Format{
	{Label: "WorldEdit", Ending: ".schem"},
	{Label: "WorldEdit 7.2", Ending: ".schem", sponge2: true},
	{Label: "Luanti", Ending: ".mts"},
	{Label: "MagicaVoxel", Ending: ".vox"},
}

// Target is a file that is to be saved.
type Target struct {
	Path   string
	Format Format
}

// For returns the file that a path means in this format. If the path ends as another format does, that one wins.
func (f Format) For(path string) Target {
	ending := strings.ToLower(filepath.Ext(path))
	if ending == f.Ending {
		return Target{path, f}
	}
	if i := slices.IndexFunc(Formats, func(other Format) bool { return other.Ending == ending }); i >= 0 {
		return Target{path, Formats[i]}
	}
	return Target{path + f.Ending, f}
}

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
	found, err := dir.Readdirnames(maxListed)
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
		return nil, "", cmp.Or(refuseWorld(path), err)
	}
	size := clip.Size{X: build.Size[0], Y: build.Size[1], Z: build.Size[2]}
	if err := clip.CheckBox(size.Box(), "paste"); err != nil {
		return nil, "", fmt.Errorf("cannot paste %s, which is %v: %w, or use the import command", path, size, err)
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
	return opened, noteOn(&build.Summary), clip.CheckData(opened.Data)
}

// refuseWorld returns the way to open a path, if it is a whole world of another game's.
func refuseWorld(path string) (advice error) {
	if outline, err := saves.Examine(context.Background(), path); err == nil {
		advice = fmt.Errorf("“%s” is a whole %s world, and not a build; leave this game, and drop it on the main menu",
			outline.Name, outline.Format.Title())
	}
	return advice
}

// noteOn names the first few kinds of block that have no match here, and counts the chests and signs that were emptied.
func noteOn(s *schematic.Summary) string {
	const mostNamed = 3
	var sentences []string
	if named := s.Unmapped[:min(len(s.Unmapped), mostNamed)]; len(named) > 0 {
		list := strings.Join(named, ", ")
		if more := len(s.Unmapped) + s.MoreUnmapped - len(named); more > 0 {
			list += fmt.Sprintf(" and %d more", more)
		}
		sentences = append(sentences, "Other blocks stand in for "+list+".")
	}
	if s.LeftEmpty > 0 {
		sentences = append(sentences, fmt.Sprintf("Past the limit, %d of its chests and signs are empty.", s.LeftEmpty))
	}
	return strings.Join(sentences, " ")
}

// Save writes a clip, whole or not at all, and makes the file's folder. It returns how many blocks it wrote as the
// nearest that the other game has.
func (t Target) Save(saved *clip.Clip) (approximated int, err error) {
	box := saved.Size().Box()
	region, err := schematic.NewRegion(box, strings.TrimPrefix(t.Format.Ending, "."))
	if err != nil {
		return 0, err
	}
	cell := new(terrain.Cell)
	for pos := range box.Cells() {
		cell.Reset(terrain.Air)
		saved.Paint(box.Min, false, pos, cell)
		region.Add(pos, cell)
	}
	region.Data, region.Sponge2 = saved.Data, t.Format.sponge2
	if err := os.MkdirAll(filepath.Dir(t.Path), 0o750); err != nil {
		return 0, err
	}
	err = files.Replace(t.Path, 0o644, region.Write)
	return region.Approximated(), err
}
