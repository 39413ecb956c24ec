package console

import (
	"cmp"
	"errors"
	"strconv"

	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

func undo(c *call) (string, error) { return takeBack(c, protocol.Undo) }
func redo(c *call) (string, error) { return takeBack(c, protocol.Redo) }

// takeBack undoes or redoes a player's latest edit. One that was made by hand is left to the simulation, which
// answers the request itself.
func takeBack(c *call, deed protocol.Deed) (string, error) {
	var last protocol.Revision
	_, err := c.askAsPlayer(func(tx *host.Tx, p *host.Player) error {
		last = tx.World().LastBulkEdit(p.ID(), deed)
		if last == 0 {
			tx.Submit(sim.Act{By: p.ID(), Act: protocol.Act{ID: c.request, Deed: deed}})
			return errLater
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	c.row = &row{usage: deed.String(), needs: filler} // as the edit itself did
	return c.inBulk(func(editor *history.Editor) (string, error) { return reverse(c, editor, last) })
}

var errChangedSince = errors.New("those blocks have changed since")

// reverse takes back a bulk edit. It looks that up only in its turn, as a rollback may have come first.
func reverse(c *call, editor *history.Editor, revision protocol.Revision) (string, error) {
	var done *sim.Reversal
	_, err := c.askAsPlayer(func(tx *host.Tx, p *host.Player) error {
		done = tx.World().Reversal(p.ID(), revision)
		return nil
	})
	if done == nil {
		return "", cmp.Or(err, errChangedSince)
	}
	within, err := c.roomAround(done.Box)
	if err != nil {
		return "", err
	}
	c.undoable = &sim.Undoable{Box: done.Box, Reverses: done.Revision}
	blocks, changed, err := editor.Undo(c.context(), c.account(), c.author(), done, within)
	if err != nil || changed {
		c.tell("Changed %s back.", count(blocks, "block"))
		return strconv.Itoa(blocks), err
	}
	return c.askAsPlayer(func(tx *host.Tx, p *host.Player) error {
		tx.Submit(sim.ForgetEdit{By: p.ID(), Revision: done.Revision})
		return errChangedSince
	})
}
