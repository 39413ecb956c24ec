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

	"terrace.example/terrace/internal/exchange/tags"
)

// The limits of NBT. A file is held in memory only once it has passed these.
const (
	maxNBTDepth = 512 // as in Minecraft
	maxNBTTags  = 1 << 23
	// maxNBTEntries is in one compound. A palette of every Minecraft block state fits.
	maxNBTEntries = 1 << 16
	// maxBlockEntities is in all of a file's lists of them.
	maxBlockEntities = 1 << 18
	maxRegions       = 1 << 12
	// maxOtherArray is room for any array that does not grow with the blocks, such as a picture.
	maxOtherArray = 5 << 20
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

// unpackNBT returns the root of a file, if that is whole and within the limits. Blocks is how many the file is
// known to describe, besides those that it declares itself.
func unpackNBT(data []byte, blocks int) (tags.Value, error) {
	size, err := checkNBT(data, blocks)
	if err != nil {
		return tags.Value{}, err
	}
	if data[0] != nbt.TagCompound {
		in, err := openNBT(data)
		if err != nil {
			return tags.Value{}, err
		}
		data = make([]byte, size)
		if _, err := io.ReadFull(in, data); err != nil {
			return tags.Value{}, unpacking(err)
		}
	}
	return tags.Parse(data[:size])
}

// nbtCheck walks NBT, and keeps next to nothing of it.
type nbtCheck struct {
	in                         *bufio.Reader
	bytes, tags, blockEntities int64
	err                        error
	// longest is the most bytes in any array.
	longest int64
	// edges is the size of the box that is being read, as far as it has been met, and blocks is the volume of
	// those before it.
	edges  [3]int
	blocks int
}

// scope is which part of a file a value is, among those whose limits are checked on the way.
type scope uint8

const (
	elsewhere scope = iota
	inRoot
	inSchematic
	inBlocks
	inRegions
	inRegion
	inSize
	inBlockEntities
	inWidth
	inHeight
	inLength
)

var (
	headerScopes = map[string]scope{
		"Schematic": inSchematic, "Blocks": inBlocks, "Regions": inRegions, "size": inSize,
		"Width": inWidth, "Height": inHeight, "Length": inLength,
		"TileEntities": inBlockEntities, "BlockEntities": inBlockEntities,
	}
	// scopes has those of a compound's entries, by their names.
	scopes = [inLength + 1]map[string]scope{
		inRoot:      headerScopes,
		inSchematic: headerScopes,
		inBlocks:    {"BlockEntities": inBlockEntities},
		inRegion:    {"Size": inSize, "TileEntities": inBlockEntities},
		inSize:      {"x": inWidth, "y": inHeight, "z": inLength},
	}
)

var errNotNBT = errors.New("it is compressed with gzip, but what is inside is not NBT; " +
	"if that is a build, unpack it first")

// checkNBT returns how many bytes some NBT unpacks to. It fails unless that is whole and within the limits.
func checkNBT(data []byte, blocks int) (int64, error) {
	in, err := openNBT(data)
	if err != nil {
		return 0, err
	}
	c := &nbtCheck{in: in, blocks: blocks}
	root := byte(c.number(1))
	if root != nbt.TagCompound && c.err == nil {
		return 0, errNotNBT
	}
	c.name()
	c.value(nbt.TagCompound, inRoot, 0)
	c.endBox()
	if c.err != nil {
		return 0, c.err
	}
	if most := binary.MaxVarintLen32*int64(c.blocks) + maxOtherArray; c.longest > most {
		return 0, pastOwnSize(most)
	}
	// The checksum is only tested at the end.
	if rest, err := io.CopyN(io.Discard, in, maxBytes-c.bytes+1); !errors.Is(err, io.EOF) {
		c.spend(rest)
		c.fail(unpacking(err))
	}
	return c.bytes, c.err
}

func (c *nbtCheck) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// spend counts unpacked bytes against the limit.
func (c *nbtCheck) spend(n int64) {
	if c.err == nil && c.bytes+n > maxBytes {
		c.fail(fmt.Errorf("it claims or unpacks to more than the limit of %d MiB", maxBytes>>20))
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

// name returns an entry's until the next call.
func (c *nbtCheck) name() []byte {
	n := c.number(2)
	if n > maxName {
		c.fail(errLongName)
		return nil
	}
	return c.peek(int(n))
}

var (
	nbtSizes = [256]int64{
		nbt.TagByte: 1, nbt.TagShort: 2, nbt.TagInt: 4, nbt.TagLong: 8, nbt.TagFloat: 4, nbt.TagDouble: 8,
	}
	nbtArrayOf = [256]byte{
		nbt.TagByteArray: nbt.TagByte, nbt.TagIntArray: nbt.TagInt, nbt.TagLongArray: nbt.TagLong,
	}
)

func (c *nbtCheck) value(tag byte, in scope, depth int) {
	c.tags++
	switch {
	case depth > maxNBTDepth:
		c.fail(fmt.Errorf("it is nested deeper than the limit of %d", maxNBTDepth))
	case c.tags > maxNBTTags:
		c.fail(fmt.Errorf("it has more than the limit of %d tags", maxNBTTags))
	case in >= inWidth && tag == nbt.TagShort:
		c.edge(in, int(c.number(2)))
	case in >= inWidth && tag == nbt.TagInt:
		c.edge(in, int(int32(c.number(4))))
	case tag == nbt.TagCompound:
		c.compound(in, depth)
	case tag == nbt.TagString:
		c.skip(c.number(2))
	case tag == nbt.TagList:
		c.list(in, depth)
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

func (c *nbtCheck) list(in scope, depth int) {
	of, n := byte(c.number(1)), c.number(4)
	if in == inBlockEntities {
		c.blockEntities += n
	}
	switch {
	case c.blockEntities > maxBlockEntities:
		c.fail(errBlockEntities)
	case n > maxNBTTags:
		c.fail(fmt.Errorf("a list claims %d tags, which is more than the limit of %d", n, maxNBTTags))
	}
	for i := int64(0); i < n && c.err == nil; i++ {
		item := elsewhere
		if in == inSize && n == 3 {
			item = inWidth + scope(i)
		}
		c.value(of, item, depth+1)
	}
}

func (c *nbtCheck) compound(in scope, depth int) {
	for entries := 0; c.err == nil; entries++ {
		tag := byte(c.number(1))
		switch {
		case tag == nbt.TagEnd:
			return
		case entries == maxNBTEntries:
			c.fail(fmt.Errorf("it has a compound of more than the limit of %d entries", maxNBTEntries))
		case entries == maxRegions && in == inRegions:
			c.fail(fmt.Errorf("it has more than the limit of %d regions; split it into parts", maxRegions))
		}
		entry := scopes[in][string(c.name())]
		if in == inRegions {
			entry = inRegion
			c.endBox()
		}
		c.value(tag, entry, depth+1)
	}
}

// edge notes one of a box's, so that a build that is too large fails before its blocks are unpacked.
func (c *nbtCheck) edge(which scope, length int) {
	c.edges[which-inWidth] = max(length, -length)
	_, err := checkSize(c.edges[0], c.edges[1], c.edges[2])
	c.fail(err)
}

// endBox counts the box that has been read.
func (c *nbtCheck) endBox() {
	c.blocks += c.edges[0] * c.edges[1] * c.edges[2]
	c.edges = [3]int{}
	if c.blocks > maxBlocks {
		c.fail(errRegionBlocks)
	}
}
