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
	ticket  *cells.Ticket
	damaged bool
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

// unpack returns nil for a cell that is damaged.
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
		load.damaged = true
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

// loading reports whether a cell is on its way, with nothing having gone wrong.
func (g ground) loading(pos terrain.CellPos) bool {
	load := g[pos]
	return load != nil && !load.damaged && load.ticket.Failure() == nil
}

// failure returns why one of some cells is waiting to be read again, or nil if none is.
func (g ground) failure(some []terrain.CellPos) error {
	for _, pos := range some {
		if load := g[pos]; load != nil && !load.damaged {
			if err := load.ticket.Failure(); err != nil {
				return err
			}
		}
	}
	return nil
}
