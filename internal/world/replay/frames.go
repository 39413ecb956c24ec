package replay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"
)

const magic = "TERRACE REPLAY\n"

// format is the layout of frames, and of all but the commands. Those go by the rules' version.
const format = 1

// The kinds of frame.
const (
	kindHeader   = 'H' // JSON
	kindCommands = 'C' // the next part of one gob stream
	kindEvents   = 'E' // JSON lines
	kindEnd      = 'Z' // JSON
)

const (
	// A frame starts with its kind, its length, the checksum of what follows, and that of these three.
	headSize = 1 + 4 + 4 + 4
	// maxFrame bounds one before and after it is unpacked. The largest holds a world's mods, or an import.
	maxFrame = 1 << 30
)

var (
	order      = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

func appendFrame(dst []byte, packer *zstd.Encoder, kind byte, content []byte) []byte {
	body, start := packer.EncodeAll(content, nil), len(dst)
	dst = order.AppendUint32(order.AppendUint32(append(dst, kind), uint32(len(body))), crc32.Checksum(body, castagnoli))
	return append(order.AppendUint32(dst, crc32.Checksum(dst[start:], castagnoli)), body...)
}

// errDamaged marks a file that is not as it was written.
var errDamaged = errors.New("the replay is damaged")

// errCut means that a file stops before its last frame.
var errCut = errors.New("the replay is cut short")

type frames struct {
	in       io.Reader
	unpacker *zstd.Decoder
	// offset is where the latest frame starts, and end where the next does.
	offset, end int64
}

func (f *frames) damaged(what string) error {
	return fmt.Errorf("%w: %s, at byte %d", errDamaged, what, f.offset)
}

// read takes memory only for the bytes that are there.
func (f *frames) read(n uint32) ([]byte, error) {
	var data bytes.Buffer
	got, err := io.CopyN(&data, f.in, int64(n))
	f.end += got
	if errors.Is(err, io.EOF) {
		err = errCut
	}
	return data.Bytes(), err
}

func (f *frames) next() (kind byte, content []byte, err error) {
	f.offset = f.end
	head, err := f.read(headSize)
	if err != nil {
		return 0, nil, err
	}
	size := order.Uint32(head[1:])
	if order.Uint32(head[9:]) != crc32.Checksum(head[:9], castagnoli) || size > maxFrame {
		return 0, nil, f.unlessBlank(head)
	}
	body, err := f.read(size)
	if err != nil {
		return 0, nil, err
	}
	if order.Uint32(head[5:]) != crc32.Checksum(body, castagnoli) {
		return 0, nil, f.damaged("a checksum is wrong")
	}
	content, err = f.unpacker.DecodeAll(body, nil)
	if err != nil {
		return 0, nil, f.damaged("a part cannot be unpacked")
	}
	return head[0], content, nil
}

// unlessBlank tells damage from the zeros that a power cut leaves at the end of a file.
func (f *frames) unlessBlank(data []byte) error {
	for err := error(nil); ; data, err = f.read(4096) {
		if slices.ContainsFunc(data, func(b byte) bool { return b != 0 }) {
			return f.damaged("a checksum is wrong")
		} else if err != nil {
			return err
		}
	}
}
