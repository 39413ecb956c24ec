package schematic

import (
	"encoding/binary"
	"iter"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/Tnze/go-mc/nbt"
)

// value is a part of some NBT that has passed [checkNBT], read where it lies. It takes no memory, however many
// entities a file lists, and it is lenient, as mods give the same names to other types: a value that is missing
// or of another type reads as empty.
type value struct {
	tag byte
	// data is the payload and no more.
	data []byte
}

// payloadSize returns how many of some bytes the value at their start takes.
func payloadSize(tag byte, data []byte) int {
	switch tag {
	case nbt.TagString:
		return 2 + int(binary.BigEndian.Uint16(data))
	case nbt.TagByteArray, nbt.TagIntArray, nbt.TagLongArray:
		return 4 + int(binary.BigEndian.Uint32(data))*int(nbtSizes[nbtArrayOf[tag]])
	case nbt.TagList:
		size := 5
		for range binary.BigEndian.Uint32(data[1:]) {
			size += payloadSize(data[0], data[size:])
		}
		return size
	case nbt.TagCompound:
		size := 0
		for data[size] != nbt.TagEnd {
			entry := data[size]
			size += 1 + payloadSize(nbt.TagString, data[size+1:])
			size += payloadSize(entry, data[size:])
		}
		return size + 1
	}
	return int(nbtSizes[tag])
}

// cutValue returns the value at the start of some bytes, and the rest of them.
func cutValue(tag byte, data []byte) (value, []byte) {
	size := payloadSize(tag, data)
	return value{tag, data[:size]}, data[size:]
}

func (v value) exists() bool { return v.tag != nbt.TagEnd }

// entries yields a compound's names and values.
func (v value) entries() iter.Seq2[value, value] {
	return func(yield func(name, entry value) bool) {
		for rest := v.data; v.tag == nbt.TagCompound && rest[0] != nbt.TagEnd; {
			name, payload := cutValue(nbt.TagString, rest[1:])
			var entry value
			entry, rest = cutValue(rest[0], payload)
			if !yield(name, entry) {
				return
			}
		}
	}
}

// get returns a compound's first entry that has one of some names.
func (v value) get(names ...string) value {
	for name, entry := range v.entries() {
		for _, wanted := range names {
			if string(name.data[2:]) == wanted {
				return entry
			}
		}
	}
	return value{}
}

// items yields a list's values.
func (v value) items() iter.Seq[value] {
	return func(yield func(value) bool) {
		if v.tag != nbt.TagList {
			return
		}
		for rest := v.data[5:]; len(rest) > 0; {
			var item value
			item, rest = cutValue(v.data[0], rest)
			if !yield(item) {
				return
			}
		}
	}
}

// int returns a whole number of any width.
func (v value) int() int {
	switch v.tag {
	case nbt.TagByte:
		return int(int8(v.data[0]))
	case nbt.TagShort:
		return int(int16(binary.BigEndian.Uint16(v.data)))
	case nbt.TagInt:
		return int(int32(binary.BigEndian.Uint32(v.data)))
	case nbt.TagLong:
		return int(binary.BigEndian.Uint64(v.data))
	}
	return 0
}

// array returns the bytes of an array of one type.
func (v value) array(tag byte) []byte {
	if v.tag != tag {
		return nil
	}
	return v.data[4:]
}

// triple returns an array or a list of three numbers, or a compound's x, y and z.
func (v value) triple() (xyz [3]int, ok bool) {
	var parts [3]value
	if ints := v.array(nbt.TagIntArray); len(ints) == 12 {
		parts = [3]value{{nbt.TagInt, ints}, {nbt.TagInt, ints[4:]}, {nbt.TagInt, ints[8:]}}
	} else if v.tag == nbt.TagList && binary.BigEndian.Uint32(v.data[1:]) == 3 {
		rest := v.data[5:]
		for i := range parts {
			parts[i], rest = cutValue(v.data[0], rest)
		}
	} else {
		parts = [3]value{v.get("x"), v.get("y"), v.get("z")}
	}
	for i, part := range parts {
		if part.tag < nbt.TagByte || part.tag > nbt.TagInt {
			return xyz, false
		}
		xyz[i] = part.int()
	}
	return xyz, true
}

// text returns a string. NBT has Java's modified UTF-8, in which zero takes two bytes, and a character past U+FFFF
// is two surrogates of three bytes each. Many programs write plain UTF-8, which is read too.
func (v value) text() string {
	if v.tag != nbt.TagString {
		return ""
	}
	rest := v.data[2:]
	if utf8.Valid(rest) {
		return string(rest)
	}
	var units []uint16
	for len(rest) > 0 {
		r, size := utf8.DecodeRune(rest)
		switch {
		case size == 1 && rest[0] == 0xed && len(rest) >= 3:
			units, size = append(units, 0xd000|uint16(rest[1]&0x3f)<<6|uint16(rest[2]&0x3f)), 3
		case rest[0] == 0xc0 && len(rest) >= 2:
			units, size = append(units, 0), 2
		default:
			units = utf16.AppendRune(units, r)
		}
		rest = rest[size:]
	}
	return string(utf16.Decode(units))
}

// javaText returns a text in modified UTF-8.
func javaText(text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		switch {
		case unit == 0:
			out = append(out, 0xc0, 0x80)
		case utf16.IsSurrogate(rune(unit)):
			out = append(out, 0xed, 0x80|byte(unit>>6)&0x3f, 0x80|byte(unit)&0x3f)
		default:
			out = utf8.AppendRune(out, rune(unit))
		}
	}
	return string(out)
}
