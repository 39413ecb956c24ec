// Package files reads paths and text as people type and save them.
package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Expand resolves a leading tilde, which a shell leaves alone after an equals sign.
func Expand(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return home + path[1:]
	}
	return path
}

// IsInside reports whether a path, which need not exist, is a folder or lies under it.
func IsInside(path, folder string) bool {
	outer, err := os.Stat(folder)
	if err != nil {
		return false
	}
	path, _ = filepath.Abs(path)
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, outer) {
			return true
		}
	}
	return false
}

// Pasted returns the path in some text that may have been copied from a file manager or a terminal, which put it in
// quotes or make a file URL of it. It also does what [Expand] does.
func Pasted(text string) string {
	text = strings.TrimSpace(text)
	if last := len(text) - 1; last > 0 && text[0] == text[last] && (text[0] == '"' || text[0] == '\'') {
		text = text[1:last]
	}
	escaped, isURL := strings.CutPrefix(text, "file:///")
	path, err := url.PathUnescape(escaped)
	switch {
	case !isURL || err != nil:
		return Expand(text)
	case filepath.IsAbs(path): // it begins with a drive
		return path
	}
	return "/" + path
}

// Decode reads at most limit bytes of text, in UTF-8 or UTF-16, and returns it in UTF-8 without a
// byte-order mark.
func Decode(in io.Reader, limit int) (string, error) {
	decoded := transform.NewReader(in, encodings.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, int64(limit)+1))
	if err == nil && len(text) > limit {
		err = fmt.Errorf("it is larger than the limit of %d KiB", limit>>10)
	}
	return string(text), err
}

// Text is [Decode], with each system's line ends turned into line feeds.
func Text(in io.Reader, limit int) (string, error) {
	text, err := Decode(in, limit)
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), err
}

// Replace puts new contents in a file whole or not at all. The mode is for a new one.
func Replace(path string, mode fs.FileMode, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"-*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer func() { _ = os.Remove(file.Name()) }()
	if old, err := os.Stat(path); err == nil {
		mode = old.Mode()
	}
	_ = file.Chmod(mode) // some systems have no modes
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// Slug returns a part of a file's name that stands for any text, and that every system accepts.
func Slug(text string) string {
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(strings.ToLower(text), separates)
	return fmt.Sprintf("%.40s", cmp.Or(strings.Join(words, "-"), "world"))
}

// OpenOrdinary opens a file for reading. It refuses a folder, and a pipe or a device, which might never end.
func OpenOrdinary(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "read", Path: path, Err: errors.New("it is not an ordinary file")}
	}
	return os.Open(path)
}

// ReadText is [Text] for the file at a path.
func ReadText(path string, limit int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	text, err := Text(file, limit)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// WriteText is [Replace] for a text. A new file is private to its owner.
func WriteText(path, text string) error {
	return Replace(path, 0o600, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}
