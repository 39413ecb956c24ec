package schematic

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/Tnze/go-mc/nbt"
	"github.com/klauspost/compress/gzip"
)

// The limits of NBT. The decoder allocates what a length claims and recurses as deep as it is led, so
// it is only given what has passed these.
const (
	maxNBTDepth = 512 // as in Minecraft
	maxNBTTags  = 1 << 23
	// maxNBTEntries is in one compound. A palette of every Minecraft block state fits.
	maxNBTEntries = 1 << 16
)

// openNBT returns a file's NBT, compressed or not.
func openNBT(data []byte) (*bufio.Reader, error) {
	if data[0] == nbt.TagCompound {
		return bufio.NewReader(bytes.NewReader(data)), nil
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, unpacking(err)
	}
	unpacked.Multistream(false)
	return bufio.NewReaderSize(unpacked, 1<<16), nil
}

// decodeNBT fills in a value from a file that has passed checkNBT. What the value lacks is skipped.
func decodeNBT[T any](data []byte) (value T, err error) {
	in, err := openNBT(data)
	if err != nil {
		return value, err
	}
	if _, err := nbt.NewDecoder(in).Decode(&value); err != nil {
		return value, damaged("%w", err)
	}
	return value, nil
}

// nbtCheck walks NBT, and keeps next to nothing of it.
type nbtCheck struct {
	in          *bufio.Reader
	bytes, tags int64
	err         error
	// top is the type of each of the root's entries, and longest the most bytes in any array.
	top     map[string]byte
	longest int64
	// edges is the Width, Height and Length of a schematic, as far as they have been met.
	edges map[string]int
	// nested is set inside the root's entry called Schematic.
	nested bool
}

var errNotNBT = errors.New("it is compressed with gzip, but what is inside is not NBT; " +
	"if that is a build, unpack it first")

// checkNBT fails unless a file is whole and within the limits.
func checkNBT(data []byte) (*nbtCheck, error) {
	in, err := openNBT(data)
	if err != nil {
		return nil, err
	}
	c := &nbtCheck{in: in, top: map[string]byte{}, edges: map[string]int{}}
	root := byte(c.number(1))
	if root != nbt.TagCompound && c.err == nil {
		return nil, errNotNBT
	}
	c.name(false)
	c.value(nbt.TagCompound, 0)
	if c.err != nil {
		return nil, c.err
	}
	// The checksum is only tested at the end.
	if rest, err := io.CopyN(io.Discard, in, MaxBytes-c.bytes+1); !errors.Is(err, io.EOF) {
		c.spend(rest)
		c.fail(unpacking(err))
	}
	return c, c.err
}

func (c *nbtCheck) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// spend counts unpacked bytes against the limit.
func (c *nbtCheck) spend(n int64) {
	if c.err == nil && c.bytes+n > MaxBytes {
		c.fail(fmt.Errorf("it claims or unpacks to more than the limit of %d MiB", MaxBytes>>20))
	}
	c.bytes += n
}

// peek passes over a few bytes, and returns them until the next call.
func (c *nbtCheck) peek(n int) []byte {
	data, _ := c.in.Peek(n)
	c.skip(int64(n))
	if c.err != nil {
		return nil
	}
	return data
}

func (c *nbtCheck) skip(n int64) {
	c.spend(n)
	if c.err != nil {
		return
	}
	if _, err := c.in.Discard(int(n)); err != nil {
		c.fail(unpacking(err))
	}
}

// number reads an unsigned one, so that a negative length is a huge one.
func (c *nbtCheck) number(size int) int64 {
	var wide [8]byte
	copy(wide[8-size:], c.peek(size))
	return int64(binary.BigEndian.Uint64(wide[:]))
}

func (c *nbtCheck) name(keep bool) string {
	n := c.number(2)
	if n > maxName {
		c.fail(fmt.Errorf("it has a name that is longer than the limit of %d bytes", maxName))
		return ""
	}
	name := c.peek(int(n))
	if keep {
		return string(name)
	}
	return ""
}

var (
	nbtSizes = map[byte]int64{
		nbt.TagByte: 1, nbt.TagShort: 2, nbt.TagInt: 4, nbt.TagLong: 8, nbt.TagFloat: 4, nbt.TagDouble: 8,
	}
	nbtArrayOf = map[byte]byte{
		nbt.TagByteArray: nbt.TagByte, nbt.TagIntArray: nbt.TagInt, nbt.TagLongArray: nbt.TagLong,
	}
)

func (c *nbtCheck) value(tag byte, depth int) {
	c.tags++
	switch {
	case depth > maxNBTDepth:
		c.fail(fmt.Errorf("it is nested deeper than the limit of %d", maxNBTDepth))
	case c.tags > maxNBTTags:
		c.fail(fmt.Errorf("it has more than the limit of %d tags", maxNBTTags))
	case tag == nbt.TagCompound:
		c.compound(depth)
	case tag == nbt.TagString:
		c.skip(c.number(2))
	case tag == nbt.TagList:
		of, n := byte(c.number(1)), c.number(4)
		if n > maxNBTTags {
			c.fail(fmt.Errorf("a list claims %d tags, which is more than the limit of %d", n, maxNBTTags))
		}
		for ; n > 0 && c.err == nil; n-- {
			c.value(of, depth+1)
		}
	case nbtSizes[tag] > 0:
		c.skip(nbtSizes[tag])
	case nbtArrayOf[tag] != 0:
		size := c.number(4) * nbtSizes[nbtArrayOf[tag]]
		c.longest = max(c.longest, size)
		c.skip(size)
	default:
		c.fail(damaged("there is no NBT tag %d", tag))
	}
}

func (c *nbtCheck) compound(depth int) {
	for entries := 0; c.err == nil; entries++ {
		tag := byte(c.number(1))
		if tag == nbt.TagEnd {
			return
		}
		if entries == maxNBTEntries {
			c.fail(fmt.Errorf("it has a compound of more than the limit of %d entries", maxNBTEntries))
		}
		inHeader := depth == 0 || depth == 1 && c.nested
		name := c.name(inHeader)
		if depth == 0 {
			c.top[name] = tag
			c.nested = name == "Schematic" && tag == nbt.TagCompound
		}
		if tag == nbt.TagShort && (name == "Width" || name == "Height" || name == "Length") {
			c.edge(name)
		} else {
			c.value(tag, depth+1)
		}
	}
}

// edge reads one of a schematic's edges, so that a build that is too large fails before its blocks are unpacked.
func (c *nbtCheck) edge(name string) {
	c.edges[name] = int(c.number(2))
	_, err := checkSize(c.edges["Width"], c.edges["Height"], c.edges["Length"])
	c.fail(err)
}
