package schematic

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/Tnze/go-mc/nbt"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"

	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/terrain"
)

// Region is the blocks of a box, on their way to a file.
type Region struct {
	// Data is what its chests and signs hold, by their places in the world, as package contents encodes it.
	Data map[terrain.BlockPos][]byte

	box    terrain.Box
	size   [3]int32
	blocks []terrain.Block // by Y, then Z, then X
	writer writer
}

type writer struct {
	write   func(*Region, io.Writer, *mapping.Table) error
	maxEdge int64
}

var writers = map[string]writer{
	"vox":   {(*Region).writeVox, maxVoxTranslation},
	"schem": {(*Region).writeSchem, 1<<16 - 1},
	"mts":   {(*Region).writeMTS, 1<<15 - 1},
}

// NewRegion returns a box of air, to be written as "vox", "schem" or "mts".
func NewRegion(box terrain.Box, format string) (*Region, error) {
	w, ok := writers[strings.ToLower(format)]
	size := sizeOf(box)
	switch {
	case !ok:
		return nil, errors.New("the file's name must end in .vox, .schem or .mts, which chooses the format")
	case box.Volume() > MaxBlocks:
		return nil, fmt.Errorf("the box holds more than the limit of %d blocks; export it in parts", MaxBlocks)
	case box.CellCount() > MaxCells:
		return nil, fmt.Errorf("the box touches more than the limit of %d cells of 32³; export it in parts", MaxCells)
	case int64(max(size[0], size[1], size[2])) > w.maxEdge:
		return nil, fmt.Errorf("the box is longer than the limit of %d blocks in that format; export it in parts",
			w.maxEdge)
	}
	return &Region{box: box, size: size, blocks: make([]terrain.Block, box.Volume()), writer: w}, nil
}

// row returns the blocks along X, at a place that is counted from the box's corner.
func (r *Region) row(y, z int32) []terrain.Block {
	return r.blocks[(y*r.size[2]+z)*r.size[0]:][:r.size[0]]
}

// Add copies in the part of a cell that is in the box. Calls for different cells may overlap.
func (r *Region) Add(pos terrain.CellPos, cell *terrain.Cell) {
	const last = terrain.CellSize - 1
	o, low, high := pos.Origin(), r.box.Min, r.box.Max
	for y := max(o.Y, low.Y); y <= min(o.Y+last, high.Y); y++ {
		for z := max(o.Z, low.Z); z <= min(o.Z+last, high.Z); z++ {
			row := r.row(y-low.Y, z-low.Z)
			for x := max(o.X, low.X); x <= min(o.X+last, high.X); x++ {
				row[x-low.X] = cell.At(int(x-o.X), int(y-o.Y), int(z-o.Z))
			}
		}
	}
}

// Size returns the box's edges.
func (r *Region) Size() [3]int32 { return r.size }

// Count returns how many blocks are not air.
func (r *Region) Count() int { return len(r.blocks) - r.counts()[terrain.Air] }

// counts returns how many there are of each block.
func (r *Region) counts() []int {
	counts := make([]int, terrain.MaxBlocks)
	for _, b := range r.blocks {
		counts[b]++
	}
	return counts
}

// Write writes the file.
func (r *Region) Write(w io.Writer) error {
	buffered := bufio.NewWriter(w)
	return errors.Join(r.writer.write(r, buffered, mapping.BuiltIn()), buffered.Flush())
}

// minecraftVersion is the DataVersion of Minecraft 1.20.4, whose names the table has first.
const minecraftVersion = 3700

func (r *Region) writeSchem(w io.Writer, table *mapping.Table) error {
	var root struct {
		Schematic struct {
			Version, DataVersion  int32
			Width, Height, Length int16
			Offset                []int32
			Blocks                schemBlocks
		}
	}
	s := &root.Schematic
	s.Version, s.DataVersion, s.Offset = 3, minecraftVersion, []int32{0, 0, 0}
	s.Width, s.Height, s.Length = int16(r.size[0]), int16(r.size[1]), int16(r.size[2])
	s.Blocks = schemBlocks{map[string]int32{}, make([]byte, 0, len(r.blocks))}
	indices := make([]int, terrain.MaxBlocks)
	for b, count := range r.counts() {
		if count > 0 {
			state := table.ToMinecraft(terrain.Block(b))
			if _, ok := s.Blocks.Palette[state]; !ok {
				s.Blocks.Palette[state] = int32(len(s.Blocks.Palette))
			}
			indices[b] = int(s.Blocks.Palette[state])
		}
	}
	for _, b := range r.blocks {
		s.Blocks.Data = binary.AppendUvarint(s.Blocks.Data, uint64(indices[b]))
	}
	packed := gzip.NewWriter(w)
	return errors.Join(nbt.NewEncoder(packed).Encode(root, ""), packed.Close())
}

func (r *Region) writeMTS(w io.Writer, table *mapping.Table) error {
	type node struct {
		name   uint16
		param2 byte
	}
	var names []byte
	ids, nodes := map[string]uint16{}, map[[2]terrain.Block]node{}
	nodeOf := func(b, under terrain.Block) node {
		if b.Shape() != terrain.ShapeDoor {
			under = terrain.Air
		}
		n, ok := nodes[[2]terrain.Block{b, under}]
		if !ok {
			name, param2 := table.ToLuanti(b, under)
			if _, ok := ids[name]; !ok {
				ids[name] = uint16(len(ids))
				names = append(binary.BigEndian.AppendUint16(names, uint16(len(name))), name...)
			}
			n = node{ids[name], param2}
			nodes[[2]terrain.Block{b, under}] = n
		}
		return n
	}
	volume, i := len(r.blocks), 0
	data := make([]byte, 4*volume)
	for z := r.size[2] - 1; z >= 0; z-- {
		under := make([]terrain.Block, r.size[0])
		for y := range r.size[1] {
			row := r.row(y, z)
			for x, b := range row {
				n := nodeOf(b, under[x])
				binary.BigEndian.PutUint16(data[2*i:], n.name)
				data[2*volume+i], data[3*volume+i] = mtsAlways, n.param2
				i++
			}
			under = row
		}
	}
	header := []byte("MTSM")
	for _, n := range []int32{mtsVersion, r.size[0], r.size[1], r.size[2]} {
		header = binary.BigEndian.AppendUint16(header, uint16(n))
	}
	header = append(header, bytes.Repeat([]byte{mtsAlways}, int(r.size[1]))...)
	if _, err := w.Write(append(binary.BigEndian.AppendUint16(header, uint16(len(ids))), names...)); err != nil {
		return err
	}
	packed := zlib.NewWriter(w)
	_, err := packed.Write(data)
	return errors.Join(err, packed.Close())
}
