package schematic

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"

	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/terrain"
)

// A .vox file is chunks inside one called MAIN. Its axes are right-handed with Z up, so its x, y and
// z are our X, −Z and Y.

const voxMagic = "VOX "

// maxVoxParts bounds each of a file's models, nodes and layers.
const maxVoxParts = 1 << 18

type voxModel struct {
	size [3]int32
	// voxels is x, y, z and a colour's index, a byte each.
	voxels []byte
}

type voxFile struct {
	version int32
	models  []voxModel
	nodes   map[int32]*voxNode
	hidden  map[int32]bool // by layer
	colours [256]color.RGBA
}

func (c *cursor) int32() int32 { return int32(binary.LittleEndian.Uint32(c.take(4))) }

// dict reads a dictionary, and returns the values of some keys.
func (c *cursor) dict(keys ...string) []string {
	values := make([]string, len(keys))
	for n := c.int32(); n > 0 && !c.short; n-- {
		key := c.take(int(c.int32()))
		value := c.take(int(c.int32()))
		for i := range keys {
			if keys[i] == string(key) {
				values[i] = string(value[:min(len(value), maxName)])
			}
		}
	}
	return values
}

// chunk reads a chunk's name, its content and its children.
func (c *cursor) chunk() (name string, content, children []byte) {
	name = string(c.take(4))
	own, inner := c.int32(), c.int32()
	return name, c.take(int(own)), c.take(int(inner))
}

// parseVox reads a file that starts as a .vox file does.
func parseVox(data []byte) (*voxFile, error) {
	c := cursor{rest: data[len(voxMagic):]}
	f := &voxFile{nodes: map[int32]*voxNode{}, hidden: map[int32]bool{}, colours: defaultVoxColours()}
	f.version = c.int32()
	if !c.short && f.version != 150 && f.version != 200 {
		return nil, unknownVersion(int(f.version), "MagicaVoxel .vox", "150 and 200")
	}
	name, _, children := c.chunk()
	if c.short {
		return nil, errTruncated
	}
	if name != "MAIN" {
		return nil, damaged("its first chunk is %q, and not MAIN", name)
	}
	for c = (cursor{rest: children}); len(c.rest) > 0; {
		name, content, _ := c.chunk()
		if c.short {
			return nil, errTruncated
		}
		if err := f.readChunk(name, &cursor{rest: content}); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// Voxels visits those of a .vox file in their own colours, unless there are more than some number. Where two are in the
// same place, the later one counts.
func Voxels(data []byte, most int, visit func(terrain.BlockPos, color.RGBA)) error {
	if !bytes.HasPrefix(data, []byte(voxMagic)) {
		return errors.New("it is not a MagicaVoxel .vox file")
	}
	f, err := parseVox(data)
	if err != nil {
		return err
	}
	instances, err := f.instances()
	if err != nil {
		return err
	}
	count := 0
	for _, instance := range instances {
		count += len(instance.voxels) / 4
	}
	if count > most {
		return fmt.Errorf("it has %d voxels, which is more than the limit of %d", count, most)
	}
	for _, instance := range instances {
		instance.scan(func(at terrain.BlockPos, colour int) {
			if colour != 0 {
				visit(at, f.colours[colour])
			}
		})
	}
	return nil
}

func readVox(data []byte, _ *mapping.Table) (*source, error) {
	f, err := parseVox(data)
	if err != nil {
		return nil, err
	}
	instances, err := f.instances()
	if err != nil {
		return nil, err
	}
	s := &source{format: fmt.Sprint("MagicaVoxel .vox, version ", f.version), sparse: true}
	s.kinds = make([]mapping.Match, len(f.colours))
	for i, colour := range f.colours {
		s.kinds[i].Block = terrain.NearestPaint(colour)
	}
	s.kinds[0].Block = terrain.Keep
	s.scan = func(visit func(terrain.BlockPos, int)) error {
		for _, instance := range instances {
			instance.scan(visit)
		}
		return nil
	}
	return s, nil
}

func (f *voxFile) readChunk(name string, c *cursor) (err error) {
	switch name {
	case "SIZE":
		size := [3]int32{c.int32(), c.int32(), c.int32()}
		f.models = append(f.models, voxModel{size: size})
		if min(size[0], size[1], size[2]) < 0 || max(size[0], size[1], size[2]) > maxVoxEdge {
			return fmt.Errorf("a model claims a size of %d×%d×%d; the limit is %d on an edge",
				size[0], size[1], size[2], maxVoxEdge)
		}
	case "XYZI":
		count := int(uint32(c.int32()))
		if count > maxBlocks {
			return fmt.Errorf("a model claims %d voxels, which is more than the limit of %d", count, maxBlocks)
		}
		if len(f.models) == 0 || f.models[len(f.models)-1].voxels != nil {
			return damaged("an XYZI chunk has no SIZE before it")
		}
		f.models[len(f.models)-1].voxels = c.take(4 * count)
	case "RGBA":
		for i := 1; i < len(f.colours); i++ { // the file's first colour is that of index 1
			rgba := c.take(4)
			f.colours[i] = color.RGBA{rgba[0], rgba[1], rgba[2], 255}
		}
	case "LAYR":
		id := c.int32()
		f.hidden[id] = c.dict("_hidden")[0] == "1"
	case "nTRN", "nGRP", "nSHP":
		id := c.int32()
		f.nodes[id], err = readVoxNode(name, c)
	}
	switch {
	case c.short:
		return damaged("its %s chunk claims more than it holds", name)
	case max(len(f.models), len(f.nodes), len(f.hidden)) > maxVoxParts:
		return fmt.Errorf("it has more than the limit of %d models, nodes or layers", maxVoxParts)
	}
	return err
}

// maxVoxEdge is past the 256 that a voxel's bytes can reach, as some programs declare more.
const maxVoxEdge = 2048

// defaultVoxColours is the palette of a file that has none: a cube of six levels without its black,
// and then ramps of red, green, blue and grey over the levels between.
func defaultVoxColours() (colours [256]color.RGBA) {
	const cube = 6*6*6 - 1
	for i := range cube {
		colours[1+i] = color.RGBA{uint8(0xff - i/36*0x33), uint8(0xff - i/6%6*0x33), uint8(0xff - i%6*0x33), 255}
	}
	for i, v := range [10]uint8{0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11} {
		ramps := colours[1+cube+i:]
		ramps[0] = color.RGBA{v, 0, 0, 255}
		ramps[10] = color.RGBA{0, v, 0, 255}
		ramps[20] = color.RGBA{0, 0, v, 255}
		ramps[30] = color.RGBA{v, v, v, 255}
	}
	return colours
}
