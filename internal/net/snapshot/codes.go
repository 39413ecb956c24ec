package snapshot

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"terrace.example/terrace/protocol"
)

// codes remembers updates as they were last written. An update is the same for every viewer whose copy of
// the entity has the same age, and in a crowd many have.
type codes struct {
	census *Census
	tick   protocol.Tick
	// tables has a code for each slot. Few ages are common, so a few tables serve them all.
	tables [codeTables][]code
}

const codeTables = 4

// code is an update's bits above its length and its age, so that many fit in a core's cache. No age is zero.
type code uint64

const (
	fieldBits = 6
	fieldMask = 1<<fieldBits - 1
	codeBits  = 64 - 2*fieldBits
)

// An age fits.
const _ uint = 1<<fieldBits - memory

func (c *codes) prepare(census *Census) {
	if c.census == census && c.tick == census.tick {
		return
	}
	c.census, c.tick = census, census.tick
	for i := range c.tables {
		c.tables[i] = slices.Grow(c.tables[i][:0], len(census.members))[:len(census.members)]
		clear(c.tables[i])
	}
}

// writeAll writes the updates of some seats.
func (c *codes) writeAll(w *writer, v *Viewer, seats seatSet) {
	for word, left := range seats {
		first := word << 6
		for {
			left = c.writeKnown(w, v, first, left)
			if left == 0 {
				break
			}
			i := first + bits.TrailingZeros64(left)
			c.make(w, v.slots[i], v.age(i))
			left &= left - 1
		}
	}
}

// writeKnown writes the updates of a word of seats up to the first that it has no code for, and returns those
// that are left. Most of a crowd's snapshots is written here, so it makes no call and keeps the writer in registers.
func (c *codes) writeKnown(w *writer, v *Viewer, first int, seats uint64) uint64 {
	used, word := w.used, w.word
	for ; seats != 0; seats &= seats - 1 {
		i := first + bits.TrailingZeros64(seats)
		age := v.age(i)
		known := c.tables[age%codeTables][v.slots[i]]
		if uint8(known&fieldMask) != age {
			break
		}
		length := uint(known >> fieldBits & fieldMask)
		word |= uint64(known>>(2*fieldBits)) << (used & 7)
		binary.LittleEndian.PutUint64(w.data[used>>3%writerBytes:], word)
		word >>= (used&7 + length) &^ 7 & 63
		used += length
	}
	w.used, w.word = used, word
	return seats
}

// make writes an entity's update from its sample of some ticks ago, and remembers it.
func (c *codes) make(w *writer, at slot, age uint8) {
	start := w.used
	short := w.delta(c.census.sample(at, 0), c.census.sample(at, age), age)
	if length := w.used - start; length <= codeBits {
		c.tables[age%codeTables][at] = code(short)<<(2*fieldBits) | code(length)<<fieldBits | code(age)
	}
}
