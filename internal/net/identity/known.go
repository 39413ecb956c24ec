package identity

import (
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// Pin saves a server's key when it is first met, and afterwards returns a [ChangedError] for any other
// key. Each address has a file in dir.
func Pin(dir, address string, key ed25519.PublicKey) error {
	path, text := filepath.Join(dir, url.QueryEscape(strings.ToLower(address))), hex.EncodeToString(key)
	known, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return writeOnce(path, []byte(text+"\n"))
	case err == nil && strings.TrimSpace(string(known)) != text:
		return &ChangedError{address, fingerprint(string(known)), fingerprint(text), path, text}
	}
	return err
}

// ChangedError means that a server does not have the key that it had before.
type ChangedError struct {
	Address string
	// Known and Offered are the starts of the two keys.
	Known, Offered string

	path, key string
}

func fingerprint(key string) string { return fmt.Sprintf("%.16s", strings.TrimSpace(key)) }

func (e *ChangedError) Error() string {
	return fmt.Sprintf("the key of %s has changed from %s to %s, so this may be another server posing as it; "+
		"if its host has made a new world, join again with --accept-changed-key", e.Address, e.Known, e.Offered)
}

// Accept saves the server's new key in place of the old one.
func (e *ChangedError) Accept() error {
	if err := os.Remove(e.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return writeOnce(e.path, []byte(e.key+"\n"))
}
