package mods

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/world/manifest"
)

// Folder is where mods are, in a world's folder.
const Folder = "mods"

// Source is all that a mod starts from, so that a replay needs no other file.
type Source struct {
	Name string
	// Manifest has the host's values for its settings.
	Manifest manifest.Manifest
	// Files holds its scripts, pictures, models and sounds, by their path in its folder. Unread says why any of the
	// last two are missing.
	Files, Unread map[string]string
	// Fault is why it cannot be loaded, if so.
	Fault string
	// Guards is the events that it then seems to have vetoes for.
	Guards Kinds
	// Data is what it has saved, under keys that start with its Prefix.
	Data []Datum
	Seed uint64

	// checkedAt is its folder as a modder knows it, if it is being checked by itself.
	checkedAt string
}

// Prefix starts the key of each of the mod's data.
func (s *Source) Prefix() string { return "mod/" + strings.ToLower(s.Name) + "/" }

// folder returns the mod's, as messages name it.
func (s *Source) folder() string { return cmp.Or(s.checkedAt, Folder+"/"+s.Name) }

// Read returns the mods in a world's folder, without their data or seeds. They are in order of name, but each comes
// after those that it depends on.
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
		if !meantAsMod(dir, entry.Name()) {
			continue
		}
		if len(sources) == maxMods {
			return nil, fmt.Errorf("%s holds more than the limit of %d mods; remove some", dir, maxMods)
		}
		sources = append(sources, readSource(dir, Source{Name: entry.Name()}, sources))
	}
	return arrange(dir, sources)
}

// ReadOne returns the mod in a folder, which may be anywhere, after those beside it that it depends on.
func ReadOne(folder string) ([]Source, error) {
	whole, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	if err := checkIsMod(folder); err != nil {
		return nil, err
	}
	dir := filepath.Dir(whole)
	read := func(name, at string) Source {
		return readSource(dir, Source{Name: name, checkedAt: filepath.ToSlash(at)}, nil)
	}
	sources := []Source{read(filepath.Base(whole), filepath.Clean(folder))}
	beside, _ := os.ReadDir(dir) // without them, it is told what it lacks
	for i := 0; i < len(sources); i++ {
		for _, entry := range beside {
			name := entry.Name()
			_, needed := sources[i].Manifest.Dependency(name)
			if needed && !hasNamed(sources, name) && len(sources) < maxMods {
				sources = append(sources, read(name, filepath.Join(folder, "..", name)))
			}
		}
	}
	return arrange(dir, sources)
}

// checkIsMod returns what to give instead, if a path is plainly not that of one mod's folder.
func checkIsMod(folder string) error {
	info, err := os.Stat(folder)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no folder %s", folder)
	case err != nil:
		return err
	case !info.IsDir():
		return fmt.Errorf("%s is a file; give the mod's folder", folder)
	}
	dir := os.DirFS(folder)
	own, _ := fs.Glob(dir, "init.lua") // which fails only for a bad pattern
	inner, _ := fs.Glob(dir, "*/init.lua")
	if len(own) == 0 && len(inner) > 0 {
		return fmt.Errorf("%s holds mods; give one, such as %s", folder, filepath.Join(folder, filepath.Dir(inner[0])))
	}
	return nil
}

func hasNamed(sources []Source, name string) bool {
	return slices.ContainsFunc(sources, func(s Source) bool { return strings.EqualFold(s.Name, name) })
}

// meantAsMod reports whether something in the folder of mods is one, or was meant to be.
func meantAsMod(dir, name string) bool {
	info, err := os.Stat(filepath.Join(dir, name))
	return !hidden(name) && (err != nil || info.IsDir() || strings.HasSuffix(name, ".lua"))
}

// readSource fills in a source that has its name, given those that have been read before it.
func readSource(dir string, source Source, earlier []Source) Source {
	name := source.Name
	source.Files, source.Unread = map[string]string{}, map[string]string{}
	info, err := os.Stat(filepath.Join(dir, name)) // Stat follows a link, so a mod may live elsewhere
	switch {
	case err != nil:
	case !info.IsDir():
		meant := strings.TrimSuffix(name, ".lua")
		err = fmt.Errorf("a mod is a folder; move this file to %s/%s/init.lua", Folder, meant)
	case !manifest.IsName(name):
		err = errors.New(manifest.NameRule + "; rename the folder")
	case hasNamed(earlier, name):
		err = errors.New("another mod has this name in another letter case; rename the folder")
	default:
		err = source.readFiles(os.DirFS(filepath.Join(dir, name)))
	}
	if err != nil {
		source.Files, source.Fault = nil, source.folder()+": "+err.Error()
		source.Guards = guardsOfUnreadable(dir, name)
	}
	return source
}

// arrange gives some mods the host's settings, and puts them in the order of loading.
func arrange(dir string, sources []Source) ([]Source, error) {
	overrides, err := readOverrides(dir)
	if err != nil {
		return nil, err
	}
	listed := make([]manifest.Mod, len(sources))
	for i, source := range sources {
		listed[i] = manifest.Mod{Name: source.Name, Manifest: source.Manifest}
	}
	order, faults := manifest.Order(listed)
	var arranged []Source
	for _, i := range order {
		source := sources[i]
		source.Manifest.Settings, err = overrides.Apply(source.Name, source.Manifest.Settings)
		switch {
		case source.Fault != "":
		case faults[i] != nil:
			source.Fault = source.folder() + ": " + faults[i].Error()
		case err != nil:
			source.Fault = Folder + "/" + err.Error()
		}
		arranged = append(arranged, source)
	}
	return arranged, nil
}

func readOverrides(dir string) (manifest.Overrides, error) {
	text, err := files.ReadText(filepath.Join(dir, manifest.OverridesFile), manifest.MaxBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	overrides, err := manifest.ParseOverrides(text)
	if err != nil {
		return nil, fmt.Errorf("%s%c%w", dir, filepath.Separator, err)
	}
	return overrides, nil
}
