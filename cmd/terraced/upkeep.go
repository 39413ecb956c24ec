package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/storage/repair"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/text/spans"
	"terrace.example/terrace/runtime"
)

type worldCheck struct {
	folder
	Repair bool `help:"Make again whatever can be, and keep the original beside it. Stop the server first."`
	cli.Output
}

func (c *worldCheck) Run(ctx context.Context) error {
	return cli.WithRuntime(runtime.Config{}, func(rt *runtime.Runtime) (err error) {
		var report *repair.Report
		if c.Repair {
			report, err = repair.Repair(ctx, rt, c.location())
		} else {
			report, err = repair.Check(ctx, c.location())
		}
		if report != nil && (err == nil || report.Faults > 0) {
			err = cmp.Or(err, c.Print(report, nil))
		}
		if err == nil && !report.OK {
			return fmt.Errorf("%v is damaged: %s; run this again with --repair, or restore a backup",
				c.location(), report.Damaged[0])
		}
		return err
	})
}

type worldBackup struct {
	folder
	Dest string `arg:"" help:"A new folder, which serve --world then opens."`
}

func (c *worldBackup) Run(ctx context.Context) error {
	return copyWorld(ctx, c.location(), store.Location{Dir: files.Expand(c.Dest)})
}

type worldCopy struct {
	From  string `arg:"" help:"A world's folder, or a database's URL."`
	To    string `arg:"" help:"A new folder, or a database's URL."`
	World string `placeholder:"NAME" help:"${copy_world}"`
}

func (c *worldCopy) Run(ctx context.Context) error {
	ends := []store.Location{{Dir: files.Expand(c.From)}, {Dir: files.Expand(c.To)}}
	for i, typed := range []string{c.From, c.To} {
		if url, name := typed, c.World; store.IsURL(typed) {
			if at := strings.LastIndex(typed, "#"); at > strings.LastIndex(typed, "@") {
				url, name = typed[:at], typed[at+1:]
			}
			ends[i] = store.Location{Dir: name, URL: url}
		}
	}
	for i := range ends {
		ends[i].Dir = cmp.Or(ends[i].Dir, ends[1-i].Dir)
		if ends[i].Dir == "" {
			return errors.New("give the world's name with --world")
		}
	}
	return copyWorld(ctx, ends[0], ends[1])
}

func copyWorld(ctx context.Context, from, to store.Location) error {
	taken, err := store.Copy(ctx, from, to)
	if err != nil {
		return err
	}
	if len(taken) > 0 {
		fmt.Fprintf(os.Stderr, "These names belong to other keys in the database, and stay theirs: %s\n",
			names.Printable(strings.Join(taken, " ")))
	}
	fmt.Printf("made %v\n", to)
	return nil
}

type worldRollback struct {
	folder
	Name     string `arg:"" help:"A player, mod:NAME, :import or :console."`
	Duration string `arg:"" help:"How far back, such as 10m, 2h or 3d."`
	Undo     bool   `help:"Undo the rollbacks of that name in that time."`
}

func (c *worldRollback) Run(ctx context.Context) error {
	span, err := spans.Parse(c.Duration)
	if err != nil {
		return err
	}
	return c.edit(ctx, func(editor *history.Editor) error {
		author, err := history.AuthorNamed(editor.Store, c.Name)
		if err != nil {
			return err
		}
		if c.Undo {
			author = names.RollbackPrefix + author
		}
		blocks, err := editor.Rollback(ctx, author, time.Now().Add(-span))
		if err != nil {
			return history.Unfinished(blocks, err)
		}
		_, err = fmt.Printf("%d blocks restored\n", blocks)
		return err
	})
}
