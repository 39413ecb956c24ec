package history

import (
	"context"
	"strings"
	"time"

	"terrace.example/terrace/internal/storage/store"
)

// Prune deletes the history that the store has been told to forget. Blocks, chests and inventories stay as they
// are. It blocks, and edits pass between its transactions.
func Prune(ctx context.Context, world store.Store) error {
	for more := true; more; {
		var err error
		more, err = world.PruneLog()
		if err != nil {
			return err
		}
		if err := rest(ctx); err != nil {
			return err
		}
	}
	return pruneTrails(ctx, world)
}

// rest leaves the disk to edits for a moment.
func rest(ctx context.Context) error {
	select {
	case <-time.After(5 * time.Millisecond):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// pruneTrails goes through the keys backwards, which meets each author's oldest steps first.
func pruneTrails(ctx context.Context, world store.Store) error {
	for before := allTrails + "\xff"; ctx.Err() == nil; {
		data, err := world.DataBefore(allTrails, before)
		if err != nil || len(data) == 0 {
			return err
		}
		var old []string
		for _, d := range data {
			s, err := readStep(d)
			if err != nil {
				return err
			}
			if s.UnixMS >= world.Forgotten().UnixMilli() {
				before = d.Key[:strings.LastIndex(d.Key, "/")] + "/" // the rest of that author's are newer still
				break
			}
			old = append(old, d.Key)
			before = d.Key
		}
		if len(old) == 0 {
			continue
		}
		if err := world.PruneData(old); err != nil {
			return err
		}
		if err := rest(ctx); err != nil {
			return err
		}
	}
	return ctx.Err()
}
