package chart

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"io"

	"terrace.example/terrace/terrain"
)

const (
	edgeShift = 6
	// tileEdge is how many columns a tile has on each side.
	tileEdge = 1 << edgeShift
)

// Pos names a tile. Each of its columns is as wide as a block of its Level.
type Pos struct {
	X, Z  int32
	Level terrain.LOD
}

// PosOf returns the tile of a level that lies over a place, in metres.
func PosOf(x, z int32, level terrain.LOD) Pos {
	return Pos{x >> (edgeShift + level), z >> (edgeShift + level), level}
}

// Metres returns the length of the tile's edge.
func (p Pos) Metres() float64 { return float64(int32(tileEdge) << p.Level) }

// Corner returns its north-west corner, in metres.
func (p Pos) Corner() (x, z float64) { return float64(p.X) * p.Metres(), float64(p.Z) * p.Metres() }

// cover is what is known of a column.
type cover uint8

const (
	unseen cover = iota
	// void has been seen, and has no land.
	void
	land
)

// column is the top of one, as seen from above. Only land has a colour and a height.
type column struct {
	cover  cover
	colour [3]uint8
	y      int32
}

// tile runs along X, and then along Z.
type tile [tileEdge * tileEdge]column

// A packed tile is deflated. It has each column's cover and colour, and then each one's rise from the column before it
// as a varint.
const (
	lookBytes = 4
	maxRaw    = tileEdge * tileEdge * (lookBytes + binary.MaxVarintLen32)
)

var errDamaged = errors.New("it is damaged")

// packer packs and unpacks tiles, and keeps its buffers between them.
type packer struct {
	deflater *flate.Writer
	inflater io.ReadCloser
	raw      bytes.Buffer
	packed   bytes.Buffer
}

func (p *packer) pack(t *tile) []byte {
	p.raw.Reset()
	p.raw.Grow(maxRaw)
	raw := p.raw.AvailableBuffer()
	for _, c := range t {
		raw = append(raw, byte(c.cover), c.colour[0], c.colour[1], c.colour[2])
	}
	looks, before := len(raw), int32(0)
	for _, c := range t {
		raw = binary.AppendVarint(raw, int64(c.y-before))
		before = c.y
	}
	if p.deflater == nil {
		p.deflater, _ = flate.NewWriter(nil, flate.BestSpeed) // only a wrong level fails
	}
	p.packed.Reset()
	p.deflater.Reset(&p.packed)
	// A buffer takes every write. The flush gives the heights a code of their own.
	_, _ = p.deflater.Write(raw[:looks])
	_ = p.deflater.Flush()
	_, _ = p.deflater.Write(raw[looks:])
	_ = p.deflater.Close()
	return bytes.Clone(p.packed.Bytes())
}

// unpack fills a tile. If it fails, the tile may hold anything.
func (p *packer) unpack(packed []byte, t *tile) error {
	if p.inflater == nil {
		p.inflater = flate.NewReader(nil)
	}
	_ = p.inflater.(flate.Resetter).Reset(bytes.NewReader(packed), nil) // it reads nothing yet
	p.raw.Reset()
	if _, err := p.raw.ReadFrom(io.LimitReader(p.inflater, maxRaw)); err != nil || p.raw.Len() < lookBytes*len(t) {
		return errDamaged
	}
	looks, y := p.raw.Next(lookBytes*len(t)), int32(0)
	rises := p.raw.Bytes()
	for i := range t {
		look := looks[lookBytes*i:]
		rise, size := binary.Varint(rises)
		if size <= 0 || cover(look[0]) > land {
			return errDamaged
		}
		rises = rises[size:]
		y += int32(rise)
		t[i] = column{cover(look[0]), [3]uint8(look[1:]), y}
	}
	return nil
}
