package luanti

import (
	"bytes"
	"fmt"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/exchange/foreign"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/terrain"
)

const (
	// maxHeldBytes bounds what one map block's chests and signs hold. It is enough for 500 full chests.
	maxHeldBytes = 1 << 20
	// maxSlots bounds the slots that are read of one chest.
	maxSlots = 256
	// privateFields is the version of metadata that added a byte after each field.
	privateFields = 2
)

const errMetadata damage = "has damaged metadata, so some of its chests and signs may be empty"

var errTooMuchHeld = damage(
	fmt.Sprintf("has more than the limit of %d MiB in its chests and signs, so some are empty", maxHeldBytes>>20))

// metadata is what we use of all that one node keeps.
type metadata struct {
	// text is a sign's, and codePoints is the same as a Lua list of numbers.
	text, codePoints []byte
	// slots has the item string in each slot of the list "main".
	slots [][]byte
}

// addContents gives a map block what its chests and signs hold. After an error it keeps those that came before.
func (d *decoder) addContents(block *mapBlock, pos blockPos, data []byte) error {
	c := cursor{rest: data}
	version := c.number(1)
	if version == 0 { // no node has any
		return nil
	}
	if version > privateFields {
		return errMetadata
	}
	var seen [nodes]bool
	heldBytes := 0
	for range c.number(2) {
		i := nodeIndex(c.number(2))
		m := readMetadata(&c, version)
		if c.short || i >= nodes || seen[i] {
			return errMetadata
		}
		seen[i] = true
		saved := d.savedFor(d.blockOf(block.kindAt(i)), m)
		heldBytes += len(saved)
		if heldBytes > maxHeldBytes {
			return errTooMuchHeld
		}
		if saved != nil {
			block.held = append(block.held, foreign.Holding{At: pos.place(i), Saved: saved})
		}
	}
	return nil
}

// savedFor returns what a block holds, or nil.
func (d *decoder) savedFor(b terrain.Block, m metadata) []byte {
	switch {
	case game.IsChest(b) && !game.IsFurnace(b): // whose slots are not like ours
		return contents.EncodeChest(d.chestOf(m.slots))
	case b.Has(terrain.Writable):
		return contents.EncodeSign(signOf(m))
	}
	return nil
}

func readMetadata(c *cursor, version int64) (m metadata) {
	for fields := c.number(4); fields > 0 && !c.short; fields-- {
		key := c.counted(2)
		value := c.counted(4)
		if version >= privateFields {
			c.take(1)
		}
		switch string(key) {
		case "text":
			m.text = value
		case "utext":
			m.codePoints = value
		}
	}
	m.slots = readMainList(c)
	return m
}

// readMainList reads an inventory, which is lines of text: each list's name, and then each of its slots.
func readMainList(c *cursor) (slots [][]byte) {
	inMain := false
	for !c.short {
		word, rest, _ := bytes.Cut(c.line(), []byte(" "))
		switch string(word) {
		case "EndInventory":
			return slots
		case "List":
			inMain = bytes.HasPrefix(rest, []byte("main "))
		case "Item", "Empty":
			if inMain && len(slots) < maxSlots {
				slots = append(slots, rest)
			}
		}
	}
	return slots
}
