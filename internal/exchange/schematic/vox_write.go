package schematic

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"image/color"
	"io"
	"slices"

	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/terrain"
)

// voxModelEdge is the most that a voxel's bytes can reach. A larger box is written as several models.
const voxModelEdge = 256

// voxBytes is part of a .vox file.
type voxBytes []byte

func (b voxBytes) ints(values ...int32) voxBytes {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint32(b, uint32(v))
	}
	return b
}

// dict appends keys, each followed by its value.
func (b voxBytes) dict(pairs ...string) voxBytes {
	b = b.ints(int32(len(pairs) / 2))
	for _, text := range pairs {
		b = append(b.ints(int32(len(text))), text...)
	}
	return b
}

func (b voxBytes) chunk(name string, content voxBytes) voxBytes {
	return append(append(b, name...).ints(int32(len(content)), 0), content...)
}

// transform appends a node with one child and one frame.
func (b voxBytes) transform(id, child, layer int32, frame ...string) voxBytes {
	return b.chunk("nTRN", voxBytes{}.ints(id).dict().ints(child, none, layer, 1).dict(frame...))
}

// voxPalette returns each block's index, and the colours from index 1. There is room for 255, so the
// rarest of any more take the nearest that is kept.
func (r *Region) voxPalette() (indices []byte, rgba voxBytes) {
	counts := r.counts()
	var used []terrain.Block
	for b, count := range counts {
		if count > 0 && terrain.Block(b) != terrain.Air {
			used = append(used, terrain.Block(b))
		}
	}
	slices.SortStableFunc(used, func(a, b terrain.Block) int { return cmp.Compare(counts[b], counts[a]) })
	r.approximated = 0
	var colours []color.RGBA
	indices = make([]byte, len(counts))
	for _, b := range used {
		c := b.Info().Colour
		if !slices.Contains(colours, c) && len(colours) < 255 {
			colours, rgba = append(colours, c), append(rgba, c.R, c.G, c.B, 255)
		}
		distance := func(o color.RGBA) int {
			red, green, blue := int(o.R)-int(c.R), int(o.G)-int(c.G), int(o.B)-int(c.B)
			return red*red + green*green + blue*blue
		}
		nearest := slices.MinFunc(colours, func(p, q color.RGBA) int { return distance(p) - distance(q) })
		indices[b] = byte(1 + slices.Index(colours, nearest))
		if terrain.NearestPaint(nearest) != b {
			r.approximated += counts[b]
		}
	}
	return indices, append(rgba, make([]byte, 4*256-len(rgba))...)
}

// voxels returns a model's, given its corner and size in the file's axes.
func (r *Region) voxels(corner, size [3]int32, indices []byte) (voxels voxBytes) {
	for z := range size[2] {
		for y := range size[1] {
			for x, b := range r.row(corner[2]+z, r.size[2]-1-corner[1]-y)[corner[0]:][:size[0]] {
				if b != terrain.Air {
					voxels = append(voxels, byte(x), byte(y), byte(z), indices[b])
				}
			}
		}
	}
	return voxels
}

func (r *Region) writeVox(w io.Writer, _ *mapping.Table) error {
	indices, rgba := r.voxPalette()
	whole := [3]int32{r.size[0], r.size[2], r.size[1]}
	var models, shapes voxBytes
	var children []int32
	var at [3]int32
	for at[2] = 0; at[2] < whole[2]; at[2] += voxModelEdge {
		for at[1] = 0; at[1] < whole[1]; at[1] += voxModelEdge {
			for at[0] = 0; at[0] < whole[0]; at[0] += voxModelEdge {
				var size [3]int32
				for axis := range size {
					size[axis] = min(whole[axis]-at[axis], voxModelEdge)
				}
				voxels := r.voxels(at, size, indices)
				models = models.chunk("SIZE", voxBytes{}.ints(size[:]...))
				models = models.chunk("XYZI", append(voxBytes{}.ints(int32(len(voxels)/4)), voxels...))

				// A node places a model's middle. The build stands on the editor's floor, around its origin.
				middle := fmt.Sprint(at[0]+size[0]/2-whole[0]/2, at[1]+size[1]/2-whole[1]/2, at[2]+size[2]/2)
				model := int32(len(children))
				id := 2 + 2*model
				shapes = shapes.transform(id, id+1, 0, "_t", middle)
				shapes = shapes.chunk("nSHP", voxBytes{}.ints(id+1).dict().ints(1, model).dict())
				children = append(children, id)
			}
		}
	}
	group := voxBytes{}.ints(1).dict().ints(int32(len(children))).ints(children...)
	graph := voxBytes{}.transform(0, 1, none).chunk("nGRP", group)
	graph = append(graph, shapes...).chunk("LAYR", voxBytes{}.ints(0).dict().ints(none)).chunk("RGBA", rgba)
	header := append(voxBytes(voxMagic).ints(150), "MAIN"...).ints(0, int32(len(models)+len(graph)))
	for _, part := range []voxBytes{header, models, graph} {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}
