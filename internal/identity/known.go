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

// Pin holds a server to the key that it had when it was first met. Each address is a file in dir.
func Pin(dir, address string, key ed25519.PublicKey) error {
	path, text := filepath.Join(dir, url.QueryEscape(strings.ToLower(address))), hex.EncodeToString(key)
	known, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return writeOnce(path, []byte(text+"\n"))
	case err == nil && strings.TrimSpace(string(known)) != text:
		return fmt.Errorf("the key of %s has changed, so this may be another server posing as it; if its host has made a new world, delete %s and join again", address, path)
	}
	return err
}
