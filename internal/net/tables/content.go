package tables

import (
	"fmt"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Content is what one server's numbers mean in this process. It never changes, so any goroutine may use it.
type Content struct {
	Catalogue *game.Catalogue
	creatures []game.Creature
	// The server's numbers below alike are this process's own, and renumbered has the rest.
	alike      terrain.Block
	renumbered map[terrain.Block]terrain.Block
}

// number notes the block that one of the server's numbers stands for.
func (c *Content) number(theirs, ours terrain.Block) {
	next := theirs == c.alike
	if next && theirs == ours {
		c.alike++
	} else {
		c.renumbered[theirs] = ours
	}
}

// unlisted stands in for a kind that the server's table lacks. It has no body, so it cannot be aimed at.
var unlisted = game.Creature{Name: "unknown"}

// Creature returns a kind's row, which must not be changed. It never returns nil.
func (c *Content) Creature(kind protocol.EntityKind) *game.Creature {
	if uint64(kind) < uint64(len(c.creatures)) {
		return &c.creatures[kind]
	}
	return &unlisted
}

// Translate replaces the server's numbers for blocks in a message with this process's.
func (c *Content) Translate(message protocol.Message) error {
	switch m := message.(type) {
	case *protocol.BlockChanged:
		return c.translate(&m.Block)
	case *protocol.CellData:
		for i := range m.Cell.Palette {
			if err := c.translate(&m.Cell.Palette[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Content) translate(b *terrain.Block) (err error) {
	if *b < c.alike {
		return nil
	}
	if ours, listed := c.renumbered[*b]; listed {
		*b = ours
		return nil
	}
	// The server met this block's name after it made its tables. Each such number takes a row of its own,
	// as a palette may not hold a block twice.
	*b, err = terrain.Unknown(fmt.Sprintf("unknown:%d", *b))
	return err
}
