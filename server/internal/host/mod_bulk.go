package host

import "terrace.example/terrace/internal/world/mods"

// modBulk passes mods' fills and copies to whoever makes them.
type modBulk struct {
	start      func(*mods.Bulk)
	lastTicket uint64
}

// OnModBulk sets the function that starts each of the mods' fills and copies. It runs on the lane, and must not
// block. The next comes once a sim.ModBulkDone has ended the last.
func (tx *Tx) OnModBulk(start func(*mods.Bulk)) { tx.modding.bulk.start = start }

func (m *modBulk) passOn(tx *Tx) {
	if due := tx.world.DueModBulk(); due != nil && due.Ticket != m.lastTicket && m.start != nil {
		m.lastTicket = due.Ticket
		m.start(due)
	}
}
