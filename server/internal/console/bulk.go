package console

import (
	"context"
	"errors"
	"slices"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/server/internal/host"
)

var errBlocksChanged = errors.New("the mods' blocks changed while this waited; try again")

// inBulk runs a bulk edit in its turn, as the simulation has one reservation at a time. It is refused if, while it
// waits, its player goes or loses the privilege.
func (c *call) inBulk(edit func(*history.Editor) (string, error)) (string, error) {
	ctx, cache := c.console.ctx, c.Host.Cells()
	waits := len(c.console.bulk) > 0 || cache.Behind()
	if err := c.console.takeBulkTurn(ctx); err != nil {
		return "", err
	}
	defer c.console.endBulkTurn()
	if err := cache.AwaitFolding(ctx); err != nil {
		return "", host.ErrStopping
	}
	if waits && c.by != nil && c.by.Dropped() {
		return "", host.NotOnline(c.by.Name)
	}
	if err := c.checkPrivilege(); err != nil {
		return "", err
	}
	if !slices.Equal(c.args.known.SpareBlocks(), c.Host.Catalogue().SpareBlocks()) {
		return "", errBlocksChanged
	}
	result, err := edit(&history.Editor{
		Runtime: c.Runtime, Store: c.Store, Cells: cache, Rules: c.Host.Content(), Simulation: reserving{c},
	})
	if errors.Is(err, context.Canceled) || errors.Is(err, cells.ErrClosed) {
		err = host.ErrStopping
	}
	return result, err
}

// takeBulkTurn waits until no bulk edit is under way, or ctx ends.
func (c *Console) takeBulkTurn(ctx context.Context) error {
	select {
	case c.bulk <- struct{}{}:
		return nil
	case <-ctx.Done():
		return host.ErrStopping
	}
}

func (c *Console) endBulkTurn() { <-c.bulk }

// BetweenBulkEdits calls work when no bulk edit is under way, and lets none start until it returns. It gives up
// waiting when ctx ends.
func (c *Console) BetweenBulkEdits(ctx context.Context, work func() error) error {
	if err := c.takeBulkTurn(ctx); err != nil {
		return err
	}
	defer c.endBulkTurn()
	return work()
}

// reserving is the running world, as a bulk edit sees it.
type reserving struct{ *call }

// Reserve takes no blocks while folding is behind, so a rollback waits between its parts.
func (r reserving) Reserve(reservation sim.Reserve) error {
	if reservation.Box != nil || len(reservation.Cells) > 0 {
		if err := r.Host.Cells().AwaitFolding(r.console.ctx); err != nil {
			return err
		}
	}
	_, err := r.ask(func(tx *host.Tx) (string, error) {
		if err := r.checkUnpaused(tx); err != nil {
			return "", err
		}
		return "", tx.Apply(reservation)
	})
	if err != nil {
		return err
	}
	return r.Host.AwaitSaved(host.RunCommand)
}

func (r reserving) Release() {
	r.Host.Do(host.RunCommand, func(tx *host.Tx) { _ = tx.Apply(sim.Reserve{}) }) // it is never refused
}

func (r reserving) Commit(command sim.Bulk, staged *store.Staged) error {
	_, err := r.commit(func(tx *host.Tx) error {
		if p, err := r.player(tx); err == nil && r.undoable != nil {
			command.Undoable = new(*r.undoable)
			command.Undoable.By = p.ID()
		}
		return tx.ApplyBulk(command, staged)
	})
	return err
}

// checkUnpaused refuses a player's command while the world is paused. The operator's may go on.
func (c *call) checkUnpaused(tx *host.Tx) error {
	if c.by != nil && tx.World().Clock().Paused {
		return errors.New(sim.PausedReason)
	}
	return nil
}
