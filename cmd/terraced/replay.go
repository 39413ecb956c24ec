package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"

	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/world/replay"
)

type replayCommand struct {
	File   string `arg:"" help:"What serve --record wrote."`
	Events bool   `help:"${replay_events}"`
	cli.Output
}

func (c *replayCommand) Run(ctx context.Context) error {
	file, err := os.Open(files.Expand(c.File))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	var heard func(replay.Event) error
	out := bufio.NewWriter(os.Stdout)
	if c.Events {
		heard = func(e replay.Event) error { return e.Print(out, c.JSON) }
	}
	result, err := replay.Replay(ctx, file, heard)
	err = cmp.Or(err, out.Flush())
	if err != nil {
		return fmt.Errorf("cannot replay %s: %w", c.File, err)
	}
	if c.Events {
		result.Describe(os.Stderr)
	} else {
		err = c.Print(result, nil)
		if c.JSON && result.Note != "" {
			fmt.Fprintln(os.Stderr, result.Note)
		}
	}
	if result.FirstDivergingTick != nil {
		return fmt.Errorf("%s does not replay as it was recorded", c.File)
	}
	return err
}
