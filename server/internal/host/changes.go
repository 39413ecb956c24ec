package host

import (
	"slices"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// changes tells clients of each changed block in the cells that they follow.
type changes struct {
	// followers is remembered for the length of one command, which may change thousands of blocks.
	followers map[terrain.CellPos][]*Player
	// unflushed is the players in whose streams changes wait.
	unflushed []*Player
}

// begin starts a new command.
func (c *changes) begin() { clear(c.followers) }

// show sends a change. In a stream of edits a write for each would cost more than the edits do, so
// with hold set the change waits for flush.
func (c *changes) show(ps *players, change *terrain.Change, revision protocol.Revision, hold bool) {
	followers := c.followersOf(ps, change.At.Cell(0))
	frame := ps.encode(&protocol.BlockChanged{Revision: revision, At: change.At, Block: change.After})
	for _, p := range followers {
		held := hold && p.control.Queue(frame)
		if !held {
			p.send(frame)
		} else if !p.unflushed {
			p.unflushed = true
			c.unflushed = append(c.unflushed, p)
		}
	}
}

func (c *changes) followersOf(ps *players, cell terrain.CellPos) []*Player {
	followers, known := c.followers[cell]
	if known {
		return followers
	}
	for _, p := range ps.byID {
		follows := p.Feed.Alters(cell)
		if follows {
			followers = append(followers, p)
		}
	}
	c.followers[cell] = followers
	return followers
}

// flush sends what show has held back. It is called before edits are confirmed, and when a beat ends.
func (c *changes) flush() {
	for _, p := range c.unflushed {
		p.unflushed = false
		p.control.Flush()
	}
	c.unflushed = slices.Delete(c.unflushed, 0, len(c.unflushed))
}
