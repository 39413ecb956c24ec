package party

import (
	"os"
	"path/filepath"
	"strings"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
)

// A guest notes who holds the world beside the folder that it would itself be in. Guests who meet
// first next time then wait, rather than start a second world.
func notePath(world string) string { return filepath.Clean(world) + ".host" }

// recall returns whether this peer holds the world, and who did at the last meeting if another did.
func recall(world string) (holds bool, holder string) {
	if store.Exists(world) {
		return true, ""
	}
	note, _ := os.ReadFile(notePath(world))
	holder, _ = names.Check(strings.TrimSpace(string(note)))
	return false, holder
}

func remember(world, holder string) error {
	if err := os.MkdirAll(filepath.Dir(notePath(world)), 0o700); err != nil {
		return err
	}
	return os.WriteFile(notePath(world), []byte(holder+"\n"), 0o600)
}
