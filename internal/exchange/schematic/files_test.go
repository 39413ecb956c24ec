package schematic

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/terrain"
)

// These make files byte by byte as each specification has them, and share nothing with the writers.

func little(values ...any) (out []byte) { return encode(binary.LittleEndian, int32(0), values) }
func big(values ...any) (out []byte)    { return encode(binary.BigEndian, uint16(0), values) }

// encode writes an int in the width of word, a string after its length, and all else as it is.
func encode[W int32 | uint16](order binary.ByteOrder, _ W, values []any) (out []byte) {
	for _, value := range values {
		switch v := value.(type) {
		case int:
			out = must(binary.Append(out, order, W(v)))
		case string:
			out = append(must(binary.Append(out, order, W(len(v)))), v...)
		default:
			out = must(binary.Append(out, order, v))
		}
	}
	return out
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func chunk(name string, values ...any) []byte {
	content := little(values...)
	return little([]byte(name), len(content), 0, content)
}

func voxOf(version int, chunks ...[]byte) []byte {
	children := slices.Concat(chunks...)
	return little([]byte("VOX "), version, []byte("MAIN"), 0, len(children), children)
}

func model(x, y, z int, voxels ...byte) []byte {
	return slices.Concat(chunk("SIZE", x, y, z), chunk("XYZI", len(voxels)/4, voxels))
}

func moved(id, child int, rotation, translation string) []byte {
	return chunk("nTRN", id, 0, child, -1, 0, 1, 2, "_r", rotation, "_t", translation)
}

func group(id int, children ...any) []byte {
	return chunk("nGRP", id, 0, len(children), little(children...))
}

func shape(id, model int) []byte { return chunk("nSHP", id, 0, 1, model, 0) }

func tag(kind byte, name string, values ...any) []byte { return big(kind, name, big(values...)) }

func compound(name string, entries ...[]byte) []byte {
	return tag(10, name, slices.Concat(entries...), byte(0))
}

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	w := must(gzip.NewWriterLevel(&out, gzip.BestSpeed))
	must(w.Write(data))
	must(0, w.Close())
	return out.Bytes()
}

// schemOf returns uncompressed NBT. The data is indices into the states.
func schemOf(version, x, y, z int, states string, data ...byte) []byte {
	var palette [][]byte
	for i, state := range strings.Fields(states) {
		palette = append(palette, tag(3, state, int32(i)))
	}
	size := slices.Concat(tag(2, "Width", x), tag(2, "Height", y), tag(2, "Length", z))
	fields := slices.Concat(tag(3, "Version", int32(version)), size)
	if version == 3 {
		blocks := compound("Blocks", compound("Palette", palette...), tag(7, "Data", int32(len(data)), data))
		return compound("", compound("Schematic", fields, blocks))
	}
	return compound("Schematic", tag(7, "BlockData", int32(len(data)), data), compound("Palette", palette...), fields)
}

// mtsOf takes each node as the index of its name, its chance and its param2.
func mtsOf(version, x, y, z int, names string, nodes ...[3]byte) []byte {
	out := bytes.NewBuffer(big([]byte("MTSM"), version, x, y, z))
	if version >= 3 {
		out.Write(make([]byte, y))
	}
	out.Write(big(len(strings.Fields(names))))
	for name := range strings.FieldsSeq(names) {
		out.Write(big(name))
	}
	var arrays [3][]byte
	for _, n := range nodes {
		arrays = [3][]byte{append(arrays[0], 0, n[0]), append(arrays[1], n[1]), append(arrays[2], n[2])}
	}
	w := zlib.NewWriter(out)
	must(w.Write(slices.Concat(arrays[:]...)))
	must(0, w.Close())
	return out.Bytes()
}

var builtIn = mapping.BuiltIn()

// blocksOf returns what a build sets.
func blocksOf(b *Build) map[terrain.BlockPos]terrain.Block {
	blocks := map[terrain.BlockPos]terrain.Block{}
	for _, pos := range b.Cells() {
		patch := terrain.NewCell(terrain.Keep)
		must(0, b.Paint(pos, nil, patch))
		for i := range 1 << 15 {
			if x, y, z := i&31, i>>5&31, i>>10; patch.At(x, y, z) != terrain.Keep {
				blocks[pos.Origin().Offset(int32(x), int32(y), int32(z))] = patch.At(x, y, z)
			}
		}
	}
	return blocks
}

// expect loads a file, and holds it to a list of "X,Y,Z=BLOCK".
func expect(t *testing.T, data []byte, options Options, want string) *Build {
	t.Helper()
	if options.Table == nil {
		options.Table = builtIn
	}
	b, err := Read(data, options)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for at, block := range blocksOf(b) {
		got = append(got, fmt.Sprintf("%v=%v", at, block))
	}
	slices.Sort(got)
	if !slices.Equal(got, slices.Sorted(strings.FieldsSeq(want))) {
		t.Errorf("got  %s\nwant %s", strings.Join(got, " "), want)
	}
	return b
}
