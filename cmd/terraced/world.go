package main

import (
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"
	"log/slog"
	"os"
	"runtime/debug"

	"terrace.example/terrace/internal/atlas"
	"terrace.example/terrace/internal/cli"
	"terrace.example/terrace/internal/settings"
	"terrace.example/terrace/internal/store"
	"terrace.example/terrace/internal/survey"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

type worldCommands struct {
	Create worldCreate `cmd:"" help:"Make a new world."`
	Info   worldInfo   `cmd:"" help:"Print what a world was made from."`
	Stats  worldStats  `cmd:"" help:"Count and hash the blocks in a box."`
	Map    worldMap    `cmd:"" help:"Draw the world from above."`
}

type folder struct {
	Dir string `arg:"" help:"The world's folder."`
}

type worldCreate struct {
	folder
	cli.NewWorld
	cli.Output
}

func (c *worldCreate) Run() error {
	if store.Exists(c.Dir) {
		return fmt.Errorf("there is already a world in %s; choose another folder", c.Dir)
	}
	set, err := settings.Load(c.Dir)
	if err != nil {
		return err
	}
	world, err := store.Open(c.Dir, set.Recipe(c.Recipe()))
	if err != nil {
		return err
	}
	if err := errors.Join(world.Close(), settings.WriteDefaults(c.Dir)); err != nil {
		return err
	}
	return c.Print(describe(world.Info()))
}

type worldInfo struct {
	folder
	cli.Output
}

func (c *worldInfo) Run() error {
	world, err := store.OpenToRead(c.Dir)
	if err != nil {
		return err
	}
	return errors.Join(c.Print(describe(world.Info())), world.Close())
}

type description struct {
	Seed             string   `json:"seed"`
	Generator        string   `json:"generator"`
	GeneratorVersion int      `json:"generator_version"`
	FormatVersion    int      `json:"format_version"`
	Spawn            [3]int32 `json:"spawn"`
}

func describe(info store.Info) (*description, error) {
	gen, err := terrain.NewGenerator(info.Recipe)
	if err != nil {
		return nil, err
	}
	spawn, _ := gen.Spawn()
	return &description{info.Recipe.Seed, info.Recipe.Generator, info.Recipe.Version, info.FormatVersion, [3]int32{spawn.X, spawn.Y, spawn.Z}}, nil
}

func (d *description) Describe(w io.Writer) {
	_, _ = fmt.Fprintf(w, "seed       %s\ngenerator  %s, version %d\nformat     %d\nspawn      %d,%d,%d\n",
		d.Seed, d.Generator, d.GeneratorVersion, d.FormatVersion, d.Spawn[0], d.Spawn[1], d.Spawn[2])
}

// read calls work with the world's cells, as a server would have them.
func (f folder) read(threads int, kernel string, work func(*atlas.Atlas, terrain.Generator) error) (err error) {
	world, err := store.OpenToRead(f.Dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, world.Close()) }()
	// Little is live and much is made, so the usual pace would collect a hundred times a second.
	debug.SetGCPercent(500)
	recipe := world.Info().Recipe
	recipe.Kernel = kernel
	gen, err := terrain.NewGenerator(recipe)
	if err != nil {
		return err
	}
	return cli.WithRuntime(runtime.Config{Background: threads}, func(rt *runtime.Runtime) error {
		cells, err := atlas.Open(rt, gen, world, slog.Default())
		if err != nil {
			return err
		}
		defer cells.Close()
		return work(cells, gen)
	})
}

type worldStats struct {
	folder
	From    cli.Position `required:"" placeholder:"X,Y,Z" help:"One corner of the box."`
	To      cli.Position `required:"" placeholder:"X,Y,Z" help:"The opposite corner. Both are included."`
	Threads int          `placeholder:"N" help:"How many cells to make at once. The default is one for each core."`
	Kernel  string       `placeholder:"scalar|avx2|avx512" help:"The noise kernel. The default is the fastest."`
	cli.Output
}

const maxThreads = 1024

func (c *worldStats) Run(ctx context.Context) error {
	if c.Threads < 0 || c.Threads > maxThreads {
		return fmt.Errorf("--threads must be from 1 to %d", maxThreads)
	}
	return c.read(c.Threads, c.Kernel, func(cells *atlas.Atlas, _ terrain.Generator) error {
		return c.Print(survey.Count(ctx, cells, terrain.BoxOf(c.From.Block(), c.To.Block())))
	})
}

type worldMap struct {
	folder
	Centre *cli.Place `placeholder:"X,Z" aliases:"center" help:"The middle of the map. The default is the spawn."`
	Radius int        `default:"8192" placeholder:"METRES" help:"From the middle to each edge: 8192 by default."`
	Out    string     `required:"" placeholder:"FILE.png" help:"Where to save it."`
}

func (c *worldMap) Run(ctx context.Context) error {
	return c.read(0, "", func(cells *atlas.Atlas, gen terrain.Generator) error {
		if c.Centre == nil {
			c.Centre = new(cli.Place)
			c.Centre.BlockPos, _ = gen.Spawn()
		}
		picture, metres, err := survey.Map(ctx, cells, c.Centre.BlockPos, c.Radius)
		if err != nil {
			return err
		}
		file, err := os.Create(cli.Expand(c.Out))
		if err != nil {
			return fmt.Errorf("cannot save the map: %w", err)
		}
		if err := errors.Join((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(file, picture), file.Close()); err != nil {
			return err
		}
		fmt.Printf("%s: %d pixels square, %d m to a pixel, with -Z at the top\n", c.Out, picture.Rect.Dx(), metres)
		return nil
	})
}
