package host

import (
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/land/current"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// ground is the cells that the simulation holds placeholders for.
type ground map[terrain.CellPos]*groundLoad

type groundLoad struct {
	ticket  *cells.Ticket // nil if the cell was in the cache
	damaged bool
}

// failure returns why the cell is waiting to be read again, or nil if it is not.
func (l *groundLoad) failure() error {
	if l.ticket == nil {
		return nil
	}
	return l.ticket.Failure()
}

// load has a cell made and unpacked in tier 2, and then given to the simulation. One that is in the cache does
// not wait behind terrain, as clients may have it already.
func (g ground) load(h *Host, pos terrain.CellPos, cause string) {
	load := new(groundLoad)
	g[pos] = load
	var ready protocol.CellData
	var wild terrain.Packed
	if h.cache.ReadyWithWild(pos, &ready, &wild) {
		blocks := ready.Cell
		h.Do(placeGround, func(tx *Tx) { tx.ground.place(tx, pos, load, unpack(pos, blocks, wild)) })
		return
	}
	load.ticket = h.cache.Want(cells.Request{
		Pos: pos, Urgency: cells.Ground, Cause: cause, Wild: &wild,
		Deliver: func(data *protocol.CellData) {
			var arrival *sim.Arrive
			if data != nil {
				arrival = unpack(pos, data.Cell, wild)
			}
			h.Do(placeGround, func(tx *Tx) { tx.ground.place(tx, pos, load, arrival) })
		},
	})
}

// unpack returns nil for a cell that is damaged.
func unpack(pos terrain.CellPos, blocks, wild terrain.Packed) *sim.Arrive {
	arrival, err := sim.Arrive{Cell: pos, Blocks: blocks, Wild: wild}.Unpacked()
	if err != nil {
		return nil
	}
	return &arrival
}

// upToDate mends a cell that was made just before a reload changed some of its blocks.
func upToDate(arrival sim.Arrive, blocks *current.Blocks) sim.Arrive {
	if !blocks.Outdates(arrival.Blocks.Palette) && !blocks.Outdates(arrival.Wild.Palette) {
		return arrival
	}
	return sim.Arrive{Cell: arrival.Cell, Blocks: blocks.Packed(arrival.Blocks), Wild: blocks.Packed(arrival.Wild)}
}

func (g ground) place(tx *Tx, pos terrain.CellPos, load *groundLoad, arrival *sim.Arrive) {
	if g[pos] != load { // it was cancelled on its way
		return
	}
	if arrival == nil {
		load.damaged = true
	} else {
		delete(g, pos)
		tx.apply(upToDate(*arrival, tx.host.edition.Load().blocks))
	}
	tx.setting.wake(tx.host)
}

func (g ground) cancel(pos terrain.CellPos) {
	if ticket := g[pos].ticket; ticket != nil {
		ticket.Cancel()
	}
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
	return load != nil && !load.damaged && load.failure() == nil
}

// failure returns why one of some cells is waiting to be read again, or nil if none is.
func (g ground) failure(some []terrain.CellPos) error {
	for _, pos := range some {
		if load := g[pos]; load != nil && !load.damaged {
			if err := load.failure(); err != nil {
				return err
			}
		}
	}
	return nil
}
