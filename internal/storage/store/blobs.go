package store

import (
	"cmp"
	"encoding/binary"
	"hash/crc32"

	"terrace.example/terrace/terrain"
)

var (
	order      = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

// seal appends a blob's checksum.
func seal(blob []byte) []byte { return order.AppendUint32(blob, crc32.Checksum(blob, castagnoli)) }

// unseal returns a blob without its checksum, and whether that was right.
func unseal(blob []byte) ([]byte, bool) {
	end := len(blob) - crc32.Size
	if end < 0 || order.Uint32(blob[end:]) != crc32.Checksum(blob[:end], castagnoli) {
		return nil, false
	}
	return blob[:end], true
}

// encodeCell writes the palette's length and numbers as uint16, and the body.
func (n *blockNames) encodeCell(cell terrain.Packed) []byte {
	cell = n.withoutNamesakes(cell)
	blob := make([]byte, 0, 2+2*len(cell.Palette)+len(cell.Body)+crc32.Size)
	blob = order.AppendUint16(blob, uint16(len(cell.Palette)))
	for _, b := range cell.Palette {
		blob = order.AppendUint16(blob, n.id(b))
	}
	return append(blob, cell.Body...)
}

// withoutNamesakes merges the blocks that have one name, as a mod's does from before and after a reload. A palette
// that had a number twice could not be read back.
func (n *blockNames) withoutNamesakes(cell terrain.Packed) terrain.Packed {
	firsts, added := map[uint16]terrain.Block{}, 0
	for _, b := range cell.Palette {
		if int(b) >= terrain.BuiltInBlocks() {
			firsts[n.id(b)] = cmp.Or(firsts[n.id(b)], b)
			added++
		}
	}
	var merged terrain.Cell
	if len(firsts) == added || cell.Unpack(&merged) != nil {
		return cell
	}
	merged.Replace(func(b terrain.Block) terrain.Block { return cmp.Or(firsts[n.id(b)], b) })
	return merged.Pack()
}

// decodeCell returns a cell with no palette if the blob is not one.
func (n *blockNames) decodeCell(blob []byte) terrain.Packed {
	if len(blob) < 2 || len(blob) < 2+2*int(order.Uint16(blob)) {
		return terrain.Packed{}
	}
	cell := terrain.Packed{Palette: make([]terrain.Block, order.Uint16(blob))}
	for i := range cell.Palette {
		var err error
		cell.Palette[i], err = n.block(order.Uint16(blob[2+2*i:]))
		if err != nil {
			return terrain.Packed{}
		}
	}
	if body := blob[2+2*len(cell.Palette):]; len(body) > 0 {
		cell.Body = body
	}
	return cell
}

// decodePatch returns a cell with no palette if the blob is damaged.
func (n *blockNames) decodePatch(blob []byte) terrain.Packed {
	blob, _ = unseal(blob)
	return n.decodeCell(blob)
}

func (n *blockNames) encodeOutline(o *Outline) []byte {
	if o == nil {
		return nil
	}
	var blob []byte
	for _, view := range o.Views {
		for _, line := range view {
			blob = order.AppendUint32(blob, line)
		}
	}
	blob = order.AppendUint32(blob, o.Placed)
	blob = order.AppendUint32(blob, o.Dug)
	return seal(order.AppendUint16(blob, n.id(o.Block)))
}

// decodeOutline returns an empty outline for a damaged one: only the far view suffers.
func (n *blockNames) decodeOutline(blob []byte) (o *Outline, sound bool) {
	o = new(Outline)
	blob, _ = unseal(blob)
	if len(blob) != 4*(len(o.Views)*terrain.CellSize+2)+2 {
		return o, false
	}
	for axis := range o.Views {
		for i := range o.Views[axis] {
			o.Views[axis][i] = order.Uint32(blob)
			blob = blob[4:]
		}
	}
	var err error
	o.Placed, o.Dug = order.Uint32(blob), order.Uint32(blob[4:])
	o.Block, err = n.block(order.Uint16(blob[8:]))
	return o, err == nil
}
