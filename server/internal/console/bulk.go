package console

import (
	"errors"
	"strconv"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/server/internal/host"
)

// bulk is an edit of many blocks, as a command asks for it.
type bulk struct {
	cells.Bulk
	// limitedAs, if set, is a player's name. The edit is then refused in other players' protected areas.
	limitedAs string
	// stirs lets water flow and sand fall at the faces of its Box.
	stirs bool
}

// editInBulk makes an edit whole or not at all, and returns how many blocks changed once it is on disk.
// It must not be called aside, as the simulation reserves one box at a time.
func (c *call) editInBulk(b bulk) (string, error) {
	if err := b.Check(); err != nil || len(b.Cells) == 0 {
		return "0", err
	}
	_, err := c.ask(func(tx *host.Tx) (string, error) {
		if err := c.checkUnpaused(tx); err != nil {
			return "", err
		}
		return "", tx.Apply(sim.Reserve{Box: new(b.Bounds()), Author: b.limitedAs})
	})
	if err != nil {
		return "", err
	}
	defer c.Host.Do(host.RunCommand, func(tx *host.Tx) { _ = tx.Apply(sim.Reserve{}) }) // it is never refused

	// The edit is worked out from the saved cells, so they must hold every earlier edit of the box.
	if err := c.Host.AwaitSaved(host.RunCommand); err != nil {
		return "", err
	}
	prepared, err := c.Host.Cells().Prepare(c.console.ctx, b.Bulk)
	if err != nil || prepared.Blocks == 0 {
		return "0", err
	}
	command := sim.Bulk{Author: b.Author, Changes: prepared.Changes, Digest: prepared.Digest}
	if b.stirs {
		command.Stirs = b.Box
	}
	_, err = c.commit(func(tx *host.Tx) error { return tx.ApplyBulk(command, prepared.Staged) })
	return strconv.Itoa(prepared.Blocks), err
}

// checkUnpaused refuses a player's command while the world is paused. The operator's may go on.
func (c *call) checkUnpaused(tx *host.Tx) error {
	if c.by != nil && tx.World().Clock().Paused {
		return errors.New(sim.PausedReason)
	}
	return nil
}
