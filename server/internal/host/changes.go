package host

import (
	"slices"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/feed"
	"terrace.example/terrace/terrain"
)

// changes tells clients of each changed block in the cells that they follow.
type changes struct {
	followers []*feed.Feed // scratch space for show
	// unflushed is the players in whose streams changes wait.
	unflushed []*Player
}

// show sends a change. In a stream of edits a write for each would cost more than the edits do, so
// with hold set the change waits for flush.
func (c *changes) show(tx *Tx, change *terrain.Change, revision protocol.Revision, hold bool) {
	ps := &tx.players
	c.followers = tx.host.feeds.AppendTold(c.followers[:0], change.At.Cell(0), revision)
	defer clear(c.followers)
	frame := ps.encode(&protocol.BlockChanged{Revision: revision, At: change.At, Block: change.After})
	for _, f := range c.followers {
		p := ps.byFeed[f]
		if p == nil { // it has just left
			continue
		}
		held := hold && p.control.Queue(frame)
		if !held {
			p.send(frame)
		} else if !p.unflushed {
			p.unflushed = true
			c.unflushed = append(c.unflushed, p)
		}
	}
}

// flush sends what show has held back. It is called before edits are confirmed, and when a beat ends.
func (c *changes) flush() {
	for _, p := range c.unflushed {
		p.unflushed = false
		p.control.Flush()
	}
	c.unflushed = slices.Delete(c.unflushed, 0, len(c.unflushed))
}
