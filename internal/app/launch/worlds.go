package launch

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/exchange/saves"
	"terrace.example/terrace/internal/storage/config"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/terrain"
)

// MaxName is the most characters in a world's name.
const MaxName = 40

// World is one of the player's own worlds.
type World struct {
	Dir, Name             string
	Seed, Mode, Generator string
	Difficulty            game.Difficulty
	Played                time.Time
	// Origin says which world of which game it was converted from, if it was.
	Origin string
	// Problem is why it cannot be read, if so.
	Problem error
}

// ListWorlds returns the worlds in a folder, the last played first.
func ListWorlds(dir string) (worlds []World, err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if store.Exists(path) && !strings.HasPrefix(entry.Name(), ".") {
			worlds = append(worlds, describe(path))
		}
	}
	slices.SortStableFunc(worlds, func(a, b World) int { return b.Played.Compare(a.Played) })
	return worlds, err
}

func describe(dir string) World {
	w := World{Dir: dir, Name: filepath.Base(dir), Played: store.LastOpened(dir)}
	set, err := config.Load(dir)
	w.Problem = err
	if err != nil {
		return w
	}
	info, err := store.Location{Dir: dir}.Describe(context.Background())
	set.Mode = cmp.Or(set.Mode, info.Mode)
	w.Name, w.Mode = names.Printable(set.Title(dir)), set.GameMode().String()
	w.Difficulty = set.GameDifficulty()
	w.Problem = err
	if err == nil {
		w.Seed, w.Generator = names.Printable(info.Recipe.Seed), info.Recipe.Generator
	}
	if base := info.Base; base != nil {
		w.Origin = "the " + saves.Format(base.Source).Title() + " world “" + names.Printable(base.Name) + "”"
	}
	return w
}

// CreateWorld makes a world from a name, a seed, a mode, a difficulty and a generator, in a new folder named after it.
func CreateWorld(dir string, w World) (World, error) {
	w.Name = cmp.Or(strings.TrimSpace(w.Name), "New world")
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return w, err
	}
	for n := 1; ; n++ {
		w.Dir = folderFor(dir, w.Name, n)
		err := os.Mkdir(w.Dir, 0o750)
		if err == nil {
			break
		}
		if !errors.Is(err, fs.ErrExist) {
			return w, err
		}
	}
	err := errors.Join(RenameWorld(w.Dir, w.Name), config.Set(w.Dir, "mode", w.Mode))
	if err == nil && w.Difficulty != game.Normal {
		err = config.Set(w.Dir, "difficulty", w.Difficulty.String())
	}
	if err == nil {
		var world store.Store
		world, err = store.Open(w.Dir, terrain.Recipe{Seed: w.Seed, Generator: w.Generator})
		if err == nil {
			err = errors.Join(world.SaveMode(w.Mode), world.Close())
		}
	}
	if err != nil {
		return w, errors.Join(err, os.RemoveAll(w.Dir))
	}
	return w, nil
}

// folderFor returns the nth choice of folder for a world. The number also keeps it from being a name that Windows
// reserves.
func folderFor(dir, name string, n int) string {
	return filepath.Join(dir, files.Slug(name)+"-"+strconv.Itoa(n))
}

// RenameWorld changes what a world is called. Its folder stays.
func RenameWorld(dir, name string) error { return config.Set(dir, "name", names.Printable(name)) }

// DeleteWorld removes a world, unless it is open.
func DeleteWorld(dir string) error { return store.Delete(dir) }
