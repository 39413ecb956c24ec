// Package current gives blocks the definitions that a world has for them now.
//
//	blocks := current.New(catalogue.SpareBlocks())
//	if blocks.Outdates(cell.Palette()) {
//		cell.Replace(blocks.Block)
//	}
//
// A mod's block takes another row of the block table whenever its definition changes, and so does one whose mod comes
// or goes. A world saves names, so only what is in memory has to be brought up to date.
package current

import (
	"slices"
	"sync/atomic"

	"terrace.example/terrace/terrain"
)

// Blocks is the row that each name has now. Any goroutine may use it. A nil one leaves every block as it is.
type Blocks struct {
	byID map[string]terrain.Block
	// found has the answer for each row that has been asked about, and otherwise air.
	found [terrain.MaxBlocks]atomic.Uint32
}

// New returns the Blocks of a world that defines some besides the built-in ones, given in all their states.
func New(defined []terrain.Block) *Blocks {
	c := &Blocks{byID: make(map[string]terrain.Block, len(defined))}
	for _, b := range defined {
		c.byID[b.ID()] = b
	}
	return c
}

// Alias has a name stand for whatever a block's own does. Call it before any other goroutine uses c.
func (c *Blocks) Alias(id string, b terrain.Block) { c.byID[id] = c.Block(b) }

// Block returns the row that has a block's name now. It is an unknown one if nothing defines that name.
func (c *Blocks) Block(b terrain.Block) terrain.Block {
	if c == nil || int(b) < terrain.BuiltInBlocks() {
		return b
	}
	now := terrain.Block(c.found[b].Load())
	if now == terrain.Air {
		now = c.find(b)
		c.found[b].Store(uint32(now))
	}
	return now
}

func (c *Blocks) find(b terrain.Block) terrain.Block {
	if defined, ok := c.byID[b.ID()]; ok {
		return defined
	}
	unknown, err := terrain.Unknown(b.ID())
	if err != nil { // the table is full, and the old row has the right name at least
		return b
	}
	return unknown
}

// Outdates reports whether any of some blocks has another row now.
func (c *Blocks) Outdates(blocks []terrain.Block) bool {
	return slices.ContainsFunc(blocks, func(b terrain.Block) bool { return c.Block(b) != b })
}

// Packed returns a cell with its blocks up to date. It leaves the one that it is given as it is.
func (c *Blocks) Packed(packed terrain.Packed) terrain.Packed {
	if !c.Outdates(packed.Palette) {
		return packed
	}
	palette := make([]terrain.Block, len(packed.Palette))
	for i, b := range packed.Palette {
		palette[i] = c.Block(b)
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(palette)))
	if len(distinct) == len(palette) {
		return terrain.Packed{Palette: palette, Body: packed.Body}
	}
	var cell terrain.Cell
	if err := packed.Unpack(&cell); err != nil {
		return packed // it stays damaged
	}
	cell.Replace(c.Block)
	return cell.Pack()
}

// OutdatesChange reports whether any block of a change has another row now.
func (c *Blocks) OutdatesChange(change *terrain.Change) bool {
	if bulk := change.Bulk; bulk != nil {
		return c.Outdates(bulk.Before.Palette) || c.Outdates(bulk.After.Palette)
	}
	return c.Block(change.Before) != change.Before || c.Block(change.After) != change.After
}

// Change returns a change with its blocks up to date.
func (c *Blocks) Change(change terrain.Change) terrain.Change {
	change.Before, change.After = c.Block(change.Before), c.Block(change.After)
	if bulk := change.Bulk; bulk != nil {
		change.Bulk = &terrain.BulkChange{Before: c.Packed(bulk.Before), After: c.Packed(bulk.After)}
	}
	return change
}

// Changes returns some changes with their blocks up to date, as a copy if any has to differ.
func (c *Blocks) Changes(changes []terrain.Change) []terrain.Change {
	for first := range changes {
		if !c.OutdatesChange(&changes[first]) {
			continue
		}
		updated := slices.Clone(changes)
		for i := first; i < len(updated); i++ {
			updated[i] = c.Change(updated[i])
		}
		return updated
	}
	return changes
}
