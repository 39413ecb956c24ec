package host

import (
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// ground is the cells that the simulation holds placeholders for.
type ground map[terrain.CellPos]*groundLoad

type groundLoad struct {
	ticket *cells.Ticket
	failed bool
}

// load has a cell made and unpacked in tier 2, and then given to the simulation.
func (g ground) load(h *Host, pos terrain.CellPos) {
	load := new(groundLoad)
	g[pos] = load
	load.ticket = h.cache.Want(pos, cells.Ground, func(data *protocol.CellData) {
		arrival := unpack(pos, data)
		// What is left takes a microsecond, so it need not wait behind terrain.
		h.Do(placeGround, func(tx *Tx) { tx.ground.place(tx, pos, load, arrival) })
	})
}

// unpack returns nil for a cell that could not be read.
func unpack(pos terrain.CellPos, data *protocol.CellData) *sim.Arrive {
	if data == nil {
		return nil
	}
	arrival, err := sim.Arrive{Cell: pos, Blocks: data.Cell}.Unpacked()
	if err != nil {
		return nil
	}
	return &arrival
}

func (g ground) place(tx *Tx, pos terrain.CellPos, load *groundLoad, arrival *sim.Arrive) {
	if g[pos] != load { // it was cancelled on its way
		return
	}
	if arrival == nil {
		load.failed = true
	} else {
		delete(g, pos)
		tx.apply(*arrival)
	}
	tx.setting.wake(tx.host)
}

func (g ground) cancel(pos terrain.CellPos) {
	g[pos].ticket.Cancel()
	delete(g, pos)
}

func (g ground) cancelAll() {
	for pos := range g {
		g.cancel(pos)
	}
}

// loading reports whether a cell is still on its way.
func (g ground) loading(pos terrain.CellPos) bool {
	load := g[pos]
	return load != nil && !load.failed
}
