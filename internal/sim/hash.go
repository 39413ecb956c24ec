package sim

import (
	"fmt"

	"terrace.example/terrace/internal/digest"
)

// Hash stands for a world's state.
type Hash uint64

func (h Hash) String() string { return fmt.Sprintf("%016x", uint64(h)) }

// Hash is a digest of the edits and the entities. Neither the tick nor which cells are loaded is
// part of it, so a world with nobody in it hashes the same after a restart, a backup or a copy.
func (w *World) Hash() Hash {
	h := digest.Mix(0, w.digest)
	for _, e := range w.entities {
		h = digest.Mix(h, uint64(e.ID)<<8|uint64(e.Kind))
		h = digest.Mix(h, uint64(e.Body.Check()))
	}
	return Hash(h)
}
