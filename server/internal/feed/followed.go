package feed

import (
	"github.com/zeebo/xxh3"

	"terrace.example/terrace/internal/world/digest"
	"terrace.example/terrace/protocol"
)

// followed is what a feed knows of the client's copy of a cell.
type followed struct {
	y      int32
	queued bool
	// live is set while the single edits that the client is told of keep its copy right.
	live bool
	// missed is the revision that a copy needs in order to be live: see [audience.missed].
	missed protocol.Revision
	// told is that of the latest edit that the client was told of.
	told protocol.Revision
	// blocks and light are digests of what the client has, or zero if that is not known.
	blocks, light uint64
}

// update returns the message that brings the client's copy up to date, or nil if it needs none.
func (c *followed) update(data *protocol.CellData) protocol.Message {
	blocks, light := blocksDigest(data), lightDigest(data)
	var message protocol.Message
	switch {
	case !c.live && c.blocks != blocks:
		message = data
		c.blocks = blocks
		if data.Revision < c.told { // the client lays that edit over it
			c.blocks = 0
		}
	case c.light != light:
		message = &protocol.Daylight{Pos: data.Pos, Sky: data.Sky, Roofed: data.Roofed}
	}
	c.light = light
	c.live = data.Pos.LOD == 0 && data.Revision >= c.missed
	return message
}

func blocksDigest(data *protocol.CellData) uint64 {
	sum := digest.Mix(xxh3.Hash(data.Cell.Body), xxh3.Hash(data.Tints))
	for _, block := range data.Cell.Palette {
		sum = digest.Mix(sum, uint64(block))
	}
	return sum | 1
}

func lightDigest(data *protocol.CellData) uint64 {
	var sum uint64
	if data.Roofed {
		sum = digest.Mix(sum, 1)
	}
	for _, row := range data.Sky {
		sum = digest.Mix(sum, uint64(row))
	}
	return sum
}
