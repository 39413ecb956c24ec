package terrain

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// Packed is a cell as it travels and is stored.
type Packed struct {
	Palette []Block
	// Body is empty for a uniform cell. Otherwise it is a zstd frame with a code for each column.
	Body []byte
}

// A code below opRuns copies a neighbour: (slide + maxSlide)·2, plus 1 for the column at z − 1
// in place of the one before. A column that slides up or down repeats its end block. A code
// opRuns + n − 1 is followed by n runs: a palette index each as a varint, with the starting y
// before every one but the first.
const (
	maxSlide = 7
	opRuns   = 32
	// maxRaw bounds the codes of any cell: 32 runs of 4 bytes in every column.
	maxRaw = Columns * (1 + 4*CellSize)
)

// A run's palette index takes at most three bytes, as maxRaw assumes.
const _ uint = 1<<(3*7) - MaxBlocks

// ErrDamaged means that bytes are not a packed cell.
var ErrDamaged = errors.New("the cell's data is damaged")

var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		return must(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderCRC(false),
			zstd.WithWindowSize(1<<15), zstd.WithLowerEncoderMem(true), zstd.WithAllLitEntropyCompression(true)))
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		return must(zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxRaw), zstd.WithDecoderConcurrency(0)))
	})
	buffers = sync.Pool{New: func() any { return new([2 * maxRaw]byte) }}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func slide(column uint32, by int) uint32 {
	if by <= 0 {
		return uint32(int32(column) >> (-by & 31))
	}
	return column<<(by&31) | -(column&1)>>((CellSize-by)&31)
}

// Pack compresses the cell.
func (c *Cell) Pack() Packed {
	if b, ok := c.uniform(); ok {
		return Packed{Palette: []Block{b}}
	}
	var changes Mask // where a block differs from the one under it
	for p := range c.planes {
		out := changes.words()
		for i, w := range c.planes[p].words() {
			out[i] |= (w ^ w<<1) &^ (1<<32 | 1)
		}
	}
	buffer := buffers.Get().(*[2 * maxRaw]byte)
	defer buffers.Put(buffer)
	raw := buffer[:0]
	for i := range changes {
		if op, ok := c.copies(&changes, i, i-1); ok {
			raw = append(raw, op)
		} else if op, ok := c.copies(&changes, i, i-CellSize); ok {
			raw = append(raw, op+1)
		} else {
			raw = c.appendRuns(raw, i, changes[i])
		}
	}
	return Packed{slices.Clone(c.palette), slices.Clone(compressor().EncodeAll(raw, buffer[maxRaw:maxRaw]))}
}

// copies returns the code by which column i is an earlier one, slid.
func (c *Cell) copies(changes *Mask, i, from int) (byte, bool) {
	if from < 0 {
		return 0, false
	}
	by := bits.Len32(changes[i]) - bits.Len32(changes[from])
	if by < -maxSlide || by > maxSlide {
		return 0, false
	}
	for p := range c.planes {
		if plane := &c.planes[p]; plane[i] != slide(plane[from], by) {
			return 0, false
		}
	}
	return byte(2 * (by + maxSlide)), true
}

func (c *Cell) appendRuns(raw []byte, column int, changes uint32) []byte {
	raw = append(raw, opRuns+byte(bits.OnesCount32(changes)))
	for changes |= 1; changes != 0; changes &= changes - 1 {
		y, index := bits.TrailingZeros32(changes), uint32(0)
		for p := range c.planes {
			index |= c.planes[p][column] >> (y & 31) & 1 << (p & 31)
		}
		if y > 0 {
			raw = append(raw, byte(y))
		}
		raw = binary.AppendUvarint(raw, uint64(index))
	}
	return raw
}

// Unpack makes dst the cell that was packed. On [ErrDamaged] it leaves dst all air.
func (p Packed) Unpack(dst *Cell) error {
	if !p.unpack(dst) {
		dst.Reset(Air)
		return ErrDamaged
	}
	return nil
}

// validPalette reports whether a palette has some blocks, all in use and each only once.
func validPalette(palette []Block) bool {
	if len(palette) == 0 || int(slices.Max(palette)) >= BlockCount() {
		return false
	}
	// Most palettes are so short that searching them costs less than clearing a set.
	const short = 16
	if len(palette) <= short {
		for i, b := range palette {
			if slices.Contains(palette[:i], b) {
				return false
			}
		}
		return true
	}
	var seen [MaxBlocks / 64]uint64
	for _, b := range palette {
		word, bit := &seen[b/64], uint64(1)<<(b%64)
		if *word&bit != 0 {
			return false
		}
		*word |= bit
	}
	return true
}

func (p Packed) unpack(dst *Cell) bool {
	if !validPalette(p.Palette) {
		return false
	}
	planes := bits.Len(uint(len(p.Palette) - 1))
	dst.palette = append(dst.palette[:0], p.Palette...)
	dst.planes = slices.Grow(dst.planes[:0], planes)[:planes]
	if planes == 0 {
		return len(p.Body) == 0
	}
	buffer := buffers.Get().(*[2 * maxRaw]byte)
	defer buffers.Put(buffer)
	raw, err := decompressor().DecodeAll(p.Body, buffer[:0])
	for i := range Columns {
		if err != nil || len(raw) == 0 {
			return false
		}
		op := int(raw[0])
		raw = raw[1:]
		if op >= opRuns {
			raw, err = dst.readRuns(raw, i, op-opRuns+1)
			continue
		}
		from := i - 1 - op&1*(CellSize-1)
		if from < 0 {
			return false
		}
		for p := range dst.planes {
			dst.planes[p][i] = slide(dst.planes[p][from], op/2-maxSlide)
		}
	}
	return err == nil && len(raw) == 0
}

func (c *Cell) readRuns(raw []byte, column, runs int) ([]byte, error) {
	for run, y := 0, byte(0); run < runs; run++ {
		if run > 0 && len(raw) > 0 {
			y, raw = raw[0], raw[1:]
		}
		index, n := binary.Uvarint(raw)
		if n <= 0 || index >= uint64(len(c.palette)) || y >= CellSize {
			return nil, ErrDamaged
		}
		raw = raw[n:]
		c.paint(column, ^uint32(0)<<y, uint32(index))
	}
	return raw, nil
}
