package console

import (
	"errors"
	"strconv"

	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/terrain"
)

// serveMods has the console make mods' fills and copies from now on.
func (c *Console) serveMods() {
	c.config.Host.Do(host.RunCommand, func(tx *host.Tx) { tx.OnModBulk(c.startModBulk) })
}

func (c *Console) startModBulk(b *mods.Bulk) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ctx.Err() == nil {
		c.running.Go(func() { c.obeyMod(b) })
	}
}

// obeyMod makes a mod's edit, and tells the mod what came of it.
func (c *Console) obeyMod(b *mods.Bulk) {
	done := sim.ModBulkDone{Ticket: b.Ticket}
	result, err := c.editForMod(b)
	for errors.Is(err, errBlocksChanged) { // by a reload, which an edit outlasts
		result, err = c.editForMod(b)
	}
	if err == nil {
		done.Blocks, err = strconv.Atoi(result)
	}
	if err != nil {
		done.Refusal = err.Error()
	}
	c.config.Host.Do(host.RunCommand, func(tx *host.Tx) { _ = tx.Apply(done) }) // it is never refused
}

// editForMod makes the edit as the console's own command would.
func (c *Console) editForMod(b *mods.Bulk) (string, error) {
	call := c.newCall(order{}, nil)
	call.forMod = b
	call.row = &row{usage: "fill", run: fillForMod}
	if b.From != nil {
		call.row = &row{usage: "clone", run: copyForMod}
	}
	return call.row.run(call)
}

func fillForMod(c *call) (string, error) {
	with, err := c.args.known.BlockNamed(c.forMod.Block)
	if err != nil {
		return "", err
	}
	return fill(c, c.forMod.Box, with)
}

func copyForMod(c *call) (string, error) {
	b := c.forMod
	return clone(c, *b.From, cloning{to: b.Box.Min, quarters: b.Quarters, mirror: b.Mirror, air: b.Air})
}

// spare has an edit leave some places as they are.
func spare(edit *history.Bulk, places []terrain.BlockPos) {
	byCell := map[terrain.CellPos][]terrain.BlockPos{}
	for _, at := range places {
		byCell[at.Cell(0)] = append(byCell[at.Cell(0)], at)
		delete(edit.Data, at)
	}
	paint := edit.Paint
	edit.Paint = func(pos terrain.CellPos, now, patch *terrain.Cell) error {
		err := paint(pos, now, patch)
		for _, at := range byCell[pos] {
			x, y, z := at.Local(0)
			patch.Set(x, y, z, terrain.Keep)
		}
		return err
	}
}
