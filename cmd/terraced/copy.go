package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/text/names"
)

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
