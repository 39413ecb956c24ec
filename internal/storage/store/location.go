package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"terrace.example/terrace/terrain"
)

// Location is where a world is kept.
type Location struct {
	// Dir is the world's folder. With a URL, its last element names the world, and the folder need
	// not exist: it holds only settings and mods.
	Dir string
	// URL is that of a PostgreSQL database, or empty. It may hold a password, so print the Location.
	URL string
}

// Name returns the world's name.
func (l Location) Name() string {
	path, _ := filepath.Abs(l.Dir)
	return filepath.Base(path)
}

// String describes the world for people.
func (l Location) String() string {
	if l.URL == "" {
		return "the world in " + l.Dir
	}
	return fmt.Sprintf("the world %q", l.Name())
}

// check keeps a URL out of a folder's name, and so out of messages.
func (l Location) check() error {
	if IsURL(l.Dir) {
		return errors.New("a database's URL is no world's name; give it with --store")
	}
	return nil
}

// IsURL reports whether text is meant as a database's URL, and not as a folder.
func IsURL(text string) bool { return strings.Contains(text, "://") }

// Open opens the world for this process alone to change, creating it from the recipe if there is
// none; an empty seed is then chosen at random. It refuses a recipe that contradicts the world.
// It upgrades a world in an older format; if that fails or is killed, the world is as it was.
//
// If another process has the world, it is named in an error. But in PostgreSQL, if standby is not nil,
// Open returns when the database can be reached and this node has taken over.
func (l Location) Open(ctx context.Context, recipe terrain.Recipe, standby *Standby) (Store, error) {
	if _, err := recipe.Resolve(); err != nil {
		return nil, err
	}
	if err := l.check(); err != nil {
		return nil, err
	}
	var d *database
	var err error
	if l.URL == "" {
		d, err = openFolder(ctx, l.Dir, recipe)
	} else {
		d, err = openPostgres(ctx, l, recipe, standby)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open %v: %w", l, err)
	}
	return d, nil
}

// Open is [Location.Open] for a folder.
func Open(dir string, recipe terrain.Recipe) (Store, error) {
	return Location{Dir: dir}.Open(context.Background(), recipe, nil)
}

// OpenToRead is [Location.Read] for a folder.
func OpenToRead(dir string) (*Snapshot, error) { return Location{Dir: dir}.Read(context.Background()) }

// Exists reports whether a folder holds a world.
func Exists(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, databaseFile))
	return err == nil
}

// errNoWorld means that there is nothing to read.
var errNoWorld = errors.New("there is no world there; make one with: terraced world create DIR")

// Read returns the world as it is now, even while a server runs it. The context bounds the
// snapshot's whole life.
//
// A world in an older format is left as it is: what is read is a temporary copy, in the newest format.
func (l Location) Read(ctx context.Context) (*Snapshot, error) {
	stored, err := l.view(ctx)
	if err != nil {
		return nil, err
	}
	w, err := newSnapshot(ctx, l, stored)
	return w, l.cannotRead(err)
}

// Describe is quick in every format, unlike Read. Of an older one, it returns only the Recipe and FormatVersion.
func (l Location) Describe(ctx context.Context) (Info, error) {
	stored, err := l.view(ctx)
	if err != nil {
		return Info{}, err
	}
	info, err := stored.describe()
	return info, errors.Join(l.cannotRead(err), stored.Close())
}
