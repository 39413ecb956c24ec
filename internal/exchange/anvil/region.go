package anvil

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"terrace.example/terrace/internal/exchange/tags"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/terrain"
)

// A region's file is made of sectors. The first has an entry for each chunk: three bytes for the sector at which it
// starts, and one for how many it takes. The second has times, which are of no use here. A chunk starts with its
// length in four bytes, and its compression in one.
const (
	regionEdge  = 32
	sectorBytes = 4096
	headerBytes = 2 * sectorBytes
	// prefixBytes is the length and the compression.
	prefixBytes = 5
	// maxSectors is the most that an entry can state. Spigot's servers let such a chunk run on past them.
	maxSectors = 255
	// external is added to the compression of a chunk that is too large for that, and has a file of its own.
	external = 128
)

var errCutShort = errors.New("is cut short")

// chunkPos is a chunk's place, in chunks.
type chunkPos struct{ x, z int32 }

// slot is the chunk's number within its region.
func (p chunkPos) slot() int { return int(p.z&(regionEdge-1)*regionEdge + p.x&(regionEdge-1)) }

// region is an open region file.
type region struct {
	pos          terrain.ColumnPos
	folder, name string
	file         *os.File
	entries      [sectorBytes]byte
}

func openRegion(pos terrain.ColumnPos, folder, name string) (*region, error) {
	file, err := files.OpenOrdinary(filepath.Join(folder, name))
	if err != nil {
		return nil, unreadable(err)
	}
	r := &region{pos: pos, folder: folder, name: name, file: file}
	if _, err := file.ReadAt(r.entries[:], 0); err != nil && !errors.Is(err, io.EOF) {
		r.close()
		return nil, unreadable(err)
	}
	return r, nil
}

func (r *region) close() { _ = r.file.Close() }

// entry returns zero for a chunk that the region does not have.
func (r *region) entry(pos chunkPos) uint32 { return binary.BigEndian.Uint32(r.entries[4*pos.slot():]) }

// hasMoved reads a chunk's entry again, and reports whether it has changed. A running game writes a chunk to a new
// place each time, and gives the old one to another.
func (r *region) hasMoved(pos chunkPos) bool {
	before := r.entry(pos)
	_, err := r.file.ReadAt(r.entries[4*pos.slot():][:4], 4*int64(pos.slot()))
	return err == nil && r.entry(pos) != before
}

// read passes a chunk's NBT to a function, which must not keep it. Sectors is a buffer that it may grow.
func (r *region) read(pos chunkPos, sectors *[]byte, u *unpacker, use func(tags.Value) error) error {
	start, count := int64(r.entry(pos)>>8)*sectorBytes, int(r.entry(pos)&maxSectors)
	if start < headerBytes || count == 0 {
		return errors.New("has a damaged entry in the file's header")
	}
	*sectors = slices.Grow((*sectors)[:0], count*sectorBytes)
	stored := (*sectors)[:count*sectorBytes]
	size, err := r.file.ReadAt(stored, start)
	if err != nil && !errors.Is(err, io.EOF) {
		return unreadable(err)
	}
	if size < prefixBytes {
		return errCutShort
	}
	length, method := int64(binary.BigEndian.Uint32(stored))-1, compression(stored[prefixBytes-1])
	switch {
	case length < 0:
		return errors.New("is blank")
	case method&external != 0:
		return r.readExternal(pos, method-external, u, use)
	case prefixBytes+length <= int64(size):
		return u.unpack(bytes.NewReader(stored[prefixBytes:][:length]), method, use)
	case count == maxSectors:
		return u.unpack(io.NewSectionReader(r.file, start+prefixBytes, length), method, use)
	}
	return errCutShort
}

func (r *region) readExternal(pos chunkPos, method compression, u *unpacker, use func(tags.Value) error) error {
	name := fmt.Sprintf("c.%d.%d.mcc", pos.x, pos.z)
	file, err := files.OpenOrdinary(filepath.Join(r.folder, name))
	if err != nil {
		return fmt.Errorf("is kept in %s, which %w", name, unreadable(err))
	}
	defer func() { _ = file.Close() }()
	return u.unpack(file, method, use)
}
