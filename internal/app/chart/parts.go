package chart

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"

	"terrace.example/terrace/terrain"
)

// A chart is stored as tileParts of tiles, and one for the trail. Each part is the heading, its entries and a CRC-32 of
// both. Numbers are signed varints. A tile's entry is its level, X, Z and length, and then its packed bytes. A square's
// is how far east and south it lies of the one before.
const (
	tileParts = 16
	trailPart = tileParts
	parts     = tileParts + 1
	heading   = "terrace map 1\n"
)

// partOf returns the part that holds a tile. Neighbours share one, so that a walk changes few.
func partOf(pos Pos) int {
	const neighbours = 3 // as a shift
	return int(pos.X>>neighbours+3*(pos.Z>>neighbours)+7*int32(pos.Level)) & (tileParts - 1)
}

// encode returns a part as it is stored.
func (c *chart) encode(part int) []byte {
	data := []byte(heading)
	write := func(numbers ...int32) {
		for _, n := range numbers {
			data = binary.AppendVarint(data, int64(n))
		}
	}
	for pos, packed := range c.tiles {
		if partOf(pos) == part {
			write(int32(pos.Level), pos.X, pos.Z, int32(len(packed)))
			data = append(data, packed...)
		}
	}
	if part == trailPart {
		var before square
		for _, s := range c.trail {
			write(s.x-before.x, s.z-before.z)
			before = s
		}
	}
	return sealed(data)
}

func sealed(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// entries is those of a part that are still to be read.
type entries struct {
	rest    []byte
	damaged bool
}

func (e *entries) more() bool { return len(e.rest) > 0 && !e.damaged }

func (e *entries) number() int32 {
	n, size := binary.Varint(e.rest)
	if size <= 0 || n != int64(int32(n)) {
		e.damaged = true
		return 0
	}
	e.rest = e.rest[size:]
	return int32(n)
}

// decode takes in a stored part. Tiles are not unpacked until they are needed.
func (c *chart) decode(part int, data []byte) error {
	end := len(data) - crc32.Size
	if end < len(heading) || !bytes.HasPrefix(data, []byte(heading)) ||
		crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return errDamaged
	}
	e := &entries{rest: data[len(heading):end]}
	if part == trailPart {
		c.decodeTrail(e)
	} else {
		c.decodeTiles(part, e)
	}
	if e.damaged {
		return errDamaged
	}
	return nil
}

func (c *chart) decodeTiles(part int, e *entries) {
	for e.more() {
		level, x, z, size := e.number(), e.number(), e.number(), int(e.number())
		pos := Pos{x, z, terrain.LOD(level)}
		fits := level >= 0 && level <= int32(terrain.MaxLOD) && size > 0 && size <= len(e.rest)
		if e.damaged || !fits || partOf(pos) != part {
			e.damaged = true
			return
		}
		c.put(pos, bytes.Clone(e.rest[:size]))
		e.rest = e.rest[size:]
	}
}

func (c *chart) decodeTrail(e *entries) {
	var s square
	for e.more() && len(c.trail) < maxSquares {
		s = square{s.x + e.number(), s.z + e.number()}
		c.trail = append(c.trail, s)
	}
	c.changes++
}
