package client

import "terrace.example/terrace/protocol"

// Stats is a client's counters.
type Stats struct {
	// Tick is the world's at the newest snapshot.
	Tick protocol.Tick
	// TickRate is how many pass in a second, unless the world is paused.
	TickRate int
	// PendingCells is how many are wanted and have not arrived.
	PendingCells int
	// BytesIn counts every message received, and SnapshotBytes the snapshots alone. Datagrams count
	// with their encryption.
	BytesIn, SnapshotBytes int64
	// Mismatches counts predictions that the server contradicted, teleports aside.
	Mismatches int
	// Datagrams is set while input and snapshots travel by UDP.
	Datagrams bool
	// Path is the way that they take: "direct", "relayed" or "forwarded", and then "UDP" or "TLS".
	Path string
}

// Stats returns the counters.
func (c *Client) Stats() Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	return Stats{
		Tick:          c.notices.clock.TickAt(c.others.mirror.Tick),
		TickRate:      int(c.notices.clock.Rate),
		PendingCells:  c.land.pending(),
		Mismatches:    c.self.mismatches,
		BytesIn:       c.link.bytes.Load(),
		SnapshotBytes: c.link.snapshotBytes.Load(),
		Datagrams:     c.link.usingDatagrams(),
		Path:          c.link.path(),
	}
}
