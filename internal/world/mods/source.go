package mods

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"terrace.example/terrace/internal/text/files"
)

// Folder is where mods are, in a world's folder.
const Folder = "mods"

// Source is all that a mod starts from, so that a replay needs no other file.
type Source struct {
	Name string
	// Files holds its scripts, pictures, models and sounds, by their path in its folder.
	Files map[string]string
	// Fault is why it could not be read, if so.
	Fault string
	// Guards is the events that it then seems to have vetoes for.
	Guards Kinds
	// Data is what it has saved, under keys that start with its Prefix.
	Data []Datum
	Seed uint64
}

// Prefix starts the key of each of the mod's data.
func (s *Source) Prefix() string { return "mod/" + strings.ToLower(s.Name) + "/" }

func (s *Source) folder() string { return Folder + "/" + s.Name }

var modName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,31}$`)

// Read returns the mods in a world's folder, by name, without their data or seeds.
func Read(world string) ([]Source, error) {
	dir := filepath.Join(world, Folder)
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the mods: %w", err)
	}
	var sources []Source
	for _, entry := range entries {
		source := Source{Name: entry.Name(), Files: map[string]string{}}
		// Stat follows a link, so a mod may live elsewhere.
		info, err := os.Stat(filepath.Join(dir, source.Name))
		switch stem, script := strings.CutSuffix(source.Name, ".lua"); {
		case hidden(source.Name), err == nil && !info.IsDir() && !script:
			continue
		case len(sources) == maxMods:
			return nil, fmt.Errorf("%s holds more than the limit of %d mods; remove some", dir, maxMods)
		case err != nil:
		case !info.IsDir():
			err = fmt.Errorf("a mod is a folder; move this file to %s/%s/init.lua", Folder, stem)
		case !modName.MatchString(source.Name):
			err = errors.New("a mod's name is up to 32 of the letters a to z, digits, dots, hyphens or underscores; " +
				"rename the folder")
		case slices.ContainsFunc(sources, func(other Source) bool { return other.Prefix() == source.Prefix() }):
			err = errors.New("another mod has this name in another letter case; rename the folder")
		default:
			err = source.readFiles(os.DirFS(filepath.Join(dir, source.Name)))
		}
		if err != nil {
			source.Files, source.Fault = nil, source.folder()+": "+err.Error()
			source.Guards = guardsOfUnreadable(dir, source.Name)
		}
		sources = append(sources, source)
	}
	return sources, nil
}

// hidden reports whether a name is one that tools leave behind, or that a person has set aside.
func hidden(name string) bool { return name[0] == '.' || name == "__MACOSX" }

// fileKinds is the files of a mod that are read.
var fileKinds = []string{".lua", ".png", ".vox", ".schem", ".mts", ".wav", ".ogg"}

func (s *Source) readFiles(dir fs.FS) error {
	total, near := 0, ""
	err := fs.WalkDir(dir, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if strings.HasPrefix(strings.ToLower(entry.Name()), "init.") {
			near = cmp.Or(near, name)
		}
		kind := strings.ToLower(path.Ext(name))
		switch {
		case hidden(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case hidden(entry.Name()), entry.IsDir(), !slices.Contains(fileKinds, kind):
			return nil
		}
		content, err := readFile(dir, name, maxModFolder-total)
		total += len(content)
		if err == nil && (total > maxModFolder || len(s.Files) == maxFiles) {
			return fmt.Errorf("its files pass the limit of %d files or %d MiB",
				maxFiles, maxModFolder>>20)
		}
		if err == nil && kind == ".lua" {
			content, err = decode(name, content)
		}
		s.Files[name] = content
		return err
	})
	switch _, found := s.Files["init.lua"]; {
	case err != nil || found:
		return err
	case near != "":
		return fmt.Errorf("it has no init.lua; did you mean %s? Rename or move that", near)
	}
	return errors.New("it has no init.lua")
}

// readFile reads at most limit + 1 bytes, so that the caller can tell a file that is too long.
func readFile(dir fs.FS, name string, limit int) (string, error) {
	// Opening a pipe would wait for ever.
	if info, err := fs.Stat(dir, name); err != nil {
		return "", err
	} else if !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not an ordinary file", name)
	}
	file, err := dir.Open(name)
	if err != nil {
		return "", err
	}
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	return string(content), errors.Join(err, file.Close())
}

// decode undoes what editors do to text: a byte-order mark, UTF-16, and their own line ends.
func decode(name, content string) (string, error) {
	text, err := files.Text(strings.NewReader(content), maxScript)
	if err != nil {
		return "", fmt.Errorf("%s: %w; split it, and use require", name, err)
	}
	for i, line := range strings.Split(text, "\n") {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return "", fmt.Errorf("%s:%d: this line is not UTF-8; save the file as UTF-8", name, i+1)
		}
	}
	if strings.HasPrefix(text, "#!") {
		text = "--" + text
	}
	return text, nil
}
