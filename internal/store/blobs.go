package store

import (
	"encoding/binary"
	"hash/crc32"

	"terrace.example/terrace/terrain"
)

// names is a world's own table of blocks, so that the program's numbers may change.
type names struct {
	ids    map[terrain.Block]uint16
	blocks map[uint16]terrain.Block
}

func (n *names) add(id uint16, name string) {
	if n.ids == nil {
		n.ids, n.blocks = map[terrain.Block]uint16{}, map[uint16]terrain.Block{}
	}
	if b, ok := terrain.BlockNamed(name); ok || b == terrain.Keep {
		n.ids[b], n.blocks[id] = id, b
	}
}

var (
	order      = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

func seal(blob []byte) []byte { return order.AppendUint32(blob, crc32.Checksum(blob, castagnoli)) }

// unseal returns a blob without its checksum, or nothing if that is wrong.
func unseal(blob []byte) []byte {
	end := len(blob) - crc32.Size
	if end < 0 || order.Uint32(blob[end:]) != crc32.Checksum(blob[:end], castagnoli) {
		return nil
	}
	return blob[:end]
}

// encode writes the palette's length and IDs as uint16, the body, and a CRC-32C.
func (n *names) encode(cell terrain.Packed) []byte {
	blob := order.AppendUint16(make([]byte, 0, 2+2*len(cell.Palette)+len(cell.Body)+crc32.Size), uint16(len(cell.Palette)))
	for _, b := range cell.Palette {
		blob = order.AppendUint16(blob, n.ids[b])
	}
	return seal(append(blob, cell.Body...))
}

// decode returns a cell with no palette if the blob is damaged.
func (n *names) decode(blob []byte) terrain.Packed {
	if blob = unseal(blob); len(blob) < 2 || len(blob) < 2+2*int(order.Uint16(blob)) {
		return terrain.Packed{}
	}
	palette := make([]terrain.Block, order.Uint16(blob))
	for i := range palette {
		var known bool
		if palette[i], known = n.blocks[order.Uint16(blob[2+2*i:])]; !known {
			return terrain.Packed{}
		}
	}
	return terrain.Packed{Palette: palette, Body: blob[2+2*len(palette):]}
}

func (n *names) encodeOutline(o *Outline) ([]byte, error) {
	if o == nil {
		return nil, nil
	}
	stored := *o
	stored.Block = terrain.Block(n.ids[o.Block])
	blob, err := binary.Append(nil, order, &stored)
	return seal(blob), err
}

// decodeOutline returns an empty outline for a damaged one: only the far view suffers.
func (n *names) decodeOutline(blob []byte) *Outline {
	o := new(Outline)
	if _, err := binary.Decode(unseal(blob), order, o); err == nil {
		o.Block = n.blocks[uint16(o.Block)]
	}
	return o
}
