package schematic

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zlib"

	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/terrain"
)

// An .mts file is a header, a list of names, and three compressed arrays in z, y, x order: each node's
// name, its chance of being placed, and its param2. Luanti's axes are left-handed, with north at +z, so
// its z is our −Z.

const (
	mtsVersion = 4
	// mtsAlways is the bits of a chance. The bit above them forces a node over what is there.
	mtsAlways = 0x7f
	// maxMTSKinds bounds the pairs of a name and a param2.
	maxMTSKinds = 1 << 16
)

func (c *cursor) uint16() int { return int(binary.BigEndian.Uint16(c.take(2))) }

func readMTS(data []byte, table *mapping.Table) (*source, error) {
	c := cursor{rest: data[4:]}
	version := c.uint16()
	if !c.short && (version < 1 || version > mtsVersion) {
		return nil, unknownVersion(version, "Luanti .mts", fmt.Sprint("1 to ", mtsVersion))
	}
	width, height, length := c.uint16(), c.uint16(), c.uint16()
	volume, err := checkSize(width, height, length)
	if err != nil {
		return nil, err
	}
	if version >= 3 {
		c.take(height) // each layer's chance: every one is kept
	}
	names := make([]string, c.uint16())
	for i := range names {
		name := c.take(c.uint16())
		if len(name) > maxName {
			return nil, fmt.Errorf("it has a name that is longer than the limit of %d bytes", maxName)
		}
		names[i] = string(name)
	}
	if c.short {
		return nil, errTruncated
	}
	// Unpack it once without keeping anything, so that a small file cannot claim a lot of memory.
	if err := inflate(c.rest, io.Discard, 4*volume); err != nil {
		return nil, err
	}
	nodes := bytes.NewBuffer(make([]byte, 0, 4*volume+bytes.MinRead))
	if err := inflate(c.rest, nodes, 4*volume); err != nil {
		return nil, err
	}
	s := &source{format: fmt.Sprint("Luanti .mts, version ", version)}
	m := mtsNodes{
		source: s, table: table, names: names,
		version: version, width: width, height: height, data: nodes.Bytes(),
	}
	s.scan = m.scan
	return s, m.classify()
}

// inflate unpacks data that must come to exactly a size.
func inflate(packed []byte, dst io.Writer, size int) error {
	in, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return unpacking(err)
	}
	n, err := io.CopyN(dst, in, int64(size)+1)
	switch {
	case err == nil:
		return fmt.Errorf("it unpacks to more than the limit that its own size sets, which is %d bytes", size)
	case !errors.Is(err, io.EOF):
		return unpacking(err)
	case n < int64(size):
		return errTruncated
	}
	return nil
}

type mtsNodes struct {
	*source
	table                  *mapping.Table
	names                  []string
	version, width, height int
	data                   []byte
}

// placed reports whether a chance is above zero. Version 1 had no way to say never, and version 4
// halved the range.
func (m *mtsNodes) placed(chance byte) bool {
	return m.version == 1 || m.version < 4 && chance>>1 != 0 || m.version == 4 && chance&mtsAlways != 0
}

// classify replaces each node's name with its kind.
func (m *mtsNodes) classify() error {
	volume := len(m.data) / 4
	chances, params := m.data[2*volume:], m.data[3*volume:]
	type key struct {
		name   uint16
		param2 byte
		// door is the block under the top of a door, which decides the top's pose.
		door terrain.Block
	}
	m.kinds = []mapping.Match{{Block: terrain.Keep}}
	known := map[key]uint16{}
	last, lastKind := key{door: terrain.Keep}, uint16(0)
	for i := range volume {
		k := key{name: binary.BigEndian.Uint16(m.data[2*i:]), param2: params[i]}
		if int(k.name) >= len(m.names) {
			return damaged("a node has name %d, and it has only %d names", k.name, len(m.names))
		}
		if m.names[k.name] == mapping.LuantiDoorTop && i/m.width%m.height > 0 {
			k.door = m.kinds[m.kind(i-m.width)].Block
		}
		if k != last {
			if known[k] == 0 {
				if len(m.kinds) == maxMTSKinds {
					return fmt.Errorf("it has more than the limit of %d kinds of node", maxMTSKinds)
				}
				known[k] = uint16(len(m.kinds))
				m.kinds = append(m.kinds, m.table.FromLuanti(m.names[k.name], k.param2, k.door))
			}
			last, lastKind = k, known[k]
		}
		binary.BigEndian.PutUint16(m.data[2*i:], 0)
		if m.placed(chances[i]) {
			binary.BigEndian.PutUint16(m.data[2*i:], lastKind)
		}
	}
	return nil
}

func (m *mtsNodes) kind(i int) int { return int(binary.BigEndian.Uint16(m.data[2*i:])) }

func (m *mtsNodes) scan(visit func(terrain.BlockPos, int)) error {
	var at terrain.BlockPos
	for i := range len(m.data) / 4 {
		visit(at, m.kind(i))
		at.X++
		if int(at.X) == m.width {
			at.X, at.Y = 0, at.Y+1
			if int(at.Y) == m.height {
				at.Y, at.Z = 0, at.Z-1
			}
		}
	}
	return nil
}
