package terrain

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"terrace.example/terrace/internal/land/bitplane"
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
	maxSlide = bitplane.MaxSlide
	opRuns   = 32
	// maxRaw bounds the codes of any cell: 32 runs of 4 bytes in every column.
	maxRaw = Columns * (1 + 4*CellSize)
)

// A run's palette index takes at most three bytes, as maxRaw assumes.
const _ uint = 1<<(3*7) - MaxBlocks

// ErrDamaged means that bytes are not a packed cell.
var ErrDamaged = errors.New("the cell's data is damaged")

var (
	encoder     *zstd.Encoder
	makeEncoder sync.Once

	decompressor = sync.OnceValue(func() *zstd.Decoder {
		return must(zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxRaw), zstd.WithDecoderConcurrency(0)))
	})
	buffers = sync.Pool{New: func() any { return new([2 * maxRaw]byte) }}
)

// compressor is no [sync.OnceValue], which would link the encoder into the game for browsers, where nothing is packed.
func compressor() *zstd.Encoder {
	makeEncoder.Do(func() {
		encoder = must(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderCRC(false),
			zstd.WithWindowSize(1<<15), zstd.WithLowerEncoderMem(true), zstd.WithAllLitEntropyCompression(true)))
	})
	return encoder
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Pack compresses the cell.
func (c *Cell) Pack() Packed {
	if b, ok := c.uniform(); ok {
		return Packed{Palette: []Block{b}}
	}
	var changes bitplane.Mask
	var alongX, alongZ [Columns]int32
	bitplane.Changes(&changes, c.bits())
	bitplane.Slides(&alongX, c.bits(), &changes, 1)
	bitplane.Slides(&alongZ, c.bits(), &changes, CellSize)
	buffer := buffers.Get().(*[2 * maxRaw]byte)
	defer buffers.Put(buffer)
	raw := buffer[:0]
	for i := range changes {
		switch {
		case alongX[i] != bitplane.NoSlide:
			raw = append(raw, byte(2*alongX[i]))
		case alongZ[i] != bitplane.NoSlide:
			raw = append(raw, byte(2*alongZ[i]+1))
		case len(c.planes) <= smallPlanes:
			raw = c.appendSmallRuns(raw, i, changes[i])
		default:
			raw = c.appendRuns(raw, i, changes[i])
		}
	}
	return Packed{slices.Clone(c.palette), slices.Clone(compressor().EncodeAll(raw, buffer[maxRaw:maxRaw]))}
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

// smallPlanes is the most planes whose indices are all varints of one byte.
const smallPlanes = 7

// appendSmallRuns is a faster appendRuns for up to smallPlanes.
func (c *Cell) appendSmallRuns(raw []byte, column int, changes uint32) []byte {
	// Plane p and plane p + 4 share a word, so that one shift finds the bits of both.
	var pairs [4]uint64
	for p := range c.planes {
		pairs[p%4] |= uint64(c.planes[p][column]) << (p / 4 * 32 & 63)
	}
	indexAt := func(y int) byte {
		const bottoms = 1<<32 | 1
		y &= 31
		halves := pairs[0]>>y&bottoms + pairs[1]>>y&bottoms*2 + pairs[2]>>y&bottoms*4 + pairs[3]>>y&bottoms*8
		return byte(halves | halves>>28)
	}
	raw = append(raw, opRuns+byte(bits.OnesCount32(changes)), indexAt(0))
	for ; changes != 0; changes &= changes - 1 {
		y := bits.TrailingZeros32(changes)
		raw = append(raw, byte(y), indexAt(y))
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
			dst.planes[p][i] = bitplane.Slide(dst.planes[p][from], op/2-maxSlide)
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
