package tables

import (
	"fmt"
	"iter"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/current"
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

// Creatures returns the row of every kind, which must not be changed.
func (c *Content) Creatures() []game.Creature { return c.creatures }

// Succeed has the content take the place of an earlier one from the same server. Call it before anything else uses the
// content. It returns what brings blocks up to date, whichever of the two has translated them.
//
// A server's number never changes its meaning. So a message on another stream may come before or after the tables: an
// old number is still known, and a new one stands as an unknown block until its row has come.
func (c *Content) Succeed(earlier *Content) *current.Blocks {
	var defined []terrain.Block
	for _, ours := range c.spare() {
		if !ours.Info().Unknown {
			defined = append(defined, ours)
		}
	}
	blocks := current.New(defined)
	for theirs, ours := range earlier.spare() {
		if _, listed := c.lookUp(theirs); !listed {
			c.renumbered[theirs] = ours
		}
	}
	for theirs, ours := range c.spare() {
		blocks.Alias(unlistedName(theirs), ours)
	}
	return blocks
}

// spare returns the server's numbers for the blocks that this program has not built in, each with its block.
func (c *Content) spare() iter.Seq2[terrain.Block, terrain.Block] {
	return func(yield func(theirs, ours terrain.Block) bool) {
		builtIn := terrain.Block(terrain.BuiltInBlocks())
		for b := builtIn; b < c.alike; b++ {
			if !yield(b, b) {
				return
			}
		}
		for theirs, ours := range c.renumbered {
			if ours >= builtIn && !yield(theirs, ours) {
				return
			}
		}
	}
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

func (c *Content) lookUp(theirs terrain.Block) (ours terrain.Block, listed bool) {
	if theirs < c.alike {
		return theirs, true
	}
	ours, listed = c.renumbered[theirs]
	return ours, listed
}

func (c *Content) translate(b *terrain.Block) (err error) {
	if ours, listed := c.lookUp(*b); listed {
		*b = ours
		return nil
	}
	// The server met this block's name after it made its tables. Each such number takes a row of its own,
	// as a palette may not hold a block twice.
	*b, err = terrain.Unknown(unlistedName(*b))
	return err
}

func unlistedName(theirs terrain.Block) string { return fmt.Sprintf("unknown:%d", theirs) }
