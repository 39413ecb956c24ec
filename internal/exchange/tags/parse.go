package tags

import (
	"encoding/binary"
	"errors"

	"github.com/Tnze/go-mc/nbt"
)

// maxDepth is how deeply lists and compounds may nest, as in Minecraft.
const maxDepth = 512

// errMalformed is for data that is cut short, nested too deeply, or not NBT at all.
var errMalformed = errors.New("its NBT is malformed")

// Parse returns the compound at the root of some uncompressed NBT, if all of it is well formed. Every value from it
// refers to the data, which must not change.
func Parse(data []byte) (Value, error) {
	if len(data) == 0 || data[0] != nbt.TagCompound {
		return Value{}, errMalformed
	}
	name := payloadSize(nbt.TagString, data[1:], 0)
	if name == malformed {
		return Value{}, errMalformed
	}
	root := data[1+name:]
	size := payloadSize(nbt.TagCompound, root, 0)
	if size == malformed {
		return Value{}, errMalformed
	}
	return Value{nbt.TagCompound, root[:size]}, nil
}

// malformed stands for the size of a value that is not whole.
const malformed = -1

var (
	numberSizes = [256]uint8{
		nbt.TagByte: 1, nbt.TagShort: 2, nbt.TagInt: 4, nbt.TagLong: 8, nbt.TagFloat: 4, nbt.TagDouble: 8,
	}
	elementSizes = [256]uint8{nbt.TagByteArray: 1, nbt.TagIntArray: 4, nbt.TagLongArray: 8}
)

// payloadSize returns how many of some bytes the value at their start takes.
func payloadSize(tag byte, data []byte, depth int) int {
	size := int64(malformed)
	switch {
	case tag == nbt.TagString && len(data) >= 2:
		size = 2 + int64(binary.BigEndian.Uint16(data))
	case tag == nbt.TagCompound && depth <= maxDepth:
		return compoundSize(data, depth)
	case tag == nbt.TagList && depth <= maxDepth && len(data) >= 5:
		return listSize(data, depth)
	case numberSizes[tag] > 0:
		size = int64(numberSizes[tag])
	case elementSizes[tag] > 0 && len(data) >= 4:
		size = 4 + int64(binary.BigEndian.Uint32(data))*int64(elementSizes[tag])
	}
	return within(data, size)
}

func within(data []byte, size int64) int {
	if size > int64(len(data)) {
		return malformed
	}
	return int(size)
}

func listSize(data []byte, depth int) int {
	tag, count := data[0], binary.BigEndian.Uint32(data[1:])
	if each := numberSizes[tag]; each > 0 {
		return within(data, 5+int64(count)*int64(each))
	}
	size := 5
	for range count {
		item := payloadSize(tag, data[size:], depth+1)
		if item == malformed {
			return malformed
		}
		size += item
	}
	return size
}

func compoundSize(data []byte, depth int) int {
	for size := 0; size < len(data); {
		tag := data[size]
		if tag == nbt.TagEnd {
			return size + 1
		}
		if size+3 > len(data) {
			break
		}
		size += 3 + int(binary.BigEndian.Uint16(data[size+1:]))
		if size > len(data) {
			break
		}
		entry := payloadSize(tag, data[size:], depth+1)
		if entry == malformed {
			break
		}
		size += entry
	}
	return malformed
}
