package main

import (
	"context"
	"errors"
	"fmt"
	"image/png"
	"os"
	"runtime/debug"

	"terrace.example/terrace/internal/land/survey"
	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/internal/ops/values"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/terrain"
)

// surveyGCPercent is for counting and mapping. Their heap is small and they make garbage fast, so by default it would
// be collected a hundred times a second.
const surveyGCPercent = 500

type worldStats struct {
	folder
	From    values.Position `required:"" placeholder:"X,Y,Z" help:"One corner of the box."`
	To      values.Position `required:"" placeholder:"X,Y,Z" help:"The opposite corner. Both are included."`
	Threads int             `placeholder:"N" help:"How many cells to make at once. The default is one for each core."`
	Kernel  string          `placeholder:"scalar|avx2|avx512|neon" help:"The noise kernel. The default is the fastest."`
	cli.Output
}

const maxThreads = 1024

func (c *worldStats) Run(ctx context.Context) error {
	if c.Threads < 0 || c.Threads > maxThreads {
		return fmt.Errorf("--threads must be from 1 to %d", maxThreads)
	}
	debug.SetGCPercent(surveyGCPercent)
	return c.read(ctx, c.Threads, c.Kernel, func(world reading) error {
		box := terrain.BoxOf(c.From.Block(), c.To.Block())
		return c.Print(survey.Count(ctx, world.cells, world.rules.Catalogue(), box))
	})
}

type worldMap struct {
	folder
	Centre *values.Place `placeholder:"X,Z" aliases:"center" help:"The middle of the map. The default is the spawn."`
	Radius int           `default:"8192" placeholder:"METRES" help:"From the middle to each edge: 8192 by default."`
	Out    string        `required:"" placeholder:"FILE.png" help:"Where to save it."`
}

func (c *worldMap) Run(ctx context.Context) error {
	debug.SetGCPercent(surveyGCPercent)
	return c.read(ctx, 0, "", func(world reading) error {
		if c.Centre == nil {
			c.Centre = new(values.Place)
			c.Centre.BlockPos, _ = world.cells.Generator().Spawn()
			if moved := c.movedSpawn(ctx); moved != nil {
				c.Centre.BlockPos = *moved
			}
		}
		picture, metres, err := survey.Map(ctx, world.cells, c.Centre.BlockPos, c.Radius)
		if err != nil {
			return err
		}
		file, err := os.Create(files.Expand(c.Out))
		if err != nil {
			return fmt.Errorf("cannot save the map: %w", err)
		}
		encoder := png.Encoder{CompressionLevel: png.BestSpeed}
		if err := errors.Join(encoder.Encode(file, picture), file.Close()); err != nil {
			return err
		}
		fmt.Printf("%s: %d pixels square, %d m to a pixel, with -Z at the top\n", c.Out, picture.Rect.Dx(), metres)
		return nil
	})
}
