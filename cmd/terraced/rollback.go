package main

import (
	"context"
	"fmt"
	"time"

	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/text/spans"
)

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
