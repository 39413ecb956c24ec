package schematic

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/klauspost/compress/zlib"

	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/terrain"
)

// mtsNode is what one of our blocks is written as.
type mtsNode struct {
	name   uint16
	param2 byte
	fidelity
	// back is what it reads back as.
	back terrain.Block
}

// mtsPalette is the names of a file that is being written.
type mtsPalette struct {
	table *mapping.Table
	// names is the list as the file has it.
	names []byte
	ids   map[string]uint16
	nodes map[[3]terrain.Block]mtsNode
}

// nodeOf returns the node for a block, given the block under it and what that one reads back as.
func (p *mtsPalette) nodeOf(b, under, underBack terrain.Block) mtsNode {
	if b.Shape() != terrain.ShapeDoor {
		under, underBack = terrain.Air, terrain.Air
	}
	key := [3]terrain.Block{b, under, underBack}
	if node, ok := p.nodes[key]; ok {
		return node
	}
	name, param2 := p.table.ToLuanti(b, under)
	if _, ok := p.ids[name]; !ok {
		p.ids[name] = uint16(len(p.ids))
		p.names = append(binary.BigEndian.AppendUint16(p.names, uint16(len(name))), name...)
	}
	if name != mapping.LuantiDoorTop {
		underBack = terrain.Air
	}
	back := p.table.FromLuanti(name, param2, underBack)
	p.nodes[key] = mtsNode{p.ids[name], param2, fidelityOf(b, back), back.Block}
	return p.nodes[key]
}

func (r *Region) writeMTS(w io.Writer, table *mapping.Table) error {
	palette := mtsPalette{table: table, ids: map[string]uint16{}, nodes: map[[3]terrain.Block]mtsNode{}}
	record := newRecorder()
	nodes := r.mtsNodes(&palette, record)
	r.approximated = record.approximated
	for _, h := range r.holders() {
		place := ((r.size[2]-1-h.at.Z)*r.size[1]+h.at.Y)*r.size[0] + h.at.X
		record.Contents = append(record.Contents, exactContents{place, h.saved})
	}
	header := []byte("MTSM")
	for _, n := range []int32{mtsVersion, r.size[0], r.size[1], r.size[2]} {
		header = binary.BigEndian.AppendUint16(header, uint16(n))
	}
	header = append(header, bytes.Repeat([]byte{mtsAlways}, int(r.size[1]))...)
	header = append(binary.BigEndian.AppendUint16(header, uint16(len(palette.ids))), palette.names...)
	file := bytes.NewBuffer(header)
	packed := zlib.NewWriter(file)
	_, err := packed.Write(nodes)
	err = errors.Join(err, packed.Close())
	if exact := record.record(checksum(file.Bytes())); exact != nil {
		file.WriteString(exactTag)
		err = errors.Join(err, writeNBT(file, "", exact))
	}
	if err != nil {
		return err
	}
	_, err = file.WriteTo(w)
	return err
}

// mtsNodes returns the file's three arrays.
func (r *Region) mtsNodes(palette *mtsPalette, record *recorder) []byte {
	volume, i := len(r.blocks), 0
	data := make([]byte, 4*volume)
	record.Places = make([]byte, 0, volume)
	for z := r.size[2] - 1; z >= 0; z-- {
		under, underBack := make([]terrain.Block, r.size[0]), make([]terrain.Block, r.size[0])
		for y := range r.size[1] {
			row := r.row(y, z)
			for x, b := range row {
				node := palette.nodeOf(b, under[x], underBack[x])
				binary.BigEndian.PutUint16(data[2*i:], node.name)
				data[2*volume+i], data[3*volume+i] = mtsAlways, node.param2
				record.add(b, node.fidelity)
				underBack[x] = node.back
				i++
			}
			under = row
		}
	}
	return data
}
