package schematic

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/internal/exchange/tags"
	"terrace.example/terrace/terrain"
)

// The limits of a file. Each is checked before the memory for it is taken.
const (
	// maxBytes bounds a file, and what it unpacks to.
	maxBytes = 256 << 20
	// maxBlocks bounds a build's box, air included, or in a .vox file its voxels: 512 by 256 by 512.
	maxBlocks = 1 << 26
	// maxCells bounds the work of a build that is thin or scattered.
	maxCells = 1 << 15
	// maxName is room for any block with all its properties.
	maxName = 1024
	// maxKinds bounds a file's distinct blocks, with their states.
	maxKinds = 1 << 16
)

// source is a file whose header has been read and checked.
type source struct {
	format string
	// kinds is the file's palette.
	kinds []mapping.Match
	// scan visits each of the file's places, and may be called again. Where two are the same, the later
	// one counts.
	scan func(visit func(at terrain.BlockPos, kind int)) error
	// sparse is set if the file does not list its air.
	sparse bool
	holdings
	// exact is the file's [exactRecord], if it has one that is current.
	exact tags.Value
}

var (
	errTruncated = errors.New("it is truncated: it ends before its data does; copy or download it again")
	errTooLarge  = fmt.Errorf("it is larger than the limit of %d MiB", maxBytes>>20)
	errNoBlocks  = errors.New("it holds no blocks")
	errLongName  = fmt.Errorf("it has a name that is longer than the limit of %d bytes", maxName)
	errKinds     = fmt.Errorf("it has more than the limit of %d kinds of block", maxKinds)

	errRegionBlocks  = fmt.Errorf("its regions hold more than the limit of %d blocks; split it into parts", maxBlocks)
	errBlockEntities = fmt.Errorf("it has more than the limit of %d block entities; split it into parts",
		maxBlockEntities)
)

func pastOwnSize(bytes int64) error {
	return fmt.Errorf("it unpacks to more than the limit that its own size sets, which is %d bytes", bytes)
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("it is damaged: "+format, args...)
}

// unpacking names what went wrong in reading compressed data.
func unpacking(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errTruncated
	}
	return damaged("%w", err)
}

// checkSize returns the volume of a box that a file declares.
func checkSize(x, y, z int) (int, error) {
	const past = "its size is %d×%d×%d, which is more than the limit of %d %s; split it into parts"
	cellsAlong := func(blocks int) int64 { return int64(blocks+terrain.CellSize-1) / terrain.CellSize }
	volume := min(int64(x)*int64(y), maxBlocks+1) * int64(z)
	switch {
	case volume > maxBlocks || max(x, y, z) > maxBlocks:
		return 0, fmt.Errorf(past, x, y, z, maxBlocks, "blocks")
	case volume > 0 && cellsAlong(x)*cellsAlong(y)*cellsAlong(z) > maxCells:
		return 0, fmt.Errorf(past, x, y, z, maxCells, "cells of 32³")
	}
	return int(volume), nil
}

// unknownVersion says that a file's version of its format is not among some that we read.
func unknownVersion(version int, format, known string) error {
	return fmt.Errorf("it is version %d of the %s format; Terrace reads versions %s", version, format, known)
}

const readable = "Terrace reads .schem, .litematic, .schematic, structure .nbt, Luanti .mts and MagicaVoxel .vox"

// formats lists how each kind of file starts. Those with no reader are here to be named in the error.
var formats = []struct {
	magic, name string
	read        func([]byte, *mapping.Table) (*source, error)
}{
	{voxMagic, "a MagicaVoxel .vox file", readVox},
	{"MTSM", "a Luanti .mts schematic", readMTS},
	{"\x1f\x8b", "a Minecraft build", readMinecraft},
	{"\x0a\x00\x00\x03\x0e\x00format_version", "a Minecraft Bedrock .mcstructure", nil},
	{"\x0a\x00", "a Minecraft build", readMinecraft},
	{"PK\x03\x04", "a zip archive, which must be unpacked first", nil},
	{"5:return", "a Luanti WorldEdit .we file", nil},
	{"GOX ", "a Goxel .gox file", nil},
	{"\x89PNG", "a PNG picture", nil},
	{"version https://git-lfs", "a Git LFS pointer, and not the file that it points to", nil},
}

// read returns the source in a file's bytes.
func read(data []byte, table *mapping.Table) (*source, error) {
	for _, f := range formats {
		switch {
		case len(data) == 0:
			return nil, errors.New("it is empty")
		case f.read != nil && len(data) < len(f.magic) && f.magic[:len(data)] == string(data):
			return nil, errTruncated
		case !bytes.HasPrefix(data, []byte(f.magic)):
		case f.read == nil:
			return nil, fmt.Errorf("it is %s; %s", f.name, readable)
		default:
			s, err := f.read(data, table)
			if errors.Is(err, errTruncated) {
				err = fmt.Errorf("it starts as %s does, but %w", f.name, err)
			}
			if err != nil {
				return nil, err
			}
			return s, s.applyExact(table)
		}
	}
	return nil, fmt.Errorf("it is in no known format; %s", readable)
}

// slurp returns all of a file that is within the limit.
func slurp(file fs.File) ([]byte, error) {
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a folder or a device, and not a file")
	case info.Size() > maxBytes:
		return nil, errTooLarge
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}

// cursor reads fields from bytes. Past the end it gives zeros, and notes that.
type cursor struct {
	rest  []byte
	short bool
}

var zeros [4]byte

// take returns the next n bytes. If there are too few, it returns up to four zeros.
func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.rest) {
		c.rest, c.short = nil, true
		return zeros[:min(max(n, 0), len(zeros))]
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}
