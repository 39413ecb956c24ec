package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"terrace.example/terrace/internal/exchange/schematic"
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/internal/ops/values"
	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/terrain"
)

type worldImport struct {
	folder
	File   string          `arg:"" help:"A .schem, .litematic, .schematic, structure .nbt, Luanti .mts or .vox file."`
	At     values.Position `required:"" placeholder:"X,Y,Z" help:"Where the lowest corner of its blocks goes."`
	Rotate int             `placeholder:"DEGREES" help:"Turn it first, clockwise as seen from above: a multiple of 90."`
	Air    bool            `help:"Let the file's air clear the world's blocks."`
	Table  []string        `placeholder:"FILE" help:"${import_table}"`
	cli.Output
}

func (c *worldImport) Run(ctx context.Context) error {
	return c.edit(ctx, func(editor *history.Editor) error {
		options := schematic.Options{At: c.At.Block(), Degrees: c.Rotate, Air: c.Air}
		blocks := editor.Rules.Catalogue()
		build, err := schematic.Open(files.Expand(c.File), options, blocks, c.location().Dir, c.Table...)
		if err != nil {
			return err
		}
		edit := cells.Bulk{Author: names.Import, Cells: build.Cells(), Paint: build.Paint}
		edit.Progress = progress("importing")
		if _, err := editor.Edit(ctx, history.Bulk{Bulk: edit, Data: build.Data}); err != nil {
			return err
		}
		return c.Print(&build.Summary, nil)
	})
}

type worldExport struct {
	folder
	File   string          `arg:"" help:"The file to write, ending in .vox, .schem or .mts."`
	From   values.Position `required:"" placeholder:"X,Y,Z" help:"One corner of the box."`
	To     values.Position `required:"" placeholder:"X,Y,Z" help:"The opposite corner. Both are included."`
	Format string          `placeholder:"vox|schem|mts" help:"The default is what the file's name ends in."`
	Sponge int             `default:"3" enum:"2,3" placeholder:"2|3" help:"The .schem version: 2 before WorldEdit 7.3."`
	cli.Output
}

type exported struct {
	File   string   `json:"file"`
	Blocks int      `json:"blocks"`
	Size   [3]int32 `json:"size"`
	// Approximated counts the blocks that the other program lacks, and that were written as its nearest.
	Approximated int `json:"approximated"`
}

func (e exported) Describe(w io.Writer) {
	_, _ = fmt.Fprintf(w, "%s: %d blocks, in a box of %d×%d×%d\n", e.File, e.Blocks, e.Size[0], e.Size[1], e.Size[2])
	if e.Approximated > 0 {
		_, _ = fmt.Fprintf(w, "%d of them were approximated by the nearest that the format has.\n", e.Approximated)
	}
}

func (c *worldExport) Run(ctx context.Context) error {
	box := terrain.BoxOf(c.From.Block(), c.To.Block())
	format := cmp.Or(c.Format, strings.TrimPrefix(filepath.Ext(c.File), "."))
	region, err := schematic.NewRegion(box, strings.ToLower(format))
	if err != nil {
		return err
	}
	region.Sponge2 = c.Sponge == 2
	err = c.copyInto(ctx, region, box)
	if err == nil {
		err = files.Replace(files.Expand(c.File), 0o644, region.Write)
	}
	if err != nil {
		return err
	}
	return c.Print(exported{c.File, region.Count(), region.Size(), region.Approximated()}, nil)
}

// copyInto reads a box's blocks, and what they hold, from one view of the world.
func (c *worldExport) copyInto(ctx context.Context, region *schematic.Region, box terrain.Box) error {
	return c.read(ctx, 0, "", func(world reading) (err error) {
		region.Data, err = history.BlockData{Store: world.store, Cells: world.cells}.In(ctx, world.rules, box)
		if err != nil {
			return err
		}
		return world.cells.Visit(ctx, "export blocks", box.Cells(), region.Add)
	})
}
