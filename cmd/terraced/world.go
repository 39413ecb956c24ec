package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"terrace.example/terrace/internal/land/base"
	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/internal/storage/config"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
)

type worldCommands struct {
	Create   worldCreate   `cmd:"" help:"Make a new world."`
	Convert  worldConvert  `cmd:"" help:"Make a world from a whole one of Minecraft's or Luanti's."`
	Info     worldInfo     `cmd:"" help:"Print what a world was made from."`
	Stats    worldStats    `cmd:"" help:"Count and hash the blocks in a box."`
	Map      worldMap      `cmd:"" help:"Draw the world from above."`
	Check    worldCheck    `cmd:"" help:"Verify all that is saved, and name what is damaged."`
	Backup   worldBackup   `cmd:"" help:"Copy a world to a new folder, even while it is served."`
	Restore  worldRestore  `cmd:"" help:"Put a backup in the place of a world, and keep what it replaces."`
	Copy     worldCopy     `cmd:"" help:"Copy a world between a folder and PostgreSQL, either way."`
	Import   worldImport   `cmd:"" help:"Place a build from Minecraft, Luanti or MagicaVoxel."`
	Export   worldExport   `cmd:"" help:"Write a box as a .vox, .schem or .mts file."`
	Rollback worldRollback `cmd:"" help:"Undo the edits of a player, a mod, imports or the console."`
}

type worldCreate struct {
	folder
	cli.NewWorld
	cli.Output
}

func (c *worldCreate) Run(ctx context.Context) error {
	at := c.location()
	if _, err := at.Describe(ctx); err == nil {
		return fmt.Errorf("there is already %s; choose another", strings.Replace(at.String(), "the", "a", 1))
	}
	set, err := config.Load(at.Dir)
	set.Mode = cmp.Or(c.Mode, set.Mode)
	if err == nil {
		_, err = set.Check()
	}
	if err != nil {
		return err
	}
	world, err := at.Open(ctx, set.Recipe(c.Recipe()), nil)
	if err != nil {
		return err
	}
	err = errors.Join(world.SaveMode(set.GameMode().String()), world.Close())
	if c.Mode != "" {
		err = errors.Join(err, os.MkdirAll(at.Dir, 0o750), config.Set(at.Dir, "mode", set.GameMode().String()))
	} else if at.URL == "" {
		err = errors.Join(err, config.WriteDefaults(at.Dir))
	}
	if err != nil {
		return err
	}
	return c.Print(describe(world.Info()))
}

type worldInfo struct {
	folder
	cli.Output
}

func (c *worldInfo) Run(ctx context.Context) error {
	info, err := c.location().Describe(ctx)
	if err != nil {
		return err
	}
	described, err := describe(info)
	if err != nil {
		return err
	}
	if moved := c.movedSpawn(ctx); moved != nil {
		described.Spawn = [3]int32{moved.X, moved.Y, moved.Z}
	}
	return c.Print(described, nil)
}

type description struct {
	Seed             string   `json:"seed"`
	Generator        string   `json:"generator"`
	GeneratorVersion int      `json:"generator_version"`
	FormatVersion    int      `json:"format_version"`
	Spawn            [3]int32 `json:"spawn"`
	// Name and Source are set for a converted world.
	Name   string `json:"name,omitempty"`
	Source string `json:"source,omitempty"`
}

func describe(info store.Info) (*description, error) {
	gen, err := base.NewGenerator(info)
	if err != nil {
		return nil, err
	}
	spawn, _ := gen.Spawn()
	d := &description{
		Seed: info.Recipe.Seed, Generator: info.Recipe.Generator, GeneratorVersion: info.Recipe.Version,
		FormatVersion: info.FormatVersion, Spawn: [3]int32{spawn.X, spawn.Y, spawn.Z},
	}
	if info.Base != nil {
		d.Name, d.Source = info.Base.Name, info.Base.Source
	}
	return d, nil
}

func (d *description) Describe(w io.Writer) {
	if d.Source != "" {
		_, _ = fmt.Fprintf(w, "name       %s\nsource     %s\n", names.Printable(d.Name), names.Printable(d.Source))
	}
	_, _ = fmt.Fprintf(w, "seed       %s\ngenerator  %s, version %d\nformat     %d\nspawn      %d,%d,%d\n",
		d.Seed, d.Generator, d.GeneratorVersion, d.FormatVersion, d.Spawn[0], d.Spawn[1], d.Spawn[2])
}
