package convert

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"terrace.example/terrace/internal/exchange/anvil"
	"terrace.example/terrace/internal/exchange/foreign"
	"terrace.example/terrace/internal/exchange/luanti"
	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/internal/exchange/saves"
	"terrace.example/terrace/internal/storage/config"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/terrain"
)

// Options says what to convert, and how.
type Options struct {
	// Source is whatever [saves.Locate] takes. Dir is a folder that is empty, or that does not exist.
	Source, Dir string
	// Name, if set, is what the new world is called, in place of the source's name.
	Name string
	// Dimension is the overworld if it is empty.
	Dimension foreign.Dimension
	// Box, if set, is the only part that is converted.
	Box *terrain.Box
	// NoSea leaves nothing around the land. SeaLevel, if set, is the y of the sea's surface.
	NoSea    bool
	SeaLevel *int32
	// Tables is the paths of tables of blocks that go over the built-in one.
	Tables []string
	// Progress, if set, is called by one goroutine at a time.
	Progress func(stage Stage, done, total int64)
}

// Stage is a part of the work.
type Stage string

// The stages. Only a zip is unpacked.
const (
	Unpacking  Stage = "unpacking"
	Converting Stage = "converting"
)

func (o *Options) progressOf(stage Stage) func(done, total int64) {
	return func(done, total int64) {
		if o.Progress != nil {
			o.Progress(stage, done, total)
		}
	}
}

// Run converts a world. Its folder appears whole or not at all.
func Run(ctx context.Context, options Options) (*Summary, error) {
	if files.IsInside(options.Dir, options.Source) {
		return nil, fmt.Errorf("%s is inside the source, which is never written to; choose a folder elsewhere",
			names.Printable(options.Dir))
	}
	summary := &Summary{Skipped: []string{}}
	err := store.Make(ctx, options.Dir, func(draft *store.Draft) (store.Origin, error) {
		scratch := filepath.Join(draft.Dir, "scratch")
		if err := os.Mkdir(scratch, 0o700); err != nil {
			return store.Origin{}, err
		}
		c := &conversion{Options: options, draft: draft, summary: summary}
		origin, err := c.run(ctx, scratch)
		return origin, errors.Join(err, os.RemoveAll(scratch))
	})
	if err != nil {
		return nil, err
	}
	return summary, nil
}

// conversion is one run.
type conversion struct {
	Options
	draft   *store.Draft
	summary *Summary

	table  *mapping.Table
	source foreign.World
	about  foreign.Description
	// box is the part of our world that the land may fill.
	box terrain.Box
	// land is filled in as the squares arrive.
	land store.Base
}

func (c *conversion) run(ctx context.Context, scratch string) (origin store.Origin, err error) {
	c.table, err = mapping.Load(terrain.BlockNamed, c.draft.Dir, c.Tables...)
	if err != nil {
		return origin, err
	}
	if err := c.open(ctx, scratch); err != nil {
		return origin, err
	}
	defer func() { err = errors.Join(err, c.source.Close()) }()
	tiles := c.chooseTiles()
	if err := c.chooseSurroundings(ctx, tiles); err != nil {
		return origin, err
	}
	if err := c.convertTiles(ctx, tiles); err != nil {
		return origin, err
	}
	if err := ctx.Err(); err != nil { // it may have ended during the last square
		return origin, err
	}
	if c.summary.Chunks == 0 {
		return origin, c.explainEmpty()
	}
	name, mode := cmp.Or(ourName(c.Name), c.land.Name), c.about.Mode.String()
	err = errors.Join(config.Set(c.draft.Dir, "name", name), config.Set(c.draft.Dir, "mode", mode))
	return store.Origin{Seed: ourSeed(c.about.Seed), Mode: mode, Base: c.land}, err
}

func (c *conversion) open(ctx context.Context, scratch string) error {
	save, err := saves.Locate(ctx, c.Source, scratch, c.Dimension, c.progressOf(Unpacking))
	if err != nil {
		return err
	}
	if save.Format == saves.Luanti {
		c.source, err = luanti.Open(ctx, save.Path, scratch)
	} else {
		c.source, err = anvil.Open(save.Path, save.Regions, cmp.Or(c.Dimension, foreign.Overworld))
	}
	if err != nil {
		return err
	}
	c.about = c.source.Describe()
	c.land.Source, c.land.Name = c.about.Format, ourName(cmp.Or(c.about.Name, save.Name))
	c.summary.Format, c.summary.Name = c.land.Source, c.land.Name
	for _, entry := range save.Damaged {
		c.summary.skip(foreign.Skip{What: entry + " is damaged in the zip"})
	}
	c.summary.skip(c.about.Skipped...)
	return nil
}

// maxNameRunes is what fits in a list of worlds.
const maxNameRunes = 64

func ourName(theirs string) string { return fmt.Sprintf("%.*s", maxNameRunes, names.Printable(theirs)) }

// ourSeed returns nothing, so that one is chosen, for a seed that we cannot keep.
func ourSeed(theirs string) string {
	recipe, err := terrain.Recipe{Seed: theirs}.Resolve()
	if err != nil {
		return ""
	}
	return recipe.Seed
}

// explainEmpty returns the error for a source that gave no land.
func (c *conversion) explainEmpty() error {
	source := names.Printable(c.Source)
	switch {
	case len(c.summary.Skipped) > 0:
		return fmt.Errorf("no part of %s can be read: %s; copy it again, or use a backup", source, c.summary.Skipped[0])
	case c.Box != nil:
		return fmt.Errorf("%s has no land from %v to %v; choose another part", source, c.Box.Min, c.Box.Max)
	}
	return fmt.Errorf("%s has no finished land; play in it first", source)
}
