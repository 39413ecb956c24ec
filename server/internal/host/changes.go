package host

import (
	"slices"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/feed"
	"terrace.example/terrace/terrain"
)

// changes tells clients of each changed block in the cells that they follow. A record's changes are gathered by cell,
// so that a follower of many costs one copy, and not some work for each.
type changes struct {
	// gathered is the changes of one revision that have not been sent, and places finds a cell's among them.
	gathered []cellChanges
	places   map[terrain.CellPos]int
	revision protocol.Revision

	followers []*feed.Feed // scratch space for send
	// unflushed is the players in whose streams changes wait.
	unflushed []*Player
}

type cellChanges struct {
	cell   terrain.CellPos
	frames transport.Frames
}

// gather keeps a change until send.
func (c *changes) gather(tx *Tx, change *terrain.Change, revision protocol.Revision) {
	if revision != c.revision {
		c.send(tx)
		c.revision = revision
	}
	cell := change.At.Cell(0)
	i, found := c.places[cell]
	if !found {
		i = len(c.gathered)
		c.places[cell] = i
		c.gathered = append(c.gathered, cellChanges{cell: cell})
	}
	frame := tx.players.encode(&protocol.BlockChanged{Revision: revision, At: change.At, Block: change.After})
	c.gathered[i].frames.Add(frame)
}

// send passes on what has been gathered. In a stream of edits a write for each would cost more than the edits do, so
// while a commit is under way they wait for flush.
func (c *changes) send(tx *Tx) {
	if len(c.gathered) == 0 {
		return
	}
	for _, changed := range c.gathered {
		c.followers = tx.host.feeds.AppendTold(c.followers[:0], changed.cell, c.revision)
		for _, f := range c.followers {
			if p := tx.players.byFeed[f]; p != nil { // or else it has just left
				c.queue(p, changed.frames)
			}
		}
		clear(c.followers)
		delete(c.places, changed.cell)
	}
	c.gathered = slices.Delete(c.gathered, 0, len(c.gathered))
	if !tx.commits.Busy() {
		c.flush()
	}
}

func (c *changes) queue(p *Player, frames transport.Frames) {
	queued := p.control.QueueFrames(frames)
	switch {
	case !queued:
		p.Drop(NotReading)
	case !p.unflushed:
		p.unflushed = true
		c.unflushed = append(c.unflushed, p)
	}
}

// flush has the streams write what waits in them. It is called before edits are confirmed, and when a beat ends.
func (c *changes) flush() {
	for _, p := range c.unflushed {
		p.unflushed = false
		p.control.Flush()
	}
	c.unflushed = slices.Delete(c.unflushed, 0, len(c.unflushed))
}
