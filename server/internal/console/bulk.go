package console

import (
	"errors"

	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/server/internal/host"
)

// editor returns what makes the call's bulk edits. It must not be used aside, as the simulation has one
// reservation at a time.
func (c *call) editor() *history.Editor {
	return &history.Editor{
		Runtime: c.Runtime, Store: c.Store, Cells: c.Host.Cells(), Rules: c.Host.Content(), Simulation: reserving{c},
	}
}

// reserving is the running world, as a bulk edit sees it.
type reserving struct{ *call }

func (r reserving) Reserve(reservation sim.Reserve) error {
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
	return r.Host.Commit(host.RunCommand, func(tx *host.Tx) error { return tx.ApplyBulk(command, staged) })
}

// checkUnpaused refuses a player's command while the world is paused. The operator's may go on.
func (c *call) checkUnpaused(tx *host.Tx) error {
	if c.by != nil && tx.World().Clock().Paused {
		return errors.New(sim.PausedReason)
	}
	return nil
}
