//go:build !terracepage

package prefs

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/text/names"
)

// maxRecent is how many servers are remembered.
const maxRecent = 12

// Recent returns the addresses in a file that has one a line, newest first.
func Recent(path string) ([]string, error) {
	text, err := files.ReadText(path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	addresses := strings.Fields(text)
	addresses = addresses[:min(len(addresses), maxRecent)]
	for i, address := range addresses {
		addresses[i] = names.Printable(address)
	}
	return addresses, err
}

// Remember puts an address first in such a file.
func Remember(path, address string) error { return rewriteRecent(path, address, address) }

// Forget takes an address out of such a file.
func Forget(path, address string) error { return rewriteRecent(path, address) }

func rewriteRecent(path, without string, first ...string) error {
	addresses, err := Recent(path)
	if err != nil {
		return err
	}
	addresses = slices.DeleteFunc(addresses, func(address string) bool { return address == without })
	if err := makeFolderOf(path); err != nil {
		return err
	}
	return files.WriteText(path, strings.Join(append(first, addresses...), "\n")+"\n")
}
