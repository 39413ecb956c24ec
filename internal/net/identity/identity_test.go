package identity

import (
	"crypto/ed25519"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestKeyIsMadeOnceAndKeptPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "identity.key")
	var keys [8]ed25519.PrivateKey
	var racers sync.WaitGroup
	for i := range keys {
		racers.Go(func() { keys[i], _ = Load(path) })
	}
	racers.Wait()
	for _, key := range keys {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 || key == nil || !key.Equal(keys[0]) {
			t.Fatalf("the keys differ, or the file is %v: %v", info, err)
		}
	}
	if err := os.WriteFile(path, []byte("junk"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(path); err == nil || !strings.Contains(err.Error(), "is not an Ed25519 key") {
		t.Errorf("a damaged file gave %v", err)
	}
}

func TestServerIsHeldToItsFirstKey(t *testing.T) {
	dir := t.TempDir()
	for range 2 {
		if Pin(dir, "[::1]:7", []byte{1}) != nil || Pin(dir, "[::1]:8", []byte{2}) != nil {
			t.Error("a first or an unchanged key was refused")
		}
	}
	if err := Pin(dir, "[::1]:7", []byte{2}); err == nil || !strings.Contains(err.Error(), "has changed") {
		t.Errorf("a changed key gave %v", err)
	}
}
