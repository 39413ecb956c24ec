// Package tomledit changes single settings in a TOML file that people also edit by hand.
//
//	file, err := tomledit.Read(path, limit)
//	err = file.Set("keys", "jump", `"Space"`)
//	err = file.Write(path)
//
// Everything else stays as it was: comments, spacing, line ends, a byte-order mark, UTF-16, and lines
// that are not TOML at all. Names match in any letter case. Where each value lies comes from go-toml's
// parser, so text that only looks like a setting, as within a long string, is never taken for one.
package tomledit

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"terrace.example/terrace/internal/text/files"
)

// File is the text of a file.
type File struct {
	text string
	// mark is the byte-order mark that the file began with, if any.
	mark string
}

// encodings is the encoding that each byte-order mark stands for.
var encodings = map[string]encoding.Encoding{
	"":             encoding.Nop,
	"\xef\xbb\xbf": encoding.Nop,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
}

// New returns a file that holds some text.
func New(text string) *File { return &File{text: text} }

// Read returns a file of at most limit bytes.
func Read(path string, limit int) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	f, in := new(File), bufio.NewReader(file)
	start, _ := in.Peek(3) // a fault shows again in what follows
	for mark := range encodings {
		if mark != "" && strings.HasPrefix(string(start), mark) {
			f.mark = mark
		}
	}
	f.text, err = files.Decode(in, limit)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

// Write replaces the file at a path, whole or not at all, in the encoding that it was read in.
func (f *File) Write(path string) error {
	encoded, err := encodings[f.mark].NewEncoder().String(f.text)
	if err != nil {
		return err
	}
	return files.WriteText(path, f.mark+encoded)
}

// String returns the text, without a byte-order mark.
func (f *File) String() string { return f.text }
