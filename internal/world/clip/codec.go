package clip

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// The limits of what a clip's bytes unpack to.
const (
	// MaxValues and MaxValueBytes bound its chests and signs that hold something, and all that they hold. They are
	// saved in one transaction, which other players' edits wait for.
	MaxValues     = 1 << 14
	MaxValueBytes = 8 << 20
	// maxValue is far more than a full chest takes, and maxName than a block with its state.
	maxValue, maxName = 16 << 10, 256
)

// Encode returns the clip as it travels: its size, and then, deflated, its palette by name, its blocks in runs, and
// its data.
func (c *Clip) Encode() []byte {
	var out bytes.Buffer
	w := encoder{to: bufio.NewWriter(&out)}
	w.numbers(int(c.size.X), int(c.size.Y), int(c.size.Z))
	_ = w.to.Flush() // here and below, a write to memory cannot fail
	deflated, _ := flate.NewWriter(&out, flate.BestSpeed)
	w.to.Reset(deflated)
	w.blocks(c.blocks)
	w.numbers(len(c.Data))
	for _, at := range slices.SortedFunc(maps.Keys(c.Data), byPlace) {
		w.numbers(int(at.X), int(at.Y), int(at.Z))
		w.bytes(c.Data[at])
	}
	_ = w.to.Flush()
	_ = deflated.Close()
	return out.Bytes()
}

func byPlace(a, b terrain.BlockPos) int {
	return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y))
}

type encoder struct{ to *bufio.Writer }

func (w encoder) numbers(numbers ...int) {
	for _, n := range numbers {
		_, _ = w.to.Write(binary.AppendUvarint(w.to.AvailableBuffer(), uint64(n)))
	}
}

func (w encoder) bytes(value []byte) {
	w.numbers(len(value))
	_, _ = w.to.Write(value)
}

func (w encoder) blocks(blocks []terrain.Block) {
	var palette []terrain.Block
	ordinals := make([]int, terrain.MaxBlocks) // from 1, so that 0 is a block that has not been met
	for _, block := range blocks {
		if ordinals[block] == 0 {
			palette = append(palette, block)
			ordinals[block] = len(palette)
		}
	}
	w.numbers(len(palette))
	for _, block := range palette {
		w.bytes([]byte(block.ID()))
	}
	for len(blocks) > 0 {
		run := 1
		for run < len(blocks) && blocks[run] == blocks[0] {
			run++
		}
		w.numbers(ordinals[blocks[0]]-1, run)
		blocks = blocks[run:]
	}
}

var errDamaged = errors.New("the copied blocks are damaged; copy or open them again")

// decoder reads numbers and bytes. After its first failure it gives the least that it may.
type decoder struct {
	from *bufio.Reader
	err  error
}

// number reads one that must be in a range.
func (r *decoder) number(least, most int) int {
	if r.err != nil {
		return least
	}
	n, err := binary.ReadUvarint(r.from)
	if err != nil || n < uint64(least) || n > uint64(most) {
		r.err = errDamaged
		return least
	}
	return int(n)
}

func (r *decoder) bytes(most int) []byte {
	value := make([]byte, r.number(1, most))
	if _, err := io.ReadFull(r.from, value); err != nil {
		r.err = errDamaged
	}
	return value
}

func (r *decoder) size() Size {
	edge := func() int32 { return int32(r.number(1, terrain.Edge)) }
	return Size{edge(), edge(), edge()}
}

// ReadSize returns the size of an encoded clip, and reads no more of it.
func ReadSize(data []byte) (Size, error) {
	r := &decoder{from: bufio.NewReader(bytes.NewReader(data))}
	size := r.size()
	return size, r.err
}

// Decode reads what [Clip.Encode] wrote, given the world's blocks. It does not look inside the values of the data.
func Decode(data []byte, known *game.Catalogue) (*Clip, error) {
	r := &decoder{from: bufio.NewReader(bytes.NewReader(data))}
	c, err := New(r.size())
	if err := cmp.Or(r.err, err); err != nil {
		return nil, err
	}
	r.from = bufio.NewReader(flate.NewReader(r.from))
	palette := make([]terrain.Block, r.number(1, terrain.MaxBlocks))
	for i := 0; i < len(palette) && r.err == nil; i++ {
		palette[i], err = known.BlockNamed(string(r.bytes(maxName)))
		r.err = cmp.Or(r.err, err)
	}
	for rest := c.blocks; len(rest) > 0 && r.err == nil; {
		block := palette[r.number(0, len(palette)-1)]
		run := r.number(1, len(rest))
		for i := range run {
			rest[i] = block
		}
		rest = rest[run:]
	}
	r.data(c)
	if r.err != nil {
		return nil, r.err
	}
	return c, nil
}

// CheckData refuses chests and signs that hold more than one edit may set. Those that hold nothing do not count.
func CheckData(data map[terrain.BlockPos][]byte) error {
	values, total := 0, 0
	for _, value := range data {
		values += min(len(value), 1)
		total += len(value)
	}
	return checkData(values, total)
}

func checkData(values, total int) error {
	switch {
	case values > MaxValues:
		return fmt.Errorf("%d of its chests and signs hold something, and the limit is %d; take it in parts",
			values, MaxValues)
	case total > MaxValueBytes:
		return fmt.Errorf("its chests and signs hold more than the limit of %d MiB; take it in parts",
			MaxValueBytes>>20)
	}
	return nil
}

func (r *decoder) data(c *Clip) {
	along := func(edge int32) int32 { return int32(r.number(0, int(edge)-1)) }
	values, total := r.number(0, MaxBlocks), 0
	for i := 0; i < values && r.err == nil; i++ {
		at := terrain.BlockPos{X: along(c.size.X), Y: along(c.size.Y), Z: along(c.size.Z)}
		c.Data[at] = r.bytes(maxValue)
		total += len(c.Data[at])
		r.err = cmp.Or(r.err, checkData(values, total))
	}
}
