package luanti

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"terrace.example/terrace/internal/text/files"
)

var errNotDatabase = errors.New("it is not an SQLite database")

// header is what the start of an SQLite file says.
type header struct {
	// usesLog is set if changes go first to a write-ahead log.
	usesLog bool
	// missing is how many bytes the file is shorter than it says.
	missing int64
}

func readHeader(path string) (header, error) {
	file, err := files.OpenOrdinary(path)
	if err != nil {
		return header{}, err
	}
	defer func() { _ = file.Close() }()
	var start [100]byte
	_, err = io.ReadFull(file, start[:])
	if err != nil || !bytes.HasPrefix(start[:], []byte("SQLite format 3\x00")) {
		return header{}, errNotDatabase
	}
	info, err := file.Stat()
	if err != nil {
		return header{}, err
	}
	pageBytes, pages := int64(binary.BigEndian.Uint16(start[16:])), int64(binary.BigEndian.Uint32(start[28:]))
	if pageBytes == 1 {
		pageBytes = 1 << 16
	}
	return header{usesLog: start[19] == 2, missing: max(pages*pageBytes-info.Size(), 0)}, nil
}
